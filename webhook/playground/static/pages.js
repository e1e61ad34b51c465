// Players' own pages, framed side by side as their phones would show them.
import { button, element } from "./dom.js";

const MOST_OPEN = 2;
const LINK = /^http:\/\/127\.0\.0\.1:\d+(\/live\/#[\w-]+)$/;

export class Pages {
  #root;
  #onChange;

  static isLink = (uri) => LINK.test(uri);

  constructor(root, onChange) {
    this.#root = root;
    this.#onChange = onChange;
  }

  get count() {
    return this.#root.children.length;
  }

  get isEmpty() {
    return !this.count;
  }

  open(player, uri) {
    const frames = [...this.#root.children];
    const own = frames.find((frame) => frame.dataset.player === player.id);
    (own ?? frames.at(-MOST_OPEN))?.remove();
    const page = element("iframe");
    page.title = `${player.name}の手札`;
    // Only its path, as the playground may have been opened as localhost.
    page.src = uri.match(LINK)[1];
    const close = button("", () => this.#close(frame), "トークに戻る ×");
    const frame = element("div", "frame", element("header", "", element("b", "", page.title), close), page);
    frame.dataset.player = player.id;
    this.#root.append(frame);
    this.#onChange();
  }

  closeAll() {
    this.#close(...this.#root.children);
  }

  #close(...frames) {
    for (const frame of frames) frame.remove();
    this.#onChange();
  }
}

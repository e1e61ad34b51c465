// The channel's rich menu, at the foot of a 1:1 chat: a picture with tappable areas, and the bar that opens it.
import { button, element } from "./dom.js";

const percent = (part, whole) => `${(100 * part) / whole}%`;

export class RichMenu {
  #screen;
  #root = element("div", "rich-menu");
  #bar = button("menu-bar", () => this.#setOpen(this.#areas.hidden));
  #areas = element("div", "menu-areas");
  #name;
  #viewer;

  constructor(screen) {
    this.#screen = screen;
    this.#areas.id = "menu-areas";
    this.#areas.role = "group";
    this.#bar.setAttribute("aria-controls", this.#areas.id);
    this.#root.append(this.#bar, this.#areas);
    screen.root.append(this.#root);
    this.#root.hidden = true;
    this.#root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      this.#bar.focus();
      this.#setOpen(false);
    });
    // On a phone, the keyboard takes its place.
    screen.input.addEventListener("focus", () => this.#setOpen(false));
  }

  /** `menu` is LINE's rich menu object, or null. Each viewer finds it as on opening the chat. */
  present(menu, viewer) {
    this.#root.hidden = !menu;
    if (!menu || (menu.name === this.#name && viewer === this.#viewer)) return;
    if (menu.name !== this.#name) this.#draw(menu);
    this.#name = menu.name;
    this.#viewer = viewer;
    this.#setOpen(menu.selected);
  }

  #draw({ size, areas, chatBarText }) {
    const picture = Object.assign(element("img"), { src: "/playground/rich-menu.png", alt: "" });
    this.#bar.textContent = this.#areas.ariaLabel = chatBarText;
    this.#areas.style.aspectRatio = `${size.width} / ${size.height}`;
    this.#areas.replaceChildren(picture, ...areas.map((area) => this.#area(area, size)));
  }

  #area({ bounds, action }, size) {
    const node = button("", () => this.#screen.tap(action));
    node.ariaLabel = action.label ?? action.text ?? action.uri;
    Object.assign(node.style, {
      left: percent(bounds.x, size.width),
      top: percent(bounds.y, size.height),
      width: percent(bounds.width, size.width),
      height: percent(bounds.height, size.height),
    });
    return node;
  }

  #setOpen(isOpen) {
    this.#areas.hidden = !isOpen;
    this.#bar.ariaExpanded = String(isOpen);
  }
}

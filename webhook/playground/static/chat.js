// One phone screen: a chat's messages, its quick replies and the composer.
import { avatar, button, confirmsConversion, element } from "./dom.js";
import { drawFlex, shrinkToFit } from "./flex.js";
import { dayOf, timeOf } from "./japan-time.js";

const NEAR_BOTTOM = 80;
const summary = (entry) => entry.text || "スタンプ";

export class ChatScreen {
  #rows = new Map();
  #viewer = null;
  #quoting = null;
  #day = null;

  /** `host` gives `person(id)`, `act(action)` for the current player here, and `open(uri)`. */
  constructor(root, host) {
    root.append(document.getElementById("phone").content.cloneNode(true));
    this.root = root;
    this.host = host;
    this.log = root.querySelector(".log");
    this.quickReplies = root.querySelector(".quick-replies");
    this.replying = root.querySelector(".replying");
    this.form = root.querySelector("form");
    this.input = this.form.elements.text;

    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    this.input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || confirmsConversion(event)) return;
      event.preventDefault();
      this.#send();
    });
    this.form.elements.sticker.addEventListener("click", () => this.#act({ do: "sticker" }));
    this.replying.querySelector("button").addEventListener("click", () => this.#quote(null));
    // The keyboard and the quick replies shorten the log; the newest message stays in sight.
    new ResizeObserver(() => this.#scrollDown()).observe(this.log);
  }

  /** Shows the chat as `viewer` sees it. */
  present(title, viewer, canSpeak) {
    this.root.querySelector(".title").textContent = title;
    this.root.querySelector(".viewer").textContent = `${viewer.name}の画面`;
    this.input.placeholder = canSpeak ? `${viewer.name}のメッセージ` : "グループを退会しています";
    for (const control of this.form.elements) control.disabled = !canSpeak;
    if (viewer.id === this.#viewer) return;
    this.#viewer = viewer.id;
    for (const { entry, row } of this.#rows.values()) row.classList.toggle("mine", entry.sender === viewer.id);
    this.#scrollDown();
  }

  /** Turns to another chat. */
  replace(entries) {
    this.#rows.clear();
    this.#day = null;
    this.log.replaceChildren();
    this.quickReplies.replaceChildren();
    this.append(entries);
  }

  /** What is typed and not yet sent, and the message that it replies to. */
  get draft() {
    return { text: this.input.value, quote: this.#quoting?.id };
  }

  set draft({ text = "", quote } = {}) {
    this.input.value = text;
    this.#quote(this.#rows.get(quote)?.entry ?? null);
  }

  append(entries) {
    if (!entries.length) return;
    const following = this.log.scrollHeight - this.log.scrollTop - this.log.clientHeight < NEAR_BOTTOM;
    const rows = entries.map((entry) => (entry.notice ? this.#addNotice(entry) : this.#addMessage(entry)));
    rows.forEach(shrinkToFit);
    if (following) this.#scrollDown();
  }

  type(text) {
    this.input.value = text;
    this.input.focus();
  }

  tap(action) {
    if (action.type === "message") this.#act({ do: "say", text: action.text });
    else this.host.open(action.uri);
  }

  #addNotice({ notice, replaces }) {
    const row = element("p", "notice", notice);
    if (!replaces) return this.log.appendChild(row);
    this.#rows.get(replaces)?.row.replaceWith(row);
    this.#rows.delete(replaces);
    for (const quote of this.log.querySelectorAll(".quote")) {
      if (quote.dataset.quotes === replaces) quote.replaceWith(this.#quotation(replaces));
    }
    if (this.#quoting?.id === replaces) this.#quote(null);
    return row;
  }

  #markDay(day) {
    if (day !== this.#day) this.log.append(element("p", "day", day));
    this.#day = day;
  }

  #addMessage(entry) {
    this.#markDay(dayOf(entry.timestamp));
    const sender = this.host.person(entry.sender);
    // A bot may speak under another name, to which LINE adds the account's own.
    const alias = entry.message.sender?.name;
    const name = alias ? `${alias} from '${sender.name}'` : sender.name;
    const row = element(
      "article",
      entry.sender ? "message" : "message bot",
      avatar(sender),
      element("span", "sender", name),
      element("div", "said", this.#content(entry), this.#details(entry)),
    );
    row.classList.toggle("mine", entry.sender === this.#viewer);
    row.ariaLabel = summary(entry);
    this.#rows.set(entry.id, { entry, row });
    // As in LINE, quick replies last only until anyone next speaks.
    const offers = entry.message.quickReply?.items ?? [];
    this.quickReplies.replaceChildren(
      ...offers.map(({ action }) => button("", () => this.tap(action), action.label)),
    );
    return this.log.appendChild(row);
  }

  #content({ message, text, quotes }) {
    if (message.type === "flex") return drawFlex(message.contents, (action) => this.tap(action));
    if (message.type === "sticker") return element("div", "sticker", "いいね！");
    return element("div", "balloon", quotes && this.#quotation(quotes), element("p", "", ...this.#linked(text)));
  }

  /** LINE makes addresses in plain text tappable. */
  #linked(text) {
    return text
      .split(/(https?:\/\/[!-~]+)/)
      .map((part, index) => (index % 2 ? button("link", () => this.host.open(part), part) : part));
  }

  #quotation(id) {
    const quoted = this.#rows.get(id)?.entry;
    const parts = quoted
      ? [element("b", "", this.host.person(quoted.sender).name), element("span", "", summary(quoted))]
      : ["このメッセージは表示できません"];
    const node = element("div", "quote", ...parts);
    node.dataset.quotes = id;
    return node;
  }

  #details(entry) {
    const reply = button("", () => this.#replyTo(entry), "リプライ");
    const unsend = button("unsend", () => this.host.act({ do: "unsend", message: entry.id }), "送信取消");
    const time = element("time", "", entry.pushed ? "プッシュ " : "", timeOf(entry.timestamp));
    // Focusable, so that a tap shows the tools where there is no pointer to hover.
    const details = element("div", "details", time, element("div", "tools", reply, unsend));
    details.tabIndex = -1;
    return details;
  }

  #quote(entry) {
    this.#quoting = entry;
    this.replying.hidden = !entry;
    this.replying.firstChild.textContent = entry && `${this.host.person(entry.sender).name}：${summary(entry)}`;
  }

  #replyTo(entry) {
    this.#quote(entry);
    this.input.focus();
  }

  async #send() {
    const text = this.input.value;
    if (!text.trim()) return;
    const quote = this.#quoting?.id;
    const author = this.#viewer;
    this.input.value = "";
    this.#quote(null);
    const sent = await this.#act({ do: "say", text, quote });
    if (!sent && !this.input.value && author === this.#viewer) this.input.value = text;
  }

  #act(action) {
    this.#scrollDown();
    return this.host.act(action);
  }

  #scrollDown() {
    this.log.scrollTop = this.log.scrollHeight;
  }
}

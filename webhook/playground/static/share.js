// What LINE's share link opens: a choice of chats to send a text to. Here there is only the group.
const LINK = /^https:\/\/line\.me\/R\/share\?text=([^&#]+)$/;

/** Null unless `uri` is a share link, with its text percent-encoded in UTF-8. */
export function sharedText(uri) {
  const [, encoded] = uri.match(LINK) ?? [];
  try {
    return encoded ? decodeURIComponent(encoded) : null;
  } catch {
    return null;
  }
}

export class SharePicker {
  #dialog;
  #text;
  #send;

  constructor(dialog, onSend) {
    this.#dialog = dialog;
    this.#text = dialog.querySelector(".shared");
    this.#send = dialog.querySelector("[name=send]");
    dialog.querySelector("[name=cancel]").addEventListener("click", () => dialog.close());
    this.#send.addEventListener("click", () => {
      dialog.close();
      onSend(this.#text.textContent);
    });
  }

  offer(text, groupName) {
    this.#text.textContent = text;
    this.#send.textContent = `${groupName}に送信`;
    this.#dialog.showModal();
  }
}

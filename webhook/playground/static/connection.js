// The page's only way to the server: actions go out in order, and the state is polled.
const IDLE_POLL_MS = 1000;
const BUSY_POLL_MS = 50;
const OFFLINE = "ことばこにつながりません。ターミナルで動いているか確かめてください。";

async function call(path, options) {
  const response = await fetch(`/playground/${path}`, options).catch(() => {
    throw new Error(OFFLINE);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export class Connection {
  #cursor = 0;
  #pending = 0;
  #timer;
  #acting = Promise.resolve();
  #reading = Promise.resolve();

  constructor({ onState, onError, onBusy }) {
    Object.assign(this, { onState, onError, onBusy });
  }

  /** Resolves to whether it worked, once the bot's answer is on the screen. */
  act(action) {
    this.onBusy(++this.#pending > 0);
    this.#pollIn(BUSY_POLL_MS);
    this.#acting = this.#acting.then(async () => {
      const worked = await this.#post(action);
      await this.#refresh();
      this.onBusy(--this.#pending > 0);
      return worked;
    });
    return this.#acting;
  }

  async #post(action) {
    const headers = { "Content-Type": "application/json" };
    try {
      await call("actions", { method: "POST", headers, body: JSON.stringify(action) });
      return true;
    } catch (error) {
      this.onError(error.message);
      return false;
    }
  }

  // Reads are chained, as two at once with the same cursor would draw a message twice.
  #refresh() {
    this.#reading = this.#reading
      .then(() => call(`state?cursor=${this.#cursor}`))
      .then(
        (state) => {
          this.#cursor = state.cursor;
          this.onState(state);
        },
        (error) => this.onError(error.message),
      )
      .catch(reportError);
    return this.#reading;
  }

  #pollIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      if (!document.hidden) await this.#refresh();
      this.#pollIn(this.#pending ? BUSY_POLL_MS : IDLE_POLL_MS);
    }, delay);
  }
}

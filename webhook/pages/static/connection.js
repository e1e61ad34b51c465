// The page's only way to the server. One request at a time waits for the table, so views arrive in order.
const WAIT_MS = 16_000;
const ANSWER_MS = 4_000;
// A word that is older than this is no longer the move that its player meant.
const KEEP_TRYING_MS = 10_000;
const RETRY_MS = [200, 500, 1000, 2000];
const GONE_RETRY_MS = 5_000;
const CATCH_UP_MS = 500;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// Spread out, or every page would come back at once.
const pauseAfter = (failures) => RETRY_MS[Math.min(failures, RETRY_MS.length - 1)] * (1 + Math.random() / 2);
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-").padEnd(8, "0");

export class Connection {
  #token;
  #host;
  #watching = null;
  #sending = Promise.resolve();
  #answers = 0;
  #at = 0;

  /** `host` takes `show(page)`, `gone()` and `reachable(yes)`. */
  constructor(token, host) {
    this.#token = token;
    this.#host = host;
    // A page that is out of sight stops asking, and so the robot stops too.
    document.addEventListener("visibilitychange", () => this.restart());
    for (const name of ["online", "offline", "pageshow"]) addEventListener(name, () => this.restart());
  }

  restart() {
    this.#watching?.abort();
    this.#watching = new AbortController();
    if (!document.hidden) this.#watch(this.#watching.signal);
  }

  /** Resolves to its ruling, and to whether it may need sending again. Moves go out in order. */
  send(text, card) {
    const [move, since] = [{ id: randomId(), text, card }, Date.now()];
    this.#sending = this.#sending.then(() => this.#deliver(move, since));
    return this.#sending;
  }

  async #watch(stopped) {
    // With no version, the answer comes at once.
    for (let version = "", failures = 0; !stopped.aborted; ) {
      const { status, body } = await this.#call(`state?version=${version}`, version ? WAIT_MS : ANSWER_MS, stopped);
      if (stopped.aborted) return;
      if (status === 200) {
        [version, this.#at, failures] = [body.version, body.at, 0];
        this.#answers++;
        this.#host.reachable(true);
        if (body.page) this.#host.show(body.page);
        if (body.pause) await sleep(body.pause);
      } else if (status === 401 || status === 410) {
        version = "";
        this.#host.gone();
        if (status === 401) return;
        // It works again if its player joins the table's next lobby.
        await sleep(GONE_RETRY_MS);
      } else {
        version = "";
        if (failures) this.#host.reachable(false);
        await sleep(pauseAfter(failures++));
      }
    }
  }

  /** Every try has the same ID, and the server plays an ID once. */
  async #deliver(move, since) {
    for (let failures = 0; Date.now() - since < KEEP_TRYING_MS; failures++) {
      const answers = this.#answers;
      const { status, body } = await this.#call("moves", ANSWER_MS, null, { ...move, at: this.#at });
      if (status && status < 500) {
        // The table has changed or our time is out of date, so a request that still waits may be dead.
        if (!body.ruling || status === 409) setTimeout(() => answers === this.#answers && this.restart(), CATCH_UP_MS);
        return { ruling: body.ruling, isUnsent: status !== 200 };
      }
      if (!status && !failures) this.restart();
      await sleep(pauseAfter(failures));
    }
    return { ruling: "届いたかわからないよ。場に出ていなければ、もう一度送ってね", isUnsent: true };
  }

  /** The status is 0 if no answer came from the bot itself. */
  async #call(path, ms, stopped, move) {
    const request = new AbortController();
    const abort = () => request.abort();
    const timer = setTimeout(abort, ms);
    stopped?.addEventListener("abort", abort);
    try {
      const response = await fetch(path, {
        method: move ? "POST" : "GET",
        headers: { Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json" },
        body: JSON.stringify(move),
        cache: "no-store",
        signal: request.signal,
      });
      return { status: response.status, body: await response.json() };
    } catch {
      return { status: 0 };
    } finally {
      clearTimeout(timer);
      stopped?.removeEventListener("abort", abort);
    }
  }
}

// What a player does on the page, and the line in which they are answered.
import { Connection } from "./connection.js";
import { byId, draw, setText } from "./drawing.js";
import { prepareThrow } from "./motion.js";

// A ruling is left this long, whatever happens at the table.
const TIME_TO_READ_MS = 2500;
// Other buttons have just taken the place of those that a finger was on its way to.
const SETTLE_MS = 700;
const LONG_OUTAGE_MS = 15_000;
const TALL_PX = 460;
const NOTHING = { phase: "gone", lines: [], seats: [], hand: [], words: [], notes: [], questions: [], buttons: [] };

const input = byId("word");
const connection = new Connection(location.hash.slice(1).replace(/[^\w-].*/s, ""), { show, gone, reachable });

let shown = null;
let ruledAt = -Infinity;
let phaseSince = -Infinity;
let unreachableSince = null;
let isComposing = false;
let laterNews;

function show(page) {
  const [before, throwCard] = [shown, prepareThrow(shown, page)];
  shown = page;
  byId("gone").hidden = true;
  draw(page);
  throwCard();
  if (before && before.phase !== page.phase) phaseSince = performance.now();
  // It was chosen for a word that can no longer be played.
  if (before?.field !== page.field) choose(null);
  // What was half typed when the last game ended.
  if (before && before.game !== page.game) takeText();
  const story = (each) => each && JSON.stringify([each.game, each.phase, each.field, each.news, each.words, each.seats]);
  if (story(before) === story(page)) return;
  clearTimeout(laterNews);
  const wait = before?.game === page.game ? ruledAt + TIME_TO_READ_MS - performance.now() : 0;
  if (wait > 0) laterNews = setTimeout(() => say(shown.news), wait);
  else say(page.news);
}

function gone() {
  if (!byId("gone").hidden) return;
  shown = null;
  draw({ ...NOTHING, headline: "", prompt: "" });
  byId("gone").hidden = false;
  byId("gone").querySelector("h1").focus();
}

function reachable(isReachable) {
  unreachableSince = isReachable ? null : (unreachableSince ?? Date.now());
  const more = Date.now() - unreachableSince > LONG_OUTAGE_MS ? "直らなければ、トークで「手札」と送ってね" : "";
  setText(byId("offline"), isReachable ? "" : `つなぎ直しているよ…${more}`);
}

function say(text, kind = "") {
  setText(byId("message"), text);
  byId("message").className = kind;
}

function rule(text) {
  if (text.split("\n").length > 3) {
    byId("long").querySelector("p").textContent = text;
    return byId("long").open || byId("long").showModal();
  }
  clearTimeout(laterNews);
  ruledAt = performance.now();
  say(text, "ruling");
}

const chosen = () => byId("hand").querySelector("[aria-pressed=true]");

function choose(node) {
  const before = chosen();
  before?.setAttribute("aria-pressed", "false");
  if (node !== before) node?.setAttribute("aria-pressed", "true");
}

async function send(text) {
  ruledAt = -Infinity;
  if (byId("message").className) say("");
  const { ruling, isUnsent } = await connection.send(text, chosen()?.dataset.card ?? "");
  if (ruling) rule(ruling);
  return !isUnsent;
}

function takeText() {
  if (isComposing) {
    // Or iOS would bring the unconverted letters back.
    input.blur();
    input.focus();
  }
  const text = input.value.trim();
  input.value = "";
  return text;
}

async function sendWord() {
  const text = takeText();
  if (!text) return input.focus();
  const [card, sending] = [chosen(), send(text)];
  choose(null);
  byId("composer").dataset.sending = text;
  const isSent = await sending;
  if (byId("composer").dataset.sending === text) delete byId("composer").dataset.sending;
  if (isSent || input.value) return;
  input.value = text;
  if (card && !chosen()) choose(card);
}

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  sendWord();
});
input.addEventListener("compositionstart", () => (isComposing = true));
input.addEventListener("compositionend", () => (isComposing = false));
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  // Safari ends the composition before the keydown that confirmed it, and marks that one 229.
  if (!(isComposing || event.isComposing || event.keyCode === 229)) sendWord();
});

// A tap on a card or a button leaves the keyboard up.
byId("game").addEventListener("mousedown", (event) => event.target === input || event.preventDefault());
byId("game").addEventListener("click", ({ target, detail }) => {
  const node = target.closest("button");
  if (node?.dataset.card) choose(node);
  if (node?.id === "clear") takeText();
  if (node?.id === "help") send("/ルール");
  if (!node?.dataset.command || performance.now() - phaseSince < SETTLE_MS) return;
  send(`/${node.dataset.command}`);
  // A phone opens its keyboard only at a tap, and this one starts the race.
  if (detail && shown.phase !== "playing" && node.className === "main") input.focus();
});

/** On iOS the keyboard covers the page and does not shorten it. */
function fitAboveTheKeyboard() {
  if (visualViewport.scale > 1.01) return;
  document.body.style.height = `${visualViewport.height}px`;
  document.body.style.top = `${visualViewport.offsetTop}px`;
  document.body.classList.toggle("tall", visualViewport.height >= TALL_PX);
}
for (const name of ["resize", "scroll"]) visualViewport.addEventListener(name, fitAboveTheKeyboard);
addEventListener("hashchange", () => location.reload());

fitAboveTheKeyboard();
connection.restart();

// Who is being played, which screen is in front, and the controls around the two phones.
import { ChatScreen } from "./chat.js";
import { Connection } from "./connection.js";
import { avatar, button, confirmsConversion, element } from "./dom.js";

const SPARE_NAMES = ["れん", "ゆい", "そうた", "ひな", "りく", "さくら", "かいと", "めい", "ゆうま"];
const TOAST_MS = 5000;
const HUE_STEP = 137;

const byId = (id) => document.getElementById(id);
const sideBySide = matchMedia("(min-width: 1060px)");

let state = null;
let currentId = null;
let toastTimer;
const directEntries = new Map();
const unread = new Map();
const chips = new Map();

const connection = new Connection({
  onState: receive,
  onError: toast,
  onBusy: (busy) => (document.body.ariaBusy = String(busy)),
});
const act = (action) => connection.act({ player: currentId, ...action });
const screenFor = (place) =>
  new ChatScreen(byId(place), { person, open, act: (action) => act({ place, ...action }) });
const group = screenFor("group");
const direct = screenFor("direct");

function person(id) {
  const index = state.players.findIndex((player) => player.id === id);
  return index < 0 ? { name: state.bot } : { ...state.players[index], hue: 215 + index * HUE_STEP };
}

function receive(next) {
  // Another group means that the server was restarted, and everything on the page is stale.
  if (state && state.group.id !== next.group.id) return location.reload();
  const isFirst = !state;
  state = next;
  currentId ??= state.players[0].id;
  const entriesIn = (chat) => state.entries.filter((entry) => entry.chat === chat);
  for (const { id } of state.players) {
    const fresh = entriesIn(id);
    const fromBot = isFirst ? [] : fresh.filter((entry) => entry.sender === null);
    directEntries.set(id, (directEntries.get(id) ?? []).concat(fresh));
    unread.set(id, (unread.get(id) ?? 0) + fromBot.length);
  }
  draw();
  group.append(entriesIn(state.group.id));
  direct.append(entriesIn(currentId));
}

function draw() {
  const current = person(currentId);
  const tab = document.body.dataset.tab;
  if (sideBySide.matches || tab === "direct") unread.set(currentId, 0);
  state.players.forEach(drawChip);
  for (const each of document.querySelectorAll(".tabs button")) each.ariaPressed = each.dataset.tab === tab;
  const headCount = state.players.filter((player) => player.member).length + 1;
  group.present(`${state.group.name} (${headCount})`, current, current.member);
  direct.present(state.bot, current, true);
  byId("direct-unread").textContent = unread.get(currentId) || "";
  byId("current-name").textContent = `${current.name}の状態`;
  byId("pushes").textContent = `${state.pushes.used} / ${state.pushes.quota ?? "∞"}通`;
  byId("friend").checked = current.friend;
  byId("member").checked = current.member;
}

function drawChip({ id, name, member }) {
  if (!chips.has(id)) {
    const parts = [avatar(person(id)), element("span", "name", name), element("span", "badge")];
    chips.set(id, byId("players").appendChild(button("player", () => switchTo(id), ...parts)));
  }
  const chip = chips.get(id);
  chip.ariaPressed = id === currentId;
  chip.classList.toggle("away", !member);
  chip.lastChild.textContent = unread.get(id) || "";
}

function switchTo(id) {
  if (id !== currentId) {
    currentId = id;
    draw();
    direct.replace(directEntries.get(id));
  }
  chips.get(id).scrollIntoView({ inline: "nearest", block: "nearest" });
  if (sideBySide.matches) group.input.focus();
}

function showTab(tab) {
  document.body.dataset.tab = tab;
  if (state) draw();
}

/** The two LINE links that the bot uses are acted out. Nothing ever leaves the page. */
function open(uri) {
  const [, kind, query] = uri.match(/^https:\/\/line\.me\/R\/(oaMessage|ti\/p)\/[^?]*\??(.*)$/) ?? [];
  if (!kind) return toast(`おためし画面では開けません：${uri}`);
  showTab("direct");
  if (kind === "oaMessage") direct.type(new URLSearchParams(`text=${query}`).get("text"));
  else if (person(currentId).friend) toast(`${person(currentId).name}はもう友だちです。`);
  else act({ do: "friendship", friend: true });
}

function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

function onEach(selector, handle) {
  for (const node of document.querySelectorAll(selector)) node.addEventListener("click", () => handle(node));
}

onEach(".tabs button", (node) => showTab(node.dataset.tab));
onEach("[data-type]", (node) => {
  showTab("group");
  group.type(node.dataset.type);
});
onEach("[data-skip]", (node) => {
  showTab("group");
  connection.act({ do: "skip", seconds: Number(node.dataset.skip) });
});
onEach("#friend", (node) => act({ do: "friendship", friend: node.checked }));
onEach("#member", (node) => act({ do: "membership", member: node.checked }));
sideBySide.addEventListener("change", () => showTab("group"));

const dialog = byId("add-dialog");
const nameInput = dialog.querySelector("input");
onEach("#add", () => {
  nameInput.value = SPARE_NAMES.find((name) => state?.players.every((player) => player.name !== name)) ?? "";
  dialog.showModal();
  nameInput.select();
});
onEach("#add-dialog [name=cancel]", () => dialog.close());
nameInput.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && confirmsConversion(event)) event.preventDefault();
});
dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  dialog.close();
  if (await connection.act({ do: "add", name: nameInput.value })) switchTo(state.players.at(-1).id);
});

connection.act({ do: "open" });

// Who is being played, which screen is in front, and the controls around the two phones.
import { ChatScreen } from "./chat.js";
import { Connection } from "./connection.js";
import { avatar, button, confirmsConversion, element } from "./dom.js";
import { dayOf, timeOf } from "./japan-time.js";
import { Pages } from "./pages.js";
import { RichMenu } from "./rich-menu.js";
import { SharePicker, sharedText } from "./share.js";

const SPARE_NAMES = ["れん", "ゆい", "そうた", "ひな", "りく", "さくら", "かいと", "めい", "ゆうま"];
const TOAST_MS = 5000;
const HUE_STEP = 137;

const byId = (id) => document.getElementById(id);
const sideBySide = matchMedia("(min-width: 1060px)");

let state = null;
let currentId = null;
let toastTimer;
const directEntries = new Map();
// By player: the ID of the last message that they saw in their 1:1 chat, and what they have half typed.
let seen = {};
let drafts = {};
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
const richMenu = new RichMenu(direct);
const sharePicker = new SharePicker(byId("share-dialog"), (text) => {
  showTab("group");
  group.tap({ type: "message", text });
});
const pages = new Pages(byId("pages"), () => {
  document.querySelector(".tabs [data-tab=pages]").hidden = pages.isEmpty;
  document.body.dataset.pages = pages.count;
  showTab(pages.isEmpty ? "direct" : "pages");
});

function person(id) {
  const index = state.players.findIndex((player) => player.id === id);
  return index < 0 ? { name: state.bot } : { ...state.players[index], hue: 215 + index * HUE_STEP };
}

function receive(next) {
  // Another group means that the server was restarted, and everything on the page is stale.
  if (state && state.group.id !== next.group.id) return location.reload();
  const isFirst = !state;
  state = next;
  if (isFirst) recall();
  const entriesIn = (chat) => state.entries.filter((entry) => entry.chat === chat);
  for (const { id } of state.players) directEntries.set(id, (directEntries.get(id) ?? []).concat(entriesIn(id)));
  draw();
  group.append(entriesIn(state.group.id));
  direct.append(entriesIn(currentId));
  if (isFirst) {
    takeUpDrafts();
    reveal(currentId);
  }
  const marked = state.entries.findLast(({ chat, sender }) => sender === null && unread(chat));
  if (marked) reveal(marked.chat);
}

/** A reload keeps who is being played, the unread marks and the drafts. */
function remember() {
  if (!state) return;
  putAsideDrafts();
  const kept = { groupId: state.group.id, currentId, seen, drafts };
  sessionStorage.setItem("playground", JSON.stringify(kept));
}

function recall() {
  const kept = JSON.parse(sessionStorage.getItem("playground"));
  if (kept?.groupId === state.group.id) ({ currentId, seen, drafts } = kept);
  else currentId = state.players[0].id;
}

function putAsideDrafts() {
  drafts[currentId] = { group: group.draft, direct: direct.draft };
}

function takeUpDrafts() {
  group.draft = drafts[currentId]?.group;
  direct.draft = drafts[currentId]?.direct;
}

const fromBot = (id) => (directEntries.get(id) ?? []).filter((entry) => entry.sender === null);

function unread(id) {
  const messages = fromBot(id);
  return messages.length - 1 - messages.findIndex((entry) => entry.id === seen[id]);
}

/** On a phone the players' strip scrolls sideways. */
function reveal(id) {
  chips.get(id).scrollIntoView({ inline: "center", block: "nearest" });
}

function draw() {
  const current = person(currentId);
  const tab = document.body.dataset.tab;
  if (sideBySide.matches || tab === "direct") seen[currentId] = fromBot(currentId).at(-1)?.id;
  state.players.forEach(drawChip);
  for (const each of document.querySelectorAll(".tabs button")) each.ariaPressed = each.dataset.tab === tab;
  const headCount = state.players.filter((player) => player.member).length + 1;
  group.present(`${state.group.name} (${headCount})`, current, current.member);
  direct.present(state.bot, current, true);
  richMenu.present(state.menu, currentId);
  byId("now").textContent = `${dayOf(state.now)} ${timeOf(state.now)}`;
  byId("direct-unread").textContent = unread(currentId) || "";
  byId("current-name").textContent = `${current.name}の状態`;
  byId("pushes").textContent = `${state.pushes.used} / ${state.pushes.quota ?? "∞"}通`;
  byId("friend").checked = current.friend;
  byId("member").checked = current.member;
}

function drawChip({ id, name, label, member }) {
  if (!chips.has(id)) {
    const parts = [avatar(person(id)), element("span", "name"), element("span", "badge")];
    chips.set(id, byId("players").appendChild(button("player", () => switchTo(id), ...parts)));
  }
  const chip = chips.get(id);
  chip.title = name;
  chip.querySelector(".name").textContent = label;
  chip.ariaPressed = id === currentId;
  chip.classList.toggle("away", !member);
  chip.lastChild.textContent = unread(id) || "";
}

function switchTo(id) {
  if (id !== currentId) {
    putAsideDrafts();
    currentId = id;
    draw();
    direct.replace(directEntries.get(id));
    takeUpDrafts();
  }
  reveal(id);
  if (sideBySide.matches) group.input.focus();
}

function showTab(tab) {
  document.body.dataset.tab = tab;
  if (state) draw();
}

/** The LINE links that the bot uses are acted out, and a player's page is framed. Nothing leaves this site. */
function open(uri) {
  if (Pages.isLink(uri)) return pages.open(person(currentId), uri);
  const shared = sharedText(uri);
  if (shared) return sharePicker.offer(shared, state.group.name);
  const [, kind, query] = uri.match(/^https:\/\/line\.me\/R\/(oaMessage|ti\/p)\/[^?]*\??(.*)$/) ?? [];
  if (!kind) return toast(`おためし画面では開けません：${uri}`);
  showTab("direct");
  if (kind === "oaMessage") direct.type(new URLSearchParams(`text=${query}`).get("text"));
  else if (person(currentId).friend) toast(`${person(currentId).name}はもう友だちです。`);
  else act({ do: "friendship", friend: true });
}

/** Sends what these players would, and opens the page that each is given. */
async function tryLive(players) {
  const say = ({ id }, place, text) => connection.act({ do: "say", player: id, place, text });
  pages.closeAll();
  for (const player of players) await say(player, players.length > 1 ? "group" : "direct", "/ライブ");
  for (const player of players) {
    if (!linkIn(fromBot(player.id).at(-1)) || players.length > 1) await say(player, "direct", "手札");
    const link = linkIn(fromBot(player.id).at(-1));
    if (!link) {
      showTab(players.length > 1 ? "group" : "direct");
      return toast("ほかのゲームの途中です。「最初から」か「終了」のあとで、もう一度どうぞ。");
    }
    pages.open(player, link);
  }
}

const linkIn = (entry) => JSON.stringify(entry?.message ?? "").split('"').find(Pages.isLink);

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
onEach("[data-direct]", (node) => {
  showTab("direct");
  direct.type(node.dataset.direct);
});
onEach("[data-live]", (node) => {
  const members = state.players.filter((player) => player.member);
  tryLive(node.dataset.live === "pair" ? members.slice(0, 2) : [person(currentId)]);
});
onEach("[data-skip]", (node) => {
  showTab("group");
  connection.act({ do: "skip", seconds: Number(node.dataset.skip) });
});
onEach("#morning", () => {
  showTab("group");
  connection.act({ do: "morning" });
});
onEach("#friend", (node) => act({ do: "friendship", friend: node.checked }));
onEach("#member", (node) => act({ do: "membership", member: node.checked }));
addEventListener("pagehide", remember);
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

// Puts a view on the screen. Text is only ever set as text, and a node that stays is never replaced:
// it may be under a finger, or have a screen reader's focus.
export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  if (tag === "button") node.type = "button";
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function face(card, tag = "div") {
  const kind = /^\d/.test(card) ? "wild" : card.length > 1 ? "row" : "kana";
  const [head, tail] = kind === "wild" ? [card, "文字"] : [card.slice(0, 1), card.slice(1)];
  return element(tag, `card ${kind}`, element("b", "", head), element("small", "", tail));
}

/** Makes the children of `parent` those of `items`, keeping each whose key is still there. */
function keepUp(parent, items, keyOf, make, update = () => {}) {
  const keys = items.map(keyOf);
  for (const node of [...parent.children]) if (!keys.includes(node.dataset.key)) node.remove();
  items.forEach((item, index) => {
    const node = [...parent.children].find((each) => each.dataset.key === keys[index]) ?? make(item);
    node.dataset.key = keys[index];
    update(node, item);
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

function commandButton({ command, label, color }) {
  const node = element("button", color ? "main" : "", label);
  node.dataset.command = command;
  return node;
}

export function draw(page) {
  document.body.dataset.phase = page.phase;
  setText(byId("status"), page.lines.join("\n"));
  setText(byId("headline"), page.headline);
  setText(byId("notes"), page.notes.join("\n"));
  byId("word").placeholder = page.prompt;
  keepUp(byId("field"), page.field ? [page.field] : [], String, face);
  drawSeats(page.seats);
  drawWords(page);
  drawHand(page.hand);
  keepUp(byId("questions"), page.questions, (each) => JSON.stringify(each), question);
  const aim = (node, { command }) => (node.dataset.command = command);
  keepUp(byId("buttons"), page.buttons, ({ label }) => label, commandButton, aim);
}

function drawSeats(seats) {
  const make = ({ name }) => element("li", "", element("span", "", name), element("b", ""), element("small", ""));
  keepUp(byId("seats"), seats, ({ name }) => name, make, (node, { cards, badge, is_mine, is_thinking }) => {
    setText(node.children[1], `${cards ?? ""}`);
    setText(node.children[2], badge || "枚");
    node.classList.toggle("mine", is_mine);
    node.classList.toggle("thinking", is_thinking);
    node.classList.toggle("reach", cards !== null && badge !== "");
  });
  byId("seats").classList.toggle("crowded", seats.length > 4);
}

function drawWords({ words, game, objection }) {
  const make = ({ text, by }) => element("li", "", element("b", "", text), element("small", "", by), element("span", ""));
  keepUp(byId("words"), words, ({ number, text }) => `${game} ${number} ${text}`, make, (node, word) => {
    node.classList.toggle("mine", word.is_mine);
    node.classList.toggle("current", word.is_current);
    node.style.setProperty("--letters", word.text.length);
    const buttons = objection && word === words.at(-1) ? [objection] : [];
    keepUp(node.lastChild, buttons, ({ command }) => command, commandButton);
  });
}

function drawHand(hand) {
  const keyOf = (card, index) => `${card} ${index - hand.indexOf(card)}`;
  keepUp(byId("hand"), hand, keyOf, (card) => {
    const node = face(card, "button");
    node.dataset.card = card;
    node.setAttribute("aria-label", node.textContent);
    node.setAttribute("aria-pressed", "false");
    return node;
  });
  byId("hand").classList.toggle("crowded", hand.length > 10);
  byId("hand").style.setProperty("--cards", hand.length);
}

function question({ text, answers }) {
  return element("div", "question", element("p", "", text), ...answers.map(commandButton));
}

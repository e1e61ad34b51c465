// A card flies from whoever threw it to the field. The view never waits for that.
import { byId, face } from "./drawing.js";

const FLIGHT_MS = 260;
const wantsLess = matchMedia("(prefers-reduced-motion: reduce)");

/** Call before the new view is drawn, while the card is still in the hand. Returns what to call after. */
export function prepareThrow(before, page) {
  const word = page.words.at(-1);
  const isNew = before?.game === page.game && word && word.number > (before.words.at(-1)?.number ?? 0);
  if (!isNew || wantsLess.matches) return () => {};
  const held = word.is_mine && [...byId("hand").children].find((node) => node.dataset.card === word.card);
  const origin = held || [...byId("seats").children].find((node) => node.dataset.key === word.by);
  const from = origin?.getBoundingClientRect();
  return () => from && fly(word.card, from, byId("field").getBoundingClientRect());
}

function fly(card, from, to) {
  const node = document.body.appendChild(face(card));
  node.classList.add("flying");
  node.setAttribute("aria-hidden", "true");
  const at = (box) => `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px) translate(-50%, -50%)`;
  const frames = [
    { transform: `${at(from)} rotate(-25deg)` },
    { transform: `${at(to)} rotate(6deg) scale(1.5)`, opacity: 1, offset: 0.8 },
    { transform: `${at(to)} scale(1.6)`, opacity: 0 },
  ];
  node.animate(frames, { duration: FLIGHT_MS, easing: "ease-out" }).onfinish = () => node.remove();
}

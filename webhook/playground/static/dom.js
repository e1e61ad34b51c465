/** Strings among the children become text nodes, so nothing that anyone typed is ever parsed. */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child != null));
  return node;
}

export function button(className, onClick, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.addEventListener("click", onClick);
  return node;
}

/** `person` has a name and a hue; the bot has no hue. */
export function avatar(person) {
  const node = element("span", "avatar", [...new Intl.Segmenter().segment(person.name)][0].segment);
  node.ariaHidden = "true";
  if (person.hue !== undefined) node.style.background = `hsl(${person.hue} 55% 44%)`;
  return node;
}

/** Safari ends the composition before the keydown that confirmed it, and marks that one 229. */
export const confirmsConversion = (event) => event.isComposing || event.keyCode === 229;

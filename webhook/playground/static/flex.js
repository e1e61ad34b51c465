// Draws a Flex message by LINE's layout rules. The stand-in has already checked it.
import { element } from "./dom.js";

const GAPS = { none: 0, xs: 2, sm: 4, md: 8, lg: 12, xl: 16, xxl: 20 };
const BORDERS = { none: 0, light: 0.5, normal: 1, medium: 2, "semi-bold": 3, bold: 4 };
const FONTS = { xxs: 11, xs: 13, sm: 14, md: 16, lg: 19, xl: 22, xxl: 29, "3xl": 35, "4xl": 48, "5xl": 74 };
const GRAVITIES = { top: "flex-start", center: "center", bottom: "flex-end" };
const BLOCKS = ["header", "hero", "body", "footer"];
const SIDES = ["Top", "Bottom", "Start", "End"];
const SMALLEST_FONT = 6;

const length = (value, keywords = GAPS) => (Object.hasOwn(keywords, value) ? `${keywords[value]}px` : value);

function style(node, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (value !== undefined) node.style[name] = value;
  }
  return node;
}

/** `onAction` gets the action object of whatever is tapped. */
export function drawFlex(container, onAction) {
  const bubbles = container.type === "carousel" ? container.contents : [container];
  const node = element("div", "flex", ...bubbles.map((each) => bubble(each, onAction)));
  node.classList.toggle("flex-wide", bubbles.length > 1 || bubbles[0].size === "giga");
  return node;
}

/** Applies adjustMode, which needs measuring: call it once `root` is on the page. */
export function shrinkToFit(root) {
  for (const node of root.querySelectorAll(".flex-shrink")) {
    let size = parseFloat(getComputedStyle(node).fontSize);
    while (node.scrollWidth > node.clientWidth && size > SMALLEST_FONT) {
      size = Math.min(size - 0.5, (size * node.clientWidth) / node.scrollWidth);
      node.style.fontSize = `${size}px`;
    }
  }
}

function bubble(spec, onAction) {
  const node = element("div", `flex-bubble flex-${spec.size ?? "mega"}`);
  node.dir = spec.direction ?? "ltr";
  for (const name of BLOCKS.filter((each) => spec[each])) {
    node.append(element("div", `flex-${name}`, component(spec[name], onAction)));
  }
  return tappable(node, spec.action, onAction);
}

function component(spec, onAction) {
  const node = DRAW[spec.type](spec, onAction);
  style(node, {
    position: spec.position,
    top: length(spec.offsetTop),
    bottom: length(spec.offsetBottom),
    insetInlineStart: length(spec.offsetStart),
    insetInlineEnd: length(spec.offsetEnd),
  });
  return tappable(node, spec.action, onAction);
}

function tappable(node, action, onAction) {
  if (!action) return node;
  node.role = "button";
  node.tabIndex = 0;
  node.dataset.action = action.text ?? action.uri;
  node.addEventListener("click", (event) => {
    event.stopPropagation();
    onAction(action);
  });
  node.addEventListener("keydown", (event) => {
    if (event.target !== node || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    node.click();
  });
  return node;
}

/** A child's share of its box, and the gap before it. */
function place(node, spec, parent, isFirst) {
  if (spec.position === "absolute") return node;
  const across = parent.layout !== "vertical";
  // In a row, a height fixes a box's share just as a width does.
  const size = across ? (spec.width ?? spec.height) : spec.height;
  const fixed = size !== undefined || spec.type === "separator";
  const share = fixed ? 0 : (spec.flex ?? (across ? 1 : 0));
  const gap = spec.margin ?? (isFirst ? undefined : parent.spacing);
  return style(node, {
    flex: `${share} 0 ${across && share ? "0px" : "auto"}`,
    [across ? "marginInlineStart" : "marginTop"]: length(gap),
    alignSelf: parent.layout === "horizontal" ? GRAVITIES[spec.gravity] : undefined,
  });
}

function lettered(node, spec) {
  return style(node, {
    fontSize: length(spec.size, FONTS),
    color: spec.color,
    fontWeight: spec.weight === "regular" ? "normal" : spec.weight,
    fontStyle: spec.style,
    textDecoration: spec.decoration,
  });
}

const DRAW = {
  box(spec, onAction) {
    const children = spec.contents.map((child, index) =>
      place(component(child, onAction), child, spec, index === 0),
    );
    const setsASide = SIDES.some((side) => spec[`padding${side}`] !== undefined);
    return style(element("div", `flex-box flex-${spec.layout}`, ...children), {
      width: spec.width,
      height: spec.height,
      maxWidth: spec.maxWidth,
      maxHeight: spec.maxHeight,
      padding: setsASide ? undefined : length(spec.paddingAll),
      paddingTop: length(spec.paddingTop),
      paddingBottom: length(spec.paddingBottom),
      paddingInlineStart: length(spec.paddingStart),
      paddingInlineEnd: length(spec.paddingEnd),
      backgroundColor: spec.backgroundColor,
      borderColor: spec.borderColor,
      borderWidth: length(spec.borderWidth, BORDERS),
      borderRadius: length(spec.cornerRadius),
      justifyContent: spec.justifyContent,
      alignItems: spec.alignItems,
    });
  },

  text(spec) {
    const spans = spec.contents?.map((span) => lettered(element("span", "", span.text), span));
    const node = lettered(element("div", "flex-text", ...(spans?.length ? spans : [spec.text])), spec);
    node.classList.toggle("flex-wrap", spec.wrap === true);
    node.classList.toggle("flex-clamp", spec.wrap === true && spec.maxLines > 0);
    node.classList.toggle("flex-shrink", spec.adjustMode === "shrink-to-fit");
    return style(node, {
      textAlign: spec.align,
      webkitLineClamp: spec.maxLines || undefined,
      lineHeight: spec.lineSpacing && `calc(1.4em + ${spec.lineSpacing})`,
    });
  },

  button(spec) {
    const kind = spec.style ?? "link";
    const label = element("div", "flex-text", spec.action.label);
    label.classList.toggle("flex-shrink", spec.adjustMode === "shrink-to-fit");
    const node = element("div", `flex-button flex-${kind} flex-${spec.height ?? "md"}`, label);
    return style(node, { [kind === "link" ? "color" : "backgroundColor"]: spec.color });
  },

  separator: (spec) => style(element("div", "flex-separator"), { backgroundColor: spec.color }),
};

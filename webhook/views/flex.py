"""LINE's message objects, as plain dicts.

LINE documents that a box with a height takes no share of its row, and that `paddingAll` is ignored once
any side is set, while its own examples suggest otherwise. Nothing here depends on which is true.
"""

from typing import Any

from webhook.chat import Json

MAX_ALT_TEXT = 1500
MAX_TEXT = 5000
MAX_SHRUNK_LABEL = 6

INK = "#2B2622"
MUTED = "#756C62"
PAPER = "#FFFBF2"
SHADE = "#F1E9D8"
WHITE = "#FFFFFF"
ALERT = "#D63B2F"


def text(content: str, size: str = "sm", color: str = INK, **style: Any) -> Json:
    return {"type": "text", "text": content, "size": size, "color": color, **style}


def bold(content: str, size: str = "sm", color: str = INK, **style: Any) -> Json:
    return text(content, size, color, weight="bold", **style)


def note(content: str, **style: Any) -> Json:
    return text(content, "xs", MUTED, wrap=True, **style)


def small_print(content: str) -> Json:
    return text(content, "xxs", MUTED, wrap=True)


def headline(names: str, color: str) -> Json:
    """A name, as large as fits on a line or two."""
    size = "xxl" if len(names) <= 8 else "xl" if len(names) <= 11 else "lg"
    return bold(names, size, color, align="center", wrap=True)


def column(contents: list[Json], **style: Any) -> Json:
    return {"type": "box", "layout": "vertical", "contents": contents, **style}


def row(contents: list[Json], **style: Any) -> Json:
    return {"type": "box", "layout": "horizontal", "contents": contents, **style}


def padding(vertical: int, start: int, end: int | None = None) -> Json:
    sides = {"Top": vertical, "Bottom": vertical, "Start": start, "End": start if end is None else end}
    return {f"padding{side}": f"{pixels}px" for side, pixels in sides.items()}


def panel(contents: list[Json], color: str, **style: Any) -> Json:
    return column(
        contents, **{"backgroundColor": color, "cornerRadius": "10px", "paddingAll": "10px"} | style
    )


def says(command: str, label: str = "") -> Json:
    """A message action: LINE is sure to name the sender of a message, and a PC can type the same."""
    return {"type": "message", "label": label or command, "text": f"/{command}"}


def opens(uri: str, label: str, on_a_pc: str = "") -> Json:
    action = {"type": "uri", "label": label, "uri": uri}
    return action | {"altUri": {"desktop": on_a_pc}} if on_a_pc else action


def button(action: Json, color: str = "", size: str = "sm") -> Json:
    """A box, since LINE's own button cannot fit three Japanese labels in a row."""
    # Not every device shrinks text, so a label that may be far too long wraps instead.
    fit: Json = {"wrap": True} if len(action["label"]) > MAX_SHRUNK_LABEL else {"adjustMode": "shrink-to-fit"}
    return column(
        [bold(action["label"], size, WHITE if color else INK, align="center", **fit)],
        action=action,
        backgroundColor=color or SHADE,
        cornerRadius="8px",
        justifyContent="center",
        **padding(9 if size == "sm" else 7, 2),
    )


def buttons(*each: Json) -> Json:
    return row([one | {"flex": 1} for one in each], spacing="sm")


def title_bar(title: str, color: str, aside: str = "") -> Json:
    contents = [bold(title, "md", WHITE)]
    if aside:
        contents.append(bold(aside, "12px", WHITE, align="end", gravity="center", flex=0))
    return row(contents, backgroundColor=color, **padding(10, 14))


def card(alt_lines: list[str], body: list[Json], header: Json | None = None) -> Json:
    """`alt_lines` tell the whole state to notifications, screen readers and scripts."""
    bubble = {"type": "bubble", "body": column(body, backgroundColor=PAPER, paddingAll="12px", spacing="md")}
    if header:
        bubble["header"] = header
    return {"type": "flex", "altText": _last_lines(alt_lines, MAX_ALT_TEXT), "contents": bubble}


def carousel(alt_lines: list[str], cards: list[Json]) -> Json:
    contents = {"type": "carousel", "contents": [each["contents"] for each in cards]}
    return {"type": "flex", "altText": _last_lines(alt_lines, MAX_ALT_TEXT), "contents": contents}


def question(lines: list[str], actions: list[Json]) -> Json:
    """A line with its buttons. Quick replies would vanish at the next message, and are not on a PC."""
    abreast = 2 if all(len(action["label"]) <= 7 for action in actions) else 1
    rows = [buttons(*map(button, actions[at : at + abreast])) for at in range(0, len(actions), abreast)]
    message = card(lines, [text("\n".join(lines), wrap=True), *rows])
    message["contents"]["size"] = "kilo"
    return message


def plain(lines: list[str], quote_token: str = "") -> Json:
    message = {"type": "text", "text": _last_lines(lines, MAX_TEXT)}
    return message | {"quoteToken": quote_token} if quote_token else message


def mention(person: str, words: str) -> Json:
    """Rings for them even in a muted group. It may be left out of a reply, so it holds no news."""
    return {
        "type": "textV2",
        "text": "{person} " + words.replace("{", "{{").replace("}", "}}"),
        "substitution": {"person": {"type": "mention", "mentionee": {"type": "user", "userId": person}}},
    }


def mentioned_in(message: Json) -> str:
    """Empty for any message but a `mention`."""
    return str(message["substitution"]["person"]["mentionee"]["userId"]) if "substitution" in message else ""


def as_plain_text(messages: list[Json]) -> list[Json]:
    """The fallback when LINE rejects a message's content."""
    return [plain([message.get("altText") or message["text"] for message in messages])]


def _last_lines(lines: list[str], limit: int) -> str:
    """The state comes after the news, so it is the news that is cut. LINE counts UTF-16 units."""
    joined = "\n".join(lines)
    while len(joined) > limit // 2 and len(joined.encode("utf-16-le")) > limit * 2:
        joined = joined.partition("\n")[2] or joined[: limit // 2]
    return joined

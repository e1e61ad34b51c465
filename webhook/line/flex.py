"""Messages as LINE's own objects, in plain dicts.

LINE documents that a box with a height takes no share of its row, and that `paddingAll` is ignored once
any side is set, while its own examples suggest otherwise. Nothing here depends on which is true.
"""

from collections.abc import Sequence
from urllib.parse import quote
from weakref import WeakKeyDictionary

from core.cards.messages import Card, Mention, Message, Pages, Plain, Title
from core.cards.parts import (
    INK,
    PAPER,
    SHADE,
    WHITE,
    Box,
    Button,
    Link,
    PageLink,
    Part,
    Share,
    Text,
    bold,
    column,
    row,
)
from webhook.chat import Json

MAX_ALT_TEXT = 1500
MAX_TEXT = 5000
MAX_SHRUNK_LABEL = 6

# For as long as a game keeps a part, such as a hand that has not changed since the last board.
_drawn: WeakKeyDictionary[Part, Json] = WeakKeyDictionary()


def draw(message: Message) -> Json:
    drawn: Json = {"sender": {"name": message.speaker}} if message.speaker else {}
    match message:
        case Plain():
            text = _last_lines(message.lines, MAX_TEXT)
            return drawn | _given(type="text", text=text, quoteToken=message.quote)
        case Mention():
            news = [line.replace("{", "{{").replace("}", "}}") for line in message.lines]
            text = _last_lines([*news, "{person} " + message.call], MAX_TEXT)
            person = {"type": "mention", "mentionee": {"type": "user", "userId": message.person}}
            return drawn | _given(
                type="textV2", text=text, substitution={"person": person}, quoteToken=message.quote
            )
        case Pages():
            contents = {"type": "carousel", "contents": [*map(_bubble, message.cards)]}
        case Card():
            contents = _bubble(message)
    return drawn | {"type": "flex", "altText": _last_lines(message.lines, MAX_ALT_TEXT), "contents": contents}


def _bubble(card: Card) -> Json:
    body = _box(column(*card.body, color=PAPER, padding=(8, 10, 10), gap="6px"))
    return _given(
        type="bubble", size=card.is_small and "kilo", header=card.title and _bar(card.title), body=body
    )


def _bar(title: Title) -> Json:
    text = bold(title.text, "15px", WHITE, wrap=True)
    aside = [bold(title.aside, "12px", WHITE, align="end", is_centred=True, share=0)] if title.aside else []
    return _box(row(text, *aside, color=title.color, gap="sm", padding=(5, 14, 14)))


def _part(part: Part) -> Json:
    if known := _drawn.get(part):
        return known
    match part:
        case Text():
            drawn = _text(part)
        case Box():
            drawn = _box(part)
        case Button():
            action = {"type": "message", "label": part.label or part.command, "text": f"/{part.command}"}
            drawn = _button(action, part.color, part.size)
        case Link():
            drawn = _button(_opening(part), part.color, part.size)
        case PageLink():
            drawn = _button({"type": "uri", "label": part.label, "uri": part.url}, part.color, "sm")
        case Share():
            uri = f"https://line.me/R/share?text={quote(part.text, safe='')}"
            drawn = _button({"type": "uri", "label": part.label, "uri": uri}, part.color, "sm")
    if part.share is not None:
        drawn["flex"] = part.share
    _drawn[part] = drawn
    return drawn


def _text(text: Text) -> Json:
    corner = {"position": "absolute", "offsetTop": "0px", "offsetStart": "2px"} if text.is_in_corner else {}
    style = _given(
        weight=text.is_bold and "bold", wrap=text.wrap, align=text.align, gravity=text.is_centred and "center"
    )
    return {"type": "text", "text": text.text, "size": text.size, "color": text.color, **style, **corner}


def _box(box: Box) -> Json:
    if isinstance(box.padding, int):
        padding = {"All": box.padding} if box.padding else {}
    else:
        vertical, start, end = box.padding
        padding = {"Top": vertical, "Bottom": vertical, "Start": start, "End": end}
    return {
        "type": "box",
        "layout": "horizontal" if box.is_row else "vertical",
        "contents": [*map(_part, box.parts)],
        **_given(
            spacing=box.gap,
            backgroundColor=box.color,
            cornerRadius=box.radius and f"{box.radius}px",
            width=box.width,
            height=box.height,
            justifyContent=box.is_centred and "center",
        ),
        **{f"padding{side}": f"{pixels}px" for side, pixels in padding.items()},
    }


def _button(action: Json, color: str, size: str) -> Json:
    """A box, since LINE's own button cannot fit three Japanese labels in a row."""
    label = _text(bold(action["label"], size, WHITE if color else INK, align="center"))
    # Not every device shrinks text, so a label that may be far too long wraps instead.
    label |= {"wrap": True} if len(action["label"]) > MAX_SHRUNK_LABEL else {"adjustMode": "shrink-to-fit"}
    frame = column(color=color or SHADE, radius=8, is_centred=True, padding=(8 if size == "sm" else 7, 2, 2))
    return _box(frame) | {"contents": [label], "action": action}


def _opening(link: Link) -> Json:
    bot_id = quote(link.bot_id, safe="")
    profile = f"https://line.me/R/ti/p/{bot_id}"
    if not link.typed:
        return {"type": "uri", "label": link.label, "uri": profile}
    chat = f"https://line.me/R/oaMessage/{bot_id}/?{quote(link.typed, safe='')}"
    # LINE's links do not open in its PC app, which gets the page with the bot's QR code.
    return {"type": "uri", "label": link.label, "uri": chat, "altUri": {"desktop": profile}}


def _given(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def _last_lines(lines: Sequence[str], limit: int) -> str:
    """The state comes after the news, so it is the news that is cut. LINE counts UTF-16 units."""
    joined = "\n".join(lines)
    while len(joined) > limit // 2 and len(joined.encode("utf-16-le")) > limit * 2:
        joined = joined.partition("\n")[2] or joined[: limit // 2]
    return joined

"""The parts of a card: text, buttons, and boxes that arrange them.

A size or a gap is a step from xxs through sm and md to 4xl, or a number of pixels such as 12px.
"""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

INK = "#2B2622"
MUTED = "#756C62"
PAPER = "#FFFBF2"
SHADE = "#F1E9D8"
WHITE = "#FFFFFF"
ALERT = "#D63B2F"
GOLD = "#FFF0BF"


class Part(Struct, frozen=True, kw_only=True, cache_hash=True, weakref=True):
    # Its share of a row's width. With 0 it takes only what it needs.
    share: int | None = None
    # Vertically: text in its row, or a box's contents in the box.
    is_centred: bool = False


class Text(Part, frozen=True):
    text: str
    size: str = "sm"
    color: str = INK
    is_bold: bool = False
    wrap: bool = False
    align: Literal["", "center", "end"] = ""
    # Over the top left corner of its box.
    is_in_corner: bool = False


class Button(Part, frozen=True):
    """Sends /command as the tapper's own message: LINE is sure to name its sender, and a PC can type it."""

    command: str
    label: str = ""
    color: str = ""
    size: Literal["sm", "xs"] = "sm"


class Link(Part, frozen=True):
    """Opens the tapper's 1:1 chat with this typed in, so it holds no secret. With none, adds the bot."""

    bot_id: str
    label: str
    typed: str = ""
    color: str = ""
    size: Literal["sm", "xs"] = "sm"


class PageLink(Part, frozen=True):
    """Opens one person's own page. Its address is a secret, so it is for their 1:1 chat alone."""

    url: str
    label: str
    color: str = ""


class Share(Part, frozen=True):
    """Lets the tapper choose a chat to send this text to, as their own message. Not on a PC."""

    text: str
    label: str
    color: str = ""


class Box(Part, frozen=True):
    parts: tuple[Part, ...]
    is_row: bool = False
    gap: str = ""
    color: str = ""
    # In pixels. The padding is all round, or else above and below, at the start, and at the end.
    radius: int = 0
    padding: int | tuple[int, int, int] = 0
    width: str = ""
    height: str = ""


def bold(text: str, size: str = "sm", color: str = INK, **style: Any) -> Text:
    return Text(text, size, color, is_bold=True, **style)


def paragraph(text: str) -> Text:
    return Text(text, wrap=True)


def announcement(text: str) -> Text:
    return bold(text, wrap=True)


def note(text: str, **style: Any) -> Text:
    return Text(text, "xs", MUTED, wrap=True, **style)


def small_print(text: str) -> Text:
    return Text(text, "xxs", MUTED, wrap=True)


def headline(names: str, color: str, **style: Any) -> Text:
    """A name, as large as fits on a line or two."""
    size = "xl" if len(names) <= 8 else "lg" if len(names) <= 11 else "md"
    return bold(names, size, color, align="center", wrap=True, **style)


def column(*parts: Part, **style: Any) -> Box:
    return Box(parts, **style)


def row(*parts: Part, **style: Any) -> Box:
    return Box(parts, is_row=True, **style)


def panel(
    *parts: Part, color: str = WHITE, padding: int | tuple[int, int, int] = (4, 8, 8), gap: str = ""
) -> Box:
    return Box(parts, gap=gap, color=color, radius=8, padding=padding)


def abreast(*parts: Part) -> Box:
    """Side by side and equally wide, as buttons are."""
    return row(*(replace(part, share=1) for part in parts), gap="sm")


def in_rows(parts: Sequence[Part], per_row: int) -> list[Box]:
    return [abreast(*parts[at : at + per_row]) for at in range(0, len(parts), per_row)]

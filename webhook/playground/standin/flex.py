"""The Flex components, properties and values that LINE accepts, as far as the page can draw them.

Pictures, gradients, block styles and actions that send no message are left out, and so refused.
"""

import re
import unicodedata
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType


def matching(pattern: str, max_length: int | None = None) -> Meta:
    return Meta(pattern=rf"^(?:{pattern})\Z", max_length=max_length)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def visible_length(text: str) -> int:
    """Grapheme clusters, as LINE counts labels. Flags and skin tones count too high, which is safe."""
    joined = re.sub("\u200d.", "", text)
    return sum(not unicodedata.category(char).startswith("M") for char in joined)


def require(holds: object, problem: str) -> None:
    """For `__post_init__`, where msgspec adds the path to the problem."""
    if not holds:
        raise ValueError(problem)


_NUMBER = r"[0-9]+(\.[0-9]+)?"
_GAPS = "none|xs|sm|md|lg|xl|xxl"

Words = Annotated[str, Meta(min_length=1)]
_Count = Annotated[int, Meta(ge=0)]
_Color = Annotated[str, matching("#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?")]
_Gap = Annotated[str, matching(f"{_GAPS}|{_NUMBER}px")]
_Padding = Annotated[str, matching(f"{_GAPS}|{_NUMBER}(px|%)")]
_Offset = Annotated[str, matching(f"{_GAPS}|-?{_NUMBER}(px|%)")]
_Length = Annotated[str, matching(f"{_NUMBER}(px|%)")]
_FontSize = Annotated[str, matching(f"xxs|xs|sm|md|lg|xl|xxl|3xl|4xl|5xl|{_NUMBER}px")]
_Uri = Annotated[str, matching("(https?://|line://|tel:)[!-~]+", 1000)]
_Weight = Literal["regular", "bold"]
_Slant = Literal["normal", "italic"]
_Decoration = Literal["none", "underline", "line-through"]


class Strict(Struct, rename="camel", forbid_unknown_fields=True):
    """LINE would ignore a property that it does not know. This refuses it, to catch misspellings.

    Defaults are not checked and only make a property optional; `null` is refused everywhere.
    """


class Say(Strict, tag="message"):
    text: Words
    label: Words = ""

    def __post_init__(self) -> None:
        require(visible_length(self.text) <= 300, "`text` is longer than 300")
        require(visible_length(self.label) <= 40, "`label` is longer than 40")


class _AltUri(Strict):
    desktop: _Uri


class Link(Strict, tag="uri"):
    uri: _Uri
    label: Words = ""
    alt_uri: _AltUri | UnsetType = UNSET

    def __post_init__(self) -> None:
        require(visible_length(self.label) <= 40, "`label` is longer than 40")


Action = Say | Link


class _Placed(Strict, kw_only=True):
    flex: _Count = 0
    margin: _Gap = ""
    position: Literal["relative", "absolute"] = "relative"
    offset_top: _Offset = ""
    offset_bottom: _Offset = ""
    offset_start: _Offset = ""
    offset_end: _Offset = ""


class _Lettered(_Placed, kw_only=True):
    color: _Color = ""
    gravity: Literal["top", "bottom", "center"] = "top"
    adjust_mode: Literal["shrink-to-fit"] | UnsetType = UNSET
    scaling: bool = False


class Span(Strict):
    type: Literal["span"]
    text: Words
    size: _FontSize = ""
    color: _Color = ""
    weight: _Weight = "regular"
    style: _Slant = "normal"
    decoration: _Decoration = "none"


class Text(_Lettered, tag="text"):
    text: Words = ""
    contents: tuple[Span, ...] = ()
    size: _FontSize = ""
    weight: _Weight = "regular"
    style: _Slant = "normal"
    decoration: _Decoration = "none"
    align: Literal["start", "end", "center"] = "start"
    wrap: bool = False
    line_spacing: Annotated[str, matching(f"{_NUMBER}px")] = ""
    max_lines: _Count = 0
    action: Action | UnsetType = UNSET

    def __post_init__(self) -> None:
        require(self.text or self.contents, "Needs `text` or `contents`")


class Button(_Lettered, tag="button"):
    action: Action
    style: Literal["primary", "secondary", "link"] = "link"
    height: Literal["sm", "md"] = "md"

    def __post_init__(self) -> None:
        require(self.action.label, "A button's action needs a `label`")


class Separator(Strict, tag="separator"):
    margin: _Gap = ""
    color: _Color = ""


class Box(_Placed, tag="box"):
    layout: Literal["horizontal", "vertical", "baseline"]
    contents: "list[_Component]"
    width: _Length = ""
    max_width: _Length = ""
    height: _Length = ""
    max_height: _Length = ""
    spacing: _Gap = ""
    padding_all: _Padding = ""
    padding_top: _Padding = ""
    padding_bottom: _Padding = ""
    padding_start: _Padding = ""
    padding_end: _Padding = ""
    corner_radius: _Gap = ""
    background_color: _Color = ""
    border_color: _Color = ""
    border_width: Annotated[str, matching(f"none|light|normal|medium|semi-bold|bold|{_NUMBER}px")] = ""
    justify_content: Annotated[str, matching("center|flex-(start|end)|space-(between|around|evenly)")] = ""
    align_items: Literal["center", "flex-start", "flex-end"] = "flex-start"
    action: Action | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.layout == "baseline":
            require(all(isinstance(each, Text) for each in self.contents), "A baseline box holds only text")


_Component = Box | Text | Button | Separator


# msgspec insists on `type` only in a union. So a block is read as any component and a carousel's
# page as any container, and the wrong kinds are refused afterwards.
class Bubble(Strict, tag="bubble"):
    header: _Component | UnsetType = UNSET
    hero: _Component | UnsetType = UNSET
    body: _Component | UnsetType = UNSET
    footer: _Component | UnsetType = UNSET
    size: Literal["nano", "micro", "deca", "hecto", "kilo", "mega", "giga"] = "mega"
    direction: Literal["ltr", "rtl"] = "ltr"
    action: Action | UnsetType = UNSET

    def __post_init__(self) -> None:
        blocks = [each for each in (self.header, self.hero, self.body, self.footer) if each is not UNSET]
        require(blocks, "Needs at least one block")
        for block in blocks:
            require(isinstance(block, Box) and block.position == "relative", "A block must be a relative box")


class Carousel(Strict, tag="carousel"):
    contents: Annotated[list["Container"], Meta(min_length=1, max_length=12)]

    def __post_init__(self) -> None:
        sizes = [each.size for each in self.contents if isinstance(each, Bubble)]
        require(len(sizes) == len(self.contents), "A carousel holds only bubbles")
        require(len(set(sizes)) == 1, "Cannot mix bubbles of different sizes")


Container = Bubble | Carousel

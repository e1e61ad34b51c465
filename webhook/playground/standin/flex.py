"""The Flex components, properties and values that LINE accepts. Video is left out."""

import json
from typing import Any

from voluptuous import All

from webhook.playground.standin.actions import AREA_ACTION, BUTTON_ACTION, HTTPS_URL
from webhook.playground.standin.schema import (
    BOOLEAN,
    COUNT,
    Check,
    array,
    matching,
    one_of,
    record,
    satisfies,
    string,
    typed,
)

MAX_BUBBLE_BYTES = 30_000
MAX_CAROUSEL_BYTES = 50_000

_NUMBER = r"\d+(\.\d+)?"
_GAPS = "none|xs|sm|md|lg|xl|xxl"
_SIZES = "xxs|xs|sm|md|lg|xl|xxl|3xl|4xl|5xl"

_COLOR = matching(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?", "must be #RRGGBB or #RRGGBBAA")
_GAP = matching(f"{_GAPS}|{_NUMBER}px", f"must be {_GAPS} or pixels")
_PADDING = matching(f"{_GAPS}|{_NUMBER}(px|%)", f"must be {_GAPS}, pixels or a percentage")
_OFFSET = matching(f"{_GAPS}|-?{_NUMBER}(px|%)", f"must be {_GAPS}, pixels or a percentage")
_LENGTH = matching(f"{_NUMBER}(px|%)", "must be pixels or a percentage")
_FONT_SIZE = matching(f"{_SIZES}|{_NUMBER}px", f"must be {_SIZES} or pixels")
_RATIO = matching(f"{_NUMBER}:{_NUMBER}", "must be width:height")
_ALIGN = one_of("start", "end", "center")
_GRAVITY = one_of("top", "bottom", "center")
_SHRINK = one_of("shrink-to-fit")

_PLACED = {"margin": _GAP, "position": one_of("relative", "absolute")} | {
    f"offset{side}": _OFFSET for side in ("Top", "Bottom", "Start", "End")
}
_LETTERING = {
    "size": _FONT_SIZE,
    "color": _COLOR,
    "weight": one_of("regular", "bold"),
    "style": one_of("normal", "italic"),
    "decoration": one_of("none", "underline", "line-through"),
}

_SPAN = typed({"span": record({"text": string()}, _LETTERING)})
_TEXT = All(
    record(
        {},
        {
            **_PLACED,
            **_LETTERING,
            "text": string(),
            "contents": array(_SPAN),
            "flex": COUNT,
            "align": _ALIGN,
            "gravity": _GRAVITY,
            "wrap": BOOLEAN,
            "lineSpacing": matching(f"{_NUMBER}px", "must be pixels"),
            "maxLines": COUNT,
            "adjustMode": _SHRINK,
            "scaling": BOOLEAN,
            "action": AREA_ACTION,
        },
    ),
    satisfies(lambda text: text.get("text") or text.get("contents"), "needs text or contents"),
)
_BUTTON = record(
    {"action": BUTTON_ACTION},
    {
        **_PLACED,
        "flex": COUNT,
        "color": _COLOR,
        "style": one_of("primary", "secondary", "link"),
        "height": one_of("sm", "md"),
        "gravity": _GRAVITY,
        "adjustMode": _SHRINK,
        "scaling": BOOLEAN,
    },
)
_IMAGE = record(
    {"url": HTTPS_URL},
    {
        **_PLACED,
        "flex": COUNT,
        "align": _ALIGN,
        "gravity": _GRAVITY,
        "size": matching(f"{_SIZES}|full|{_NUMBER}(px|%)", f"must be {_SIZES}|full, pixels or a percentage"),
        "aspectRatio": _RATIO,
        "aspectMode": one_of("fit", "cover"),
        "backgroundColor": _COLOR,
        "animated": BOOLEAN,
        "action": AREA_ACTION,
    },
)
_ICON = record({"url": HTTPS_URL}, {**_PLACED, "size": _FONT_SIZE, "aspectRatio": _RATIO, "scaling": BOOLEAN})
_SEPARATOR = record({}, {"margin": _GAP, "color": _COLOR})
_FILLER = record({}, {"flex": COUNT})
_GRADIENT = record(
    {"angle": matching(f"{_NUMBER}deg", "must be degrees"), "startColor": _COLOR, "endColor": _COLOR},
    {"centerColor": _COLOR, "centerPosition": matching(f"{_NUMBER}%", "must be a percentage")},
)
_BOX_PROPERTIES = {
    **_PLACED,
    **{f"padding{side}": _PADDING for side in ("All", "Top", "Bottom", "Start", "End")},
    **dict.fromkeys(("width", "maxWidth", "height", "maxHeight"), _LENGTH),
    "flex": COUNT,
    "spacing": _GAP,
    "cornerRadius": _GAP,
    "backgroundColor": _COLOR,
    "background": typed({"linearGradient": _GRADIENT}),
    "borderColor": _COLOR,
    "borderWidth": matching(f"none|light|normal|medium|semi-bold|bold|{_NUMBER}px", "must be a border width"),
    "justifyContent": one_of(
        "center", "flex-start", "flex-end", "space-between", "space-around", "space-evenly"
    ),
    "alignItems": one_of("center", "flex-start", "flex-end"),
    "action": AREA_ACTION,
}


def _box(box: Any) -> Any:
    return (_BASELINE_BOX if box.get("layout") == "baseline" else _PLAIN_BOX)(box)


def _box_of(children: dict[str, Check]) -> Check:
    layout = one_of("horizontal", "vertical", "baseline")
    return record({"layout": layout, "contents": array(typed(children))}, _BOX_PROPERTIES)


def _at_most(limit: int, kind: str) -> Check:
    # LINE does not say whether it measures before or after decoding, so take the larger: the
    # bytes that the SDK sends, six for each Japanese character.
    return satisfies(
        lambda container: len(json.dumps({"type": kind} | container)) <= limit,
        f"Too large flex message. The maximum size of a {kind} is {limit // 1000} KB",
    )


_BASELINE_BOX = _box_of({"icon": _ICON, "text": _TEXT, "filler": _FILLER})
_PLAIN_BOX = _box_of(
    {
        "box": _box,
        "button": _BUTTON,
        "image": _IMAGE,
        "text": _TEXT,
        "separator": _SEPARATOR,
        "filler": _FILLER,
    }
)
_BLOCKS = ("header", "hero", "body", "footer")
_BLOCK = All(
    typed({"box": _box}), satisfies(lambda box: box.get("position") != "absolute", "cannot be absolute")
)
_BLOCK_STYLE = record({}, {"backgroundColor": _COLOR, "separator": BOOLEAN, "separatorColor": _COLOR})
_BUBBLE = All(
    record(
        {},
        {
            **dict.fromkeys(_BLOCKS, _BLOCK),
            "hero": typed({"box": _box, "image": _IMAGE}),
            "size": one_of("nano", "micro", "deca", "hecto", "kilo", "mega", "giga"),
            "direction": one_of("ltr", "rtl"),
            "styles": record({}, dict.fromkeys(_BLOCKS, _BLOCK_STYLE)),
            "action": AREA_ACTION,
        },
    ),
    satisfies(lambda bubble: any(block in bubble for block in _BLOCKS), "needs at least one block"),
    _at_most(MAX_BUBBLE_BYTES, "bubble"),
)
_CAROUSEL = All(
    record({"contents": array(typed({"bubble": _BUBBLE}), 1, 12)}),
    satisfies(
        lambda carousel: len({bubble.get("size", "mega") for bubble in carousel["contents"]}) == 1,
        "cannot mix bubbles of different sizes",
    ),
    _at_most(MAX_CAROUSEL_BYTES, "carousel"),
)

CONTAINER = typed({"bubble": _BUBBLE, "carousel": _CAROUSEL})

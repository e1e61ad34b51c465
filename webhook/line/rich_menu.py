"""The menu at the foot of the 1:1 chat, as LINE takes it. `python -m tools.rich_menu` draws its picture."""

import hashlib
import json
import re
from importlib.resources import files
from typing import NamedTuple

from webhook.chat import Json

# The smaller of LINE's two usual shapes.
WIDTH, HEIGHT = 1200, 405
PICTURE = files("webhook.line") / "rich_menu.png"

_NAME = re.compile("kotobako:[0-9a-f]{12}")


class Area(NamedTuple):
    command: str
    x: int
    y: int
    width: int
    height: int


AREAS = (
    Area("今日のボブ", 0, 0, 400, 405),
    Area("お題", 400, 0, 400, 203),
    Area("手札", 800, 0, 400, 203),
    Area("ひとりで遊ぶ", 400, 203, 400, 202),
    Area("戦績", 800, 203, 400, 202),
)


def rich_menu() -> tuple[Json, bytes]:
    """With its picture. LINE can edit neither, so a hash of both in the name tells versions apart."""
    menu = {
        "size": {"width": WIDTH, "height": HEIGHT},
        # Open, it would take the keyboard's place, and people come here to send what a link has typed in.
        "selected": False,
        "chatBarText": "メニュー",
        "areas": [*map(_tappable, AREAS)],
    }
    picture = PICTURE.read_bytes()
    version = hashlib.sha256(json.dumps(menu).encode() + picture).hexdigest()[:12]
    return menu | {"name": f"kotobako:{version}"}, picture


def is_ours(name: str) -> bool:
    """In any version."""
    return bool(_NAME.fullmatch(name))


def _tappable(area: Area) -> Json:
    return {
        "bounds": {"x": area.x, "y": area.y, "width": area.width, "height": area.height},
        # A screen reader speaks the label.
        "action": {"type": "message", "label": area.command, "text": f"/{area.command}"},
    }

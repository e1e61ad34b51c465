"""The endpoints for the default rich menu. JPEG, which LINE takes too, is left out, and so refused."""

import secrets
import struct
from typing import Annotated

from msgspec import Meta
from werkzeug.routing import Rule

from webhook.playground.standin.api import RATE_LIMITED, ApiError, not_found, read
from webhook.playground.standin.flex import Action, Strict, Words, require, visible_length
from webhook.playground.standin.server import Request
from webhook.playground.standin.world import Json, RichMenu, World

MAX_IMAGE_BYTES = 1_000_000
MAX_CHANGES_AN_HOUR = 100

_HOUR_MS = 60 * 60_000
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_PNG_END = b"IEND\xaeB`\x82"


class _Size(Strict):
    width: Annotated[int, Meta(ge=800, le=2500)]
    height: Annotated[int, Meta(ge=250)]

    def __post_init__(self) -> None:
        require(self.width / self.height >= 1.45, "`width` must be at least 1.45 times `height`")


class _Bounds(Strict):
    x: Annotated[int, Meta(ge=0)]
    y: Annotated[int, Meta(ge=0)]
    width: Annotated[int, Meta(ge=1)]
    height: Annotated[int, Meta(ge=1)]


class _Area(Strict):
    bounds: _Bounds
    action: Action

    def __post_init__(self) -> None:
        require(visible_length(self.action.label) <= 20, "`label` is longer than 20")


class _Menu(Strict):
    size: _Size
    selected: bool
    name: Words
    chat_bar_text: Words
    areas: Annotated[list[_Area], Meta(max_length=20)]

    def __post_init__(self) -> None:
        require(visible_length(self.name) <= 300, "`name` is longer than 300")
        require(visible_length(self.chat_bar_text) <= 14, "`chatBarText` is longer than 14")
        for box in (area.bounds for area in self.areas):
            fits = box.x + box.width <= self.size.width and box.y + box.height <= self.size.height
            require(fits, "An area reaches outside the menu")


def create_menu(world: World, request: Request) -> Json:
    read(request, _Menu)
    menu = RichMenu(f"richmenu-{secrets.token_hex(16)}", read(request, Json))
    with world.lock:
        _count_change(world, "create")
        world.rich_menus[menu.id] = menu
    return {"richMenuId": menu.id}


def upload_menu_image(world: World, request: Request, menu_id: str) -> Json:
    with world.lock:
        menu = _find(world, menu_id)
        if menu.image:
            raise ApiError(400, "An image has already been uploaded to the richmenu")
        if len(request.raw) > MAX_IMAGE_BYTES or _png_size(request.raw) != menu.layout["size"]:
            raise ApiError(400, "The image size is not allowed for richmenu")
        menu.image = request.raw
    return {}


def list_menus(world: World, request: Request) -> Json:
    with world.lock:
        return {"richmenus": [menu.layout | {"richMenuId": menu.id} for menu in world.rich_menus.values()]}


def delete_menu(world: World, request: Request, menu_id: str) -> Json:
    with world.lock:
        menu = _find(world, menu_id)
        _count_change(world, "delete")
        del world.rich_menus[menu_id]
        if world.default_menu is menu:
            world.default_menu = None
    return {}


def get_default_menu(world: World, request: Request) -> Json:
    if menu := world.default_menu:
        return {"richMenuId": menu.id}
    if world.has_manager_menu:
        raise ApiError(403, "the richmenu is owned by another channel", details=[])
    raise ApiError(404, "no default richmenu", details=[])


def set_default_menu(world: World, request: Request, menu_id: str) -> Json:
    with world.lock:
        menu = _find(world, menu_id)
        if not menu.image:
            raise ApiError(400, "must upload richmenu image before applying it to user", details=[])
        world.default_menu = menu
    return {}


def clear_default_menu(world: World, request: Request) -> Json:
    world.default_menu = None
    return {}


RULES = [
    Rule("/richmenu", methods=["POST"], endpoint=create_menu),
    Rule("/richmenu/list", methods=["GET"], endpoint=list_menus),
    Rule("/richmenu/<menu_id>", methods=["DELETE"], endpoint=delete_menu),
    Rule("/richmenu/<menu_id>/content", methods=["POST"], endpoint=upload_menu_image),
    Rule("/user/all/richmenu", methods=["GET"], endpoint=get_default_menu),
    Rule("/user/all/richmenu", methods=["DELETE"], endpoint=clear_default_menu),
    Rule("/user/all/richmenu/<menu_id>", methods=["POST"], endpoint=set_default_menu),
]


def _find(world: World, menu_id: str) -> RichMenu:
    if menu_id not in world.rich_menus:
        raise not_found()
    return world.rich_menus[menu_id]


def _count_change(world: World, kind: str) -> None:
    recent = [at for at in world.menu_changes.get(kind, []) if world.now() - at < _HOUR_MS]
    if len(recent) >= MAX_CHANGES_AN_HOUR:
        raise ApiError(429, RATE_LIMITED)
    world.menu_changes[kind] = [*recent, world.now()]


def _png_size(image: bytes) -> Json | None:
    if not (image.startswith(_PNG_START) and image.endswith(_PNG_END)):
        return None
    width, height = struct.unpack_from(">II", image, len(_PNG_START))
    return {"width": width, "height": height}

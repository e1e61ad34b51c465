"""What the page can ask for, as it arrives in JSON."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Place = Literal["group", "direct"]


class _Action(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True, frozen=True):
    pass


class Open(_Action, frozen=True):
    """Invite the bot, the first time that the page is opened."""


class Add(_Action, frozen=True):
    name: str


class Say(_Action, frozen=True):
    player: str
    place: Place
    text: str
    quote: str | None = None


class Sticker(_Action, frozen=True):
    player: str
    place: Place


class Unsend(_Action, frozen=True):
    player: str
    place: Place
    message: str


class Membership(_Action, frozen=True):
    player: str
    member: bool


class Friendship(_Action, frozen=True):
    player: str
    friend: bool


class Skip(_Action, frozen=True):
    seconds: Annotated[int, Meta(ge=1, le=24 * 60 * 60)]


class Morning(_Action, frozen=True):
    """Skip to just after the next 7:00 in Japan."""


Action = Open | Add | Say | Sticker | Unsend | Membership | Friendship | Skip | Morning

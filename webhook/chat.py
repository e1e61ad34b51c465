"""Plain values that cross the door to LINE, in both directions."""

import hashlib
from enum import StrEnum, auto
from typing import Any, Protocol

from msgspec import Struct

from core.cards.messages import Message, Reply
from core.moves import (
    Arrived,
    Departed,
    Dismissed,
    Edited,
    PlayerId,
    Said,
    Unsent,
    Watched,
    comes_from_a_page,
)
from core.news import Note

Json = dict[str, Any]

# How long an answer from LINE is waited for. A new TLS connection takes up to four round trips to bring one,
# which is 0.8 s from the US or Europe, and a webhook must still be answered within 2 s.
LOOK_UP_SECONDS = 1.3


def key_of(line_id: str) -> str:
    """How a chat or a person is named in Redis and in logs."""
    return hashlib.sha256(line_id.encode()).hexdigest()


class Place(Struct, frozen=True):
    """A chat at LINE. `kind` is group, room or user. A page knows only its key, and whether it is a user."""

    kind: str
    id: str
    key: str

    @property
    def is_private(self) -> bool:
        return self.kind == "user"


class Event(Struct, frozen=True):
    """A move, and what it takes to answer it."""

    id: str
    place: Place
    move: Said | Edited | Unsent | Departed | Arrived | Dismissed | Watched
    sender: PlayerId = ""
    reply_token: str = ""
    quote_token: str = ""
    is_redelivery: bool = False

    @property
    def timestamp(self) -> int:
        return self.move.typed_at

    @property
    def said(self) -> Said | None:
        move = self.move
        return move if isinstance(move, Said) else move.said if isinstance(move, Edited) else None

    @property
    def is_from_a_page(self) -> bool:
        return comes_from_a_page(self.move)

    @property
    def departed(self) -> tuple[PlayerId, ...]:
        return self.move.players if isinstance(self.move, Departed) else ()

    @property
    def only_takes_away(self) -> bool:
        """Such an event is safe to repeat, and must happen however late."""
        return isinstance(self.move, Unsent | Departed | Dismissed)


class Whisper(Struct, frozen=True):
    """For one person's 1:1 chat. The only thing that can be pushed, and it cannot be sent to a group."""

    person: PlayerId
    message: Message
    retry_key: str


class Sent(StrEnum):
    OK = auto()
    REJECTED = auto()
    TOKEN_SPENT = auto()
    QUOTA_SPENT = auto()
    TRY_LATER = auto()
    REFUSED = auto()


class Line(Protocol):
    """The calls that the bot makes. None raises, and each has a timeout."""

    def reply(self, token: str, reply: Reply) -> tuple[Sent, list[str]]:
        """With the IDs of its messages, if it was shown."""

    def push(self, whisper: Whisper) -> Sent: ...

    def display_name(self, place: Place, person: str) -> str: ...

    def group_name(self, place: Place) -> str: ...

    def bot_id(self) -> str: ...

    def webhook_url(self) -> str | None:
        """Empty if the channel has none, and None if LINE did not say."""


class BotNote(Note):
    """What the bot has to say for itself, apart from any rule."""

    GAME_LOST = "ごめんね、途中だったゲームの記録が消えてしまったよ。「ことばこ」から始め直してね"
    NEWER_FORMAT = "ことばこは更新中みたい。少し待ってから、もう一度送ってね"
    TOO_FAST = "メッセージが多すぎて追いつけないよ。少しゆっくり送ってね"

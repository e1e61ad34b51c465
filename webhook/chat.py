"""Plain values that cross the door to LINE, in both directions."""

import hashlib
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, Protocol

Json = dict[str, Any]

# How long an answer from LINE is waited for. A new TLS connection takes up to four round trips to bring one,
# which is 0.8 s from the US or Europe, and a webhook must still be answered within 2 s.
LOOK_UP_SECONDS = 1.3


def key_of(line_id: str) -> str:
    """How a chat or a person is named in Redis and in logs."""
    return hashlib.sha256(line_id.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Place:
    """A chat at LINE. `kind` is group, room or user."""

    kind: str
    id: str
    key: str

    @property
    def is_private(self) -> bool:
        return self.kind == "user"


class Kind(StrEnum):
    MESSAGE = auto()
    EDIT = auto()
    UNSEND = auto()
    MEMBERS_LEFT = auto()
    # The bot was invited or friended, or removed or blocked.
    ARRIVED = auto()
    DISMISSED = auto()

    @property
    def only_takes_away(self) -> bool:
        """Such an event is safe to repeat, and must happen however late."""
        return self in (Kind.UNSEND, Kind.MEMBERS_LEFT, Kind.DISMISSED)


@dataclass(frozen=True, slots=True)
class Incoming:
    kind: Kind
    event_id: str
    timestamp: int
    place: Place
    sender: str = ""
    reply_token: str = ""
    message_id: str = ""
    # Without mentions and LINE emoji.
    text: str = ""
    has_picture: bool = False
    mentions_bot: bool = False
    quoted_id: str = ""
    quote_token: str = ""
    members: tuple[str, ...] = ()
    # The first person whom it mentions.
    mentioned: str = ""
    is_redelivery: bool = False


@dataclass(frozen=True, slots=True)
class Reply:
    """For everyone in the chat that the event came from."""

    messages: list[Json]
    rings_phones: bool = False


@dataclass(frozen=True, slots=True)
class Whisper:
    """For one person's 1:1 chat. The only thing that can be pushed, and it cannot be sent to a group."""

    person: str
    messages: list[Json]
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

    def reply(self, token: str, reply: Reply) -> Sent: ...

    def push(self, whisper: Whisper) -> Sent: ...

    def display_name(self, place: Place, person: str) -> str: ...

    def group_name(self, place: Place) -> str: ...

    def bot_id(self) -> str: ...


class BotNote(Enum):
    """What the bot has to say for itself, apart from any rule."""

    GAME_LOST = auto()
    NEWER_FORMAT = auto()
    TOO_FAST = auto()

"""What people do in a chat, as the rules see it."""

from enum import StrEnum, auto

from msgspec import Struct

PlayerId = str
# The computer opponent holds cards and can win, but takes no seat.
COMPUTER: PlayerId = "computer"

# All times are the events' timestamps, in milliseconds.
SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE


class Command(StrEnum):
    MENU = auto()
    HELP = auto()
    RULES = auto()
    JUDGE = auto()
    LIST_WORDS = auto()
    FORGET_WORD = auto()
    SETTINGS = auto()
    ADD_TOPICS = auto()
    REMOVE_TOPICS = auto()
    ERASE = auto()

    OPEN = auto()
    JOIN = auto()
    BEST_FRIEND = auto()
    START = auto()
    LEAVE = auto()
    STATUS = auto()
    REMATCH = auto()
    END = auto()
    APPROVE = auto()

    RESET = auto()
    REACH = auto()
    CATCH = auto()
    OBJECT = auto()
    HINT = auto()

    TOPIC = auto()
    FOUL = auto()
    AWARD = auto()
    PASS = auto()
    SKIP = auto()


class Said(Struct, frozen=True, kw_only=True):
    """One message. Its text has no mentions, and is empty for a sticker or a photo."""

    player: PlayerId
    typed_at: int
    text: str = ""
    message_id: str = ""
    quoted_id: str = ""
    has_picture: bool = False
    command: Command | None = None
    argument: str = ""
    # 女子 calls a foul only where a call applies; elsewhere it is just a word.
    is_alias: bool = False
    is_question: bool = False
    # With a leading / or a mention of the bot, a command is never a word or small talk.
    is_explicit: bool = False

    @property
    def calls_the_bot(self) -> bool:
        """All that is heard in a group with no table open."""
        return self.is_explicit or (self.command in (Command.MENU, Command.OPEN) and not self.is_alias)


class Departed(Struct, frozen=True):
    """People left the chat itself."""

    players: tuple[PlayerId, ...]
    typed_at: int


class Unsent(Struct, frozen=True):
    message_id: str
    typed_at: int


Move = Said | Departed | Unsent

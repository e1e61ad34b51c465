"""What people do in a chat, as the rules see it."""

from enum import StrEnum, auto

from msgspec import Struct

PlayerId = str
# The robot holds cards and can win, but takes no seat.
ROBOT: PlayerId = "computer"

# All times are the events' timestamps, in milliseconds.
SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
_JAPAN = 9 * HOUR
# How long a question waits for its answer, and takes one without the command's own word.
FRESH_FOR = 2 * MINUTE
# How long a message may follow from the menu, from a result, or from a word that got no reply.
FOLLOW_UPS_FOR = 10 * MINUTE
# With no move for this long, a table stops objecting.
QUIET_AFTER = 30 * MINUTE
# The same command again within this is one tap that landed twice, and a word may have lost a race by it.
DOUBLE_TAP = 5 * SECOND
# What lands sooner than this after a new board was typed for the old one.
TIME_TO_SEE = 3 * SECOND
# How long the robot holds back while people are being asked something.
TIME_TO_VOTE = 15 * SECOND
# How long LINE goes on redelivering an event.
LATEST_ARRIVAL = 20 * MINUTE
# LINE's data policy bars keeping a person with their group for 24 hours.
LONGEST_KEPT = DAY - 10 * MINUTE
# In characters. Anything longer that is no noun is a sentence.
LONGEST_LONE_WORD = 12


def day_of(time: int) -> int:
    """The calendar day in Japan, counted from 1970."""
    return (time + _JAPAN) // DAY


def start_of(day: int) -> int:
    return day * DAY - _JAPAN


def end_of_day(time: int) -> int:
    return start_of(day_of(time) + 1)


class Command(StrEnum):
    """Those of the chat, of the table, and that several games use. A game's own are in its folder."""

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
    TODAY = auto()
    RECORD = auto()
    TOPIC = auto()
    HAND = auto()
    WINS = auto()
    MORNINGS = auto()
    THANKS = auto()

    OPEN = auto()
    JOIN = auto()
    BEST_FRIEND = auto()
    START = auto()
    LEAVE = auto()
    STATUS = auto()
    REMATCH = auto()
    END = auto()
    START_OVER = auto()
    SHORTEN = auto()
    TAKE_BACK = auto()
    AGREE = auto()
    DECLINE = auto()

    APPROVE = auto()
    OBJECT = auto()
    HINT = auto()
    PASS = auto()


class Said(Struct, frozen=True, kw_only=True):
    """One message. Its text has no mentions, and is empty for a sticker or a photo.

    The hearing fills in everything from `command` to `is_explicit`, unless the caller has named a command.
    """

    player: PlayerId
    typed_at: int
    text: str = ""
    message_id: str = ""
    # For one of the bot's cards, this is the message that the card answered.
    quoted_id: str = ""
    quotes_the_bot: bool = False
    has_picture: bool = False
    # It was typed on its sender's own page, where nothing is talk, and with this card tapped first.
    is_on_page: bool = False
    chosen_card: str = ""
    command: StrEnum | None = None
    argument: str = ""
    # What its button, or the card that it quotes, was about.
    subject: str = ""
    # The other player whom it mentions or names.
    about: PlayerId = ""
    # Several players answer to that name. `about` is whoever has it whole, if anyone does.
    name_is_shared: bool = False
    # False for what may only resemble a command, and for any move at a quiet table. That must cost nothing.
    is_certain: bool = True
    # It has been taken as a move, though it is also this command's word.
    sounds_like: StrEnum | None = None
    # How it was typed, which is for the hearing alone. Explicit is with a /, the bot's name or a mention.
    is_question: bool = False
    is_explicit: bool = False
    # What happened after it was typed, and arrived before it.
    was_unsent: bool = False
    was_rewritten: bool = False
    sender_has_left: bool = False


class Departed(Struct, frozen=True):
    """People left the chat itself."""

    players: tuple[PlayerId, ...]
    typed_at: int

    def takes(self, player: PlayerId, last_here_at: int) -> bool:
        """Not someone who has come back since."""
        return player in self.players and last_here_at <= self.typed_at


class Unsent(Struct, frozen=True):
    message_id: str
    typed_at: int


class Edited(Struct, frozen=True):
    """A message's new text, under its old ID."""

    said: Said
    typed_at: int


class Relayed(Struct, frozen=True):
    """A command from someone's 1:1 chat that changes one of their groups."""

    said: Said
    typed_at: int


class Arrived(Struct, frozen=True):
    """The bot was invited or friended."""

    typed_at: int


class Dismissed(Struct, frozen=True):
    """The bot was removed or blocked."""

    typed_at: int


class Watched(Struct, frozen=True):
    """A player's page is open, and so a game's own clock runs."""

    typed_at: int


class Asked(Struct, frozen=True):
    """A question that is kept until its answer has been shown. Put again, it changes nothing."""

    player: PlayerId
    typed_at: int
    command: Command
    argument: str = ""
    message_id: str = ""
    # The morning's card came with its answer. With no `player`, that card was all.
    brought_the_card: bool = False


Move = Said | Departed | Unsent | Edited | Relayed | Arrived | Dismissed | Watched | Asked


def comes_from_a_page(move: Move) -> bool:
    return isinstance(move, Watched) or (isinstance(move, Said) and move.is_on_page)

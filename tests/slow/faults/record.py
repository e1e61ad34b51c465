"""What a group and its members' 1:1 chats saw, turn by turn: all that the checker is given."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Typed:
    event_id: str
    sender: str
    text: str
    timestamp: int
    is_private: bool = False


@dataclass(frozen=True, slots=True)
class Seen:
    """A message from the bot."""

    text: str
    # The whole message as JSON, buttons and links included.
    encoded: str = ""
    # The event whose reply token it spent, or whose question it answers again. None for a push.
    answers: str | None = None
    # Whose 1:1 chat shows it; None for the group.
    reader: str | None = None


@dataclass(slots=True)
class Turn:
    """Messages whose webhooks were in flight together, and what appeared until each had had its 200."""

    typed: list[Typed]
    seen: list[Seen] = field(default_factory=list)
    ended: float = 0.0
    # The chat's time, which a late message's own is not.
    clock: int = 0
    # No board shows the chat's house rules or the game's, so after a failover they are copied out of Redis.
    stored_rules: tuple[frozenset[str], frozenset[str]] | None = None
    # A fault or a delay may have kept the bot from knowing whether a reply arrived.
    was_disturbed: bool = False


@dataclass(slots=True)
class Record:
    chat_id: str
    # In the order in which they take their seats.
    players: tuple[str, ...]
    turns: list[Turn] = field(default_factory=list)
    # The pile and the basket are never shown, so each finished game is also copied out of Redis.
    stored_games: list[dict] = field(default_factory=list)
    # Nor is a topic that Bob explains, so it is copied out too, with a turn that ended while it was open.
    bobs_topics: list[tuple[int, str]] = field(default_factory=list)
    # The answer to each day's riddle, which the players are handed.
    riddles: dict[int, str] = field(default_factory=dict)
    # The answer on every day of the chat, played or not.
    answers: dict[int, str] = field(default_factory=dict)
    # The other groups where its people played, by the turn that followed.
    visits: dict[int, str] = field(default_factory=dict)
    # How the chat was erased after its last game, if it was, and what Redis still held of it.
    erased_by: str = ""
    left_over: list[str] = field(default_factory=list)
    # Its messages were minutes old by LINE's own clock when they arrived.
    was_behind: bool = False


@dataclass(frozen=True, slots=True)
class Problem:
    kind: str
    chat_id: str
    turn: int
    detail: str
    moves: int = 0
    # For a topic told again: the turn in which it was first told.
    first_told_in: int | None = None
    # For a riddle or a record: the turn since which it rests on what is stored for these people.
    rests_on: tuple[int, tuple[str, ...]] | None = None
    # For what is days old: the earlier turns in which it was stored.
    stored_in: tuple[int, ...] = ()

"""What a game may opt into, by inheriting it beside `Rules`."""

from abc import ABC, ABCMeta, abstractmethod
from typing import Any, Generic

from core.game import Context, G, Rules
from core.house import House
from core.moves import PlayerId, Said
from core.news import Notice, Secret, Step
from core.notebook import Notebook
from core.record import Feat


class Capability(ABC, Generic[G]):
    pass


class HidesAnswers(Capability[G]):
    @abstractmethod
    def public(self, game: G) -> G:
        """The game as its view receives it, for the result too. Happenings are public as they are."""


class DealsSecrets(HidesAnswers[G]):
    @abstractmethod
    def secrets(self, game: G) -> tuple[Secret, ...]:
        """Each is pushed to its player when it first appears, and told again if they ask for お題."""


class PlaysOnPages(HidesAnswers[G]):
    """Each player has a page, which its view's `page` fills. It is a race, and so never のんびり."""

    @abstractmethod
    def hand(self, game: G, player: PlayerId) -> tuple[str, ...]:
        """The cards that only their page shows."""


class HasOwnClock(Capability[G]):
    """It moves by itself, while any of its pages is open."""

    @abstractmethod
    def due_at(self, game: G) -> int: ...

    @abstractmethod
    def act(self, game: G, context: Context, *, was_watched: bool) -> Step[G]:
        """It is due, and must be next due later. Unless it `was_watched` all along, its clock only starts."""


class KeepsText(Capability[G]):
    """A game that stores a player's own words needs this. What they led to, such as a score, may stay."""

    @abstractmethod
    def unsend(self, game: G, message_id: str) -> G:
        """Drop the stored text of a message, whose effect stands."""


class RefereesEdits(Capability[G]):
    @abstractmethod
    def edit(self, game: G, said: Said, context: Context) -> Step[G]:
        """A message has been rewritten. That is never a move or an answer, but others can read it."""


class HasDeadlines(Capability[G]):
    @abstractmethod
    def tick(self, game: G, context: Context) -> Step[G]:
        """Called once before each message, talk included, however many deadlines have passed since the last.

        If its news `shows_table`, that message was typed for a board that has gone, and is not played.
        """

    @abstractmethod
    def told(self, game: G, now: int) -> G:
        """A board that LINE failed to show is only now being shown, so its clocks should start from `now`."""


class HasLength(Capability[G]):
    """It is so many questions long, and its lobby or あと3問 can make it fewer."""

    # For its lobby's estimate.
    seconds_a_question: int

    @abstractmethod
    def full_length(self, house: House) -> int: ...

    @abstractmethod
    def questions_left(self, game: G) -> int:
        """Most likely, counting this one."""

    @abstractmethod
    def shortened(self, game: G, left: int) -> G:
        """The very same game, if it cannot last longer than that anyway."""


class ExplainsSilence(Capability[G]):
    @abstractmethod
    def why_not(self, game: G, said: Said, context: Context) -> Notice | None:
        """For someone who sends this word again, having had no reply. Its `reading` identifies it."""


class UsesNotebook(Capability[G]):
    @abstractmethod
    def remember(self, notebook: Notebook, step: Step[G]) -> Notebook:
        """What the chat keeps of this step for other evenings. It may name nobody."""


class HasFeats(Capability[G]):
    @abstractmethod
    def feat(self, game: G, player: PlayerId) -> Feat:
        """What their record keeps of a finished game, beside a win."""


class IsAudited(Capability[G]):
    @abstractmethod
    def is_whole(self, game: G, seats: tuple[PlayerId, ...]) -> bool:
        """Every card and player is accounted for. A main table that is not is set aside."""


def check_opt_ins(rules: Rules[Any]) -> None:
    """A method without its capability would never be called: a view would be shown the answer, say."""
    capabilities: list[ABCMeta] = [*Capability.__subclasses__(), DealsSecrets, PlaysOnPages]
    for capability in capabilities:
        for name in capability.__abstractmethods__ & vars(capability).keys():
            if hasattr(rules, name) and not isinstance(rules, capability):
                raise TypeError(f"{type(rules).__name__} has `{name}`, so must inherit {capability.__name__}")

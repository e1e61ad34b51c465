"""What a game may opt into, by inheriting it beside `Rules`."""

from abc import ABC, abstractmethod
from typing import Generic

from core.game import Context, G
from core.moves import PlayerId, Said
from core.news import Notice, Secret, Step
from core.notebook import Notebook
from core.record import Feat


class HidesAnswers(ABC, Generic[G]):
    @abstractmethod
    def public(self, game: G) -> G:
        """The game with its secrets removed, which is all that its view receives."""


class DealsSecrets(HidesAnswers[G]):
    @abstractmethod
    def secrets(self, game: G) -> tuple[Secret, ...]:
        """Each is pushed to its player when it first appears, and told again if they ask for お題."""


class KeepsText(ABC, Generic[G]):
    """A game that stores anything that a player typed needs this."""

    @abstractmethod
    def unsend(self, game: G, message_id: str) -> G:
        """Drop the stored text of a message, whose effect stands."""


class RefereesEdits(ABC, Generic[G]):
    @abstractmethod
    def edit(self, game: G, said: Said, context: Context) -> Step[G]:
        """A message has been rewritten. That is never a move or an answer, but others can read it."""


class HasDeadlines(ABC, Generic[G]):
    @abstractmethod
    def tick(self, game: G, context: Context) -> Step[G]:
        """Called at the chat's next message, as the bot never speaks unprompted."""

    @abstractmethod
    def told(self, game: G, now: int) -> G:
        """The group is only now being shown the table, so the clocks that wait for that start."""


class ExplainsSilence(ABC, Generic[G]):
    @abstractmethod
    def why_not(self, game: G, said: Said, context: Context) -> Notice | None:
        """Why a word was met with silence, for someone who sends it again. Its `reading` identifies it."""


class UsesNotebook(ABC, Generic[G]):
    @abstractmethod
    def remember(self, notebook: Notebook, step: Step[G]) -> Notebook:
        """What the chat keeps of this step for other evenings. It may name nobody."""


class HasFeats(ABC, Generic[G]):
    @abstractmethod
    def feat(self, game: G, player: PlayerId) -> Feat:
        """What their record keeps of a finished game, beside a win."""


class IsAudited(ABC, Generic[G]):
    @abstractmethod
    def is_whole(self, game: G, seats: tuple[PlayerId, ...]) -> bool:
        """Every card and player is accounted for. A main table that is not is set aside."""

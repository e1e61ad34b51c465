"""What a game's view may see, and what it provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct

from core.cards.messages import Message
from core.cards.names import one_line, robot_name, with_honorific
from core.cards.page import PlayerPage
from core.cards.parts import Button, Link
from core.house import House
from core.moves import ROBOT, PlayerId
from core.news import Happening, News, Secret
from core.notebook import Notebook
from core.record import Feat

G = TypeVar("G")
# The label of the way to one's page, and what that types in the 1:1 chat.
HAND_LINK = ("手札を見る", "手札")
HOW_TO_SEE_A_HAND = f"手札は、1対1のトークで「{HAND_LINK[1]}」と送ると見られるよ"


class Screen(Struct, frozen=True):
    """Where a reply is going, and the message that it answers."""

    is_private: bool = False
    # Empty while LINE has not told it, and then cards go without their links.
    bot_id: str = ""
    sender: PlayerId = ""
    # To quote that message by. Empty if it cannot be quoted.
    quote: str = ""
    # Another message was waiting behind it.
    was_raced: bool = False
    # It is the sender's own page, and not their chat.
    is_page: bool = False
    # The chat's key.
    chat: str = ""

    def link(self, label: str, typed: str = "", color: str = "") -> list[Link]:
        return [Link(self.bot_id, label, typed, color)] if self.bot_id else []


class Scene(Struct, Generic[G], frozen=True):
    """A table's public facts: `game` has had its secrets removed, and is None in a lobby."""

    game: G
    title: str
    seats: tuple[PlayerId, ...]
    names: Mapping[PlayerId, str]
    # Today's in this chat, with this game's winners counted.
    wins: Mapping[PlayerId, int]
    winners: tuple[PlayerId, ...]
    # It is over, and was not played to its end.
    was_stopped: bool
    opened_at: int
    # What its buttons call this game, and this turn of it.
    this_game: str
    this_turn: str
    # And the word that 異議 would take back. Empty if there is none.
    disputable: str
    house: House
    # What the reply has to tell of this table.
    news: tuple[News, ...]
    screen: Screen

    def name(self, player: PlayerId) -> str:
        if player in self.names:
            return self.names[player]
        return robot_name(self.names.values()) if player == ROBOT else "だれか"

    def san(self, player: PlayerId) -> str:
        name = self.name(player)
        return name if player == ROBOT else with_honorific(name)

    def button(self, command: str, label: str = "", *, about: str = "", **style: Any) -> Button:
        """One that does nothing once its subject has gone: this turn, unless it is `about` something else."""
        return Button(f"{command}（{about or self.this_turn}）", label or command, **style)

    def has(self, kind: type[News]) -> bool:
        return any(isinstance(news, kind) for news in self.news)


class Riddlers(Struct, Generic[G], frozen=True):
    """What a group is shown of a daily game."""

    # How each is doing today. None has not begun.
    today: Mapping[PlayerId, G | None]
    # What its link types in the 1:1 chat.
    typed: str
    # On the morning's card: how each did yesterday, and the runs of days that they have yet to keep up.
    yesterday: Mapping[PlayerId, Feat]
    at_stake: Mapping[PlayerId, int]
    # It has come by itself, and will not tomorrow unless someone plays.
    is_unasked: bool
    is_last: bool
    offers_mornings: bool


class View(ABC, Generic[G]):
    color: str
    # One sentence for the menu and the lobby.
    pitch: str
    # Of a game that `PlaysOnPages`: all that a newcomer needs, for its page.
    instructions = ""
    score_unit = "点"
    # Of a daily game: what to say when a message in the 1:1 chat meant nothing while it was open.
    reminder = ""

    @abstractmethod
    def how_to_play(self, house: House) -> str:
        """The answer to ルール."""

    def tell(self, happening: Happening, scene: Scene[G]) -> str:
        """One line, or none if the board says it."""
        return ""

    @abstractmethod
    def board(self, scene: Scene[G], lines: list[str]) -> list[Message]:
        """The running game, with the `lines` that `tell` gave. Drawn when a happening `shows_table`."""

    @abstractmethod
    def result(self, scene: Scene[G], lines: list[str]) -> list[Message]:
        """The same once it is over."""

    def answers(self, news: News, scene: Scene[G]) -> list[Button]:
        """To a question that this news leaves open."""
        return []

    def variations(self, scene: Scene[None]) -> list[Button]:
        """What its lobby can be turned into with one tap."""
        return []

    def page(self, scene: Scene[G], viewer: PlayerId, hand: tuple[str, ...]) -> PlayerPage:
        """Of a game that `PlaysOnPages`, running or over. The table adds its own parts."""
        return PlayerPage()

    def speaker(self, scene: Scene[Any]) -> str:
        """The name to send this news under, if it is a character's rather than the bot's."""
        return ""

    def secret(self, secret: Secret) -> list[str]:
        """The lines for its player's 1:1 chat."""
        return [f"お題：{one_line(secret.word)}"]

    def prompt(self, scene: Scene[G]) -> str:
        """What to do now, for someone whose message to the bot meant nothing."""
        return ""

    def welcome(self, player: PlayerId, scene: Scene[G]) -> str:
        """What someone who joins late needs to know."""
        return ""

    def after_a_lapse(self, today: int) -> str:
        """For someone who left it unfinished. `today` is as `day_of` counts."""
        return ""

    def ruling(self, text: str, notebook: Notebook) -> list[str]:
        """Its lines of the answer to /判定."""
        return []

    def standings(self, scene: Scene[None], riddlers: Riddlers[G]) -> list[Message]:
        """Of a daily game, in a group."""
        return []

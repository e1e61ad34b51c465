"""What a view may see, and what each game's view provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from core.game import Game, Happening, News, Notice, Rules, Secret
from core.house import House
from core.moves import COMPUTER, PlayerId
from core.notebook import Notebook
from core.table.state import Table
from webhook.chat import Json
from webhook.views import flex
from webhook.views.names import one_line, robot_name, with_honorific

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, slots=True)
class Screen:
    """Where a reply is going, and what is known there beside the chat's state."""

    hosted: Mapping[str, "Hosted"]
    is_private: bool = False
    # Called only by a message with a link, as it may have to ask LINE.
    bot_id: Callable[[], str] = str
    is_pushing: bool = False
    quote_token: str = ""
    was_raced: bool = False
    # Whose message is being answered.
    speaker: PlayerId = ""
    may_mention: bool = False

    def friend_button(self) -> list[Json]:
        bot_id = "" if self.is_private else self.bot_id()
        # LINE's links do not open in its PC app, where people search for the ID instead.
        action = flex.opens(_profile_link(bot_id), f"友だち追加（ID {bot_id}）")
        return [flex.button(action)] if bot_id else []

    def private_chat_button(self, typed: str, label: str, color: str = "") -> list[Json]:
        """Opens the tapper's own 1:1 chat with the text typed in, so it holds no secret."""
        bot_id = self.bot_id()
        uri = f"https://line.me/R/oaMessage/{quote(bot_id, safe='')}/?{quote(typed, safe='')}"
        return [flex.button(flex.opens(uri, label, _profile_link(bot_id)), color)] if bot_id else []


def _profile_link(bot_id: str) -> str:
    return f"https://line.me/R/ti/p/{quote(bot_id, safe='')}"


@dataclass(frozen=True, slots=True)
class Scene(Generic[G]):
    """Public facts only: `game` has had its secrets removed, and `table` holds no game."""

    table: Table
    game: G
    notebook: Notebook
    news: tuple[News, ...]
    screen: Screen

    def name(self, player: PlayerId) -> str:
        if person := self.table.people.get(player):
            return person.name
        return robot_name(self.table.names.values()) if player == COMPUTER else "だれか"

    def san(self, player: PlayerId) -> str:
        name = self.name(player)
        return name if player == COMPUTER else with_honorific(name)

    def has(self, kind: type[Happening]) -> bool:
        return any(isinstance(news, kind) for news in self.news)


class GameView(ABC, Generic[G]):
    color: str
    # One sentence for the menu and the lobby.
    pitch: str
    # With no house rule in force. `rules` adapts it to those that are.
    how_to_play = ""
    score_unit = "点"
    # Templates, filled with the notice's word, reading and detail.
    notices: Mapping[Enum, str]

    @abstractmethod
    def tell(self, happening: Happening, scene: Scene[G]) -> str:
        """One line, or none if the board says it."""

    @abstractmethod
    def board(self, scene: Scene[G], lines: list[str]) -> list[Json]: ...

    @abstractmethod
    def result(self, scene: Scene[G], lines: list[str]) -> list[Json]:
        """With the winners, or with the standings if the game was stopped."""

    def speaker(self, scene: Scene[Any]) -> str:
        """The name to send this news under, if it is a character's rather than the bot's."""
        return ""

    def standings(self, scene: Scene[Any], games: Mapping[PlayerId, G | None]) -> list[Json]:
        """For a game that `runs_beside`: how each of those who asked in a group is doing."""
        return []

    def buttons(self, news: News, scene: Scene[G]) -> list[Json]:
        """The actions that answer a question which this news leaves open."""
        return []

    def explain(self, notice: Notice, scene: Scene[G]) -> str:
        """A template, for a notice whose wording depends on the table."""
        return self.notices[notice.about]

    def rules(self, house: House) -> str:
        return self.how_to_play

    def secret(self, secret: Secret) -> list[str]:
        """The lines for its player's 1:1 chat."""
        return [f"お題：{one_line(secret.word)}"]

    def prompt(self, scene: Scene[G]) -> str:
        """What to do now, for someone whose message to the bot meant nothing."""
        return ""

    def welcome(self, player: PlayerId, scene: Scene[G]) -> str:
        """What someone who joins late needs to know."""
        return ""


@dataclass(frozen=True, slots=True)
class Hosted:
    rules: Rules[Any]
    view: GameView[Any]

    @property
    def title(self) -> str:
        return self.rules.names[0]

    def suits(self, players: int, instead_of: "Hosted") -> bool:
        """A way to play the same game with fewer people."""
        fits = self.rules.min_players <= players <= self.rules.max_players
        return fits and not self.rules.needs_privacy and self.view.color == instead_of.view.color

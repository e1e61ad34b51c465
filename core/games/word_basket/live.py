"""ライブ: the same rules, with hands hidden from the chat and a page for each player."""

from typing import Any

from msgspec.structs import replace

from core.capabilities import HasOwnClock, PlaysOnPages
from core.game import Context, Rules, Wait
from core.moves import ROBOT, Command, PlayerId, Said
from core.news import News, Notice, Step, inform, refuse

from . import reasons, robot
from .live_cards import LIVE, WITHOUT_ROBOT, LiveView, with_robot
from .robot import USUAL_STRENGTH, AgainstRobot, Strength
from .rules import WordBasket
from .state import Advice, Basket, Refusal

_FACE_DOWN = ""
# Each of these says whether some card is held.
_TELLING = (
    Refusal.NO_MATCHING_CARD,
    Refusal.NO_MATCHING_NUMBER,
    Refusal.CARD_NOT_HELD,
    Refusal.CARD_DOES_NOT_FIT,
    Refusal.WILD_ON_TOP,
)


class Live(WordBasket, PlaysOnPages[Basket]):
    key = "live"
    names: tuple[str, ...] = (
        LIVE,
        WITHOUT_ROBOT,
        *(both for name in WordBasket.names for both in (f"{name} {LIVE}", f"{LIVE} {name}")),
    )
    everyday_names: tuple[str, ...] = (LIVE, WITHOUT_ROBOT)
    nicknames = ()
    view = LiveView()
    leads_menu = False
    # Whoever has played ロボ対戦 will try パス.
    wordings = AgainstRobot.wordings

    def meant(self, text: str, lobby: Rules[Any] | None, *, is_private: bool) -> str:
        """A lobby keeps its robot, and in a 1:1 chat there is nobody else to race."""
        if WITHOUT_ROBOT in text:
            return WordBasket.key if isinstance(lobby, AgainstRobot) else self.key
        if isinstance(lobby, AgainstRobot | LiveAgainstRobot):
            return lobby.strength.live_key
        return USUAL_STRENGTH.live_key if is_private else self.key

    def public(self, game: Basket) -> Basket:
        hands = {
            who: replace(hand, cards=(_FACE_DOWN,) * len(hand.cards)) for who, hand in game.hands.items()
        }
        offers = tuple(replace(each, throw=replace(each.throw, card=_FACE_DOWN)) for each in game.offers)
        return replace(game, pile=(), basket=(), hands=hands, offers=offers)

    def hand(self, game: Basket, player: PlayerId) -> tuple[str, ...]:
        return game.hands[player].cards

    def awaits(self, game: Basket, player: PlayerId, context: Context) -> list[Wait]:
        waits = super().awaits(game, player, context)
        return [*waits, Wait(Command.PASS, is_strict=True)] if waits and not game.winner else waits

    def takes_as_move(self, game: Basket, said: Said, context: Context) -> bool:
        return said.command is not Command.HAND and super().takes_as_move(game, said, context)

    def play(self, game: Basket, said: Said, context: Context) -> Step[Basket]:
        if said.command is Command.PASS:
            return refuse(game, Refusal.NO_PASSING)
        if said.is_on_page:
            return super().play(game, said, context)
        if said.command is Command.HINT and said.player in context.seats:
            return inform(game, Advice.HINT_IS_PRIVATE)
        step = super().play(game, said, context)
        if not step.news and (reason := reasons.for_the_field_in_the_chat(game, said, context)):
            return Step(game, (reason,))
        return Step(step.state, tuple(map(_for_the_chat, step.news)))

    def why_not(self, game: Basket, said: Said, context: Context) -> Notice | None:
        reason = super().why_not(game, said, context)
        return _without_the_cards(reason) if reason and not said.is_on_page else reason


class LiveAgainstRobot(Live, HasOwnClock[Basket]):
    is_listed = False
    robots = (ROBOT,)
    min_players = AgainstRobot.min_players
    max_players = AgainstRobot.max_players

    def __init__(self, strength: Strength) -> None:
        self.strength = strength
        self.key = strength.live_key
        self.everyday_names = tuple(f"{LIVE} {name}" for name in strength.names if name)
        others = (f"{LIVE} {robot} {name}" for robot in ("ロボ", "ロボ対戦") for name in strength.names)
        self.names = (*map(with_robot, strength.names), *others, *self.everyday_names)

    def meant(self, text: str, lobby: Rules[Any] | None, *, is_private: bool) -> str:
        return self.key

    def play(self, game: Basket, said: Said, context: Context) -> Step[Basket]:
        return robot.with_nobody_to_ask(game, super().play(game, said, context), context)

    def due_at(self, game: Basket) -> int:
        return robot.next_thought_at(game, self.strength)

    def act(self, game: Basket, context: Context, *, was_watched: bool) -> Step[Basket]:
        game = replace(game, thinking_since=context.now)
        return robot.race(game, self.strength, context) if was_watched else Step(game)


def _for_the_chat(news: News) -> News:
    return _without_the_cards(news) if isinstance(news, Notice) else news


def _without_the_cards(notice: Notice) -> Notice:
    return Notice(Refusal.NOT_WITH_THIS_HAND, reading=notice.reading) if notice.about in _TELLING else notice

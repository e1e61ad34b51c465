"""ロボ, a computer opponent. It moves once after each person's move, by the same rules as they do."""

from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from core.game import Context, Wait
from core.moves import ROBOT, Command, PlayerId, Said
from core.news import Step, refuse
from core.phrasing.wording import shared_wording

from .cards import RobotView
from .dealing import reset
from .deck import flexibility
from .plays import throw_card
from .rules import WordBasket
from .state import Basket, HandReset, Offered, Played, Refusal, RobotPassed, Throw
from .suggestions import playable


@dataclass(frozen=True, slots=True)
class Strength:
    key: str
    names: tuple[str, ...]
    # The hardest words that it knows, and the chance that any one of them comes to mind.
    level: int
    recall: float
    # It spends its awkward cards first, and keeps rows and wilds for the end.
    plans: bool = False


STRENGTHS = (
    Strength("weak", ("よわい", "弱い"), level=1, recall=0.08),
    Strength("normal", ("ふつう", "普通", ""), level=2, recall=0.25),
    Strength("strong", ("つよい", "強い"), level=3, recall=1, plans=True),
)


class AgainstRobot(WordBasket):
    view = RobotView()
    leads_menu = False
    robots = (ROBOT,)
    min_players = 1
    max_players = WordBasket.max_players - 1
    wordings = (*WordBasket.wordings, shared_wording(Command.PASS))

    def __init__(self, strength: Strength) -> None:
        self.strength = strength
        self.key = f"computer_{strength.key}"
        self.nicknames = ("ロボ", "ロボと") if "" in strength.names else ()
        short = (f"ロボ {name}" for name in strength.names if name)
        self.names = (*(f"ロボ対戦 {name}" for name in strength.names), *short)

    def awaits(self, game: Basket, player: PlayerId, context: Context) -> list[Wait]:
        waits = super().awaits(game, player, context)
        may_pass = player in context.seats and game.winner is None
        return [*waits, Wait(Command.PASS, game.field_since, is_asked=True)] if may_pass else waits

    def play(self, game: Basket, said: Said, context: Context) -> Step[Basket]:
        if said.command is Command.PASS and said.player in context.seats:
            if said.typed_at < game.field_since:
                return Step(game)
            return move(game, self.strength, context, must_move=True)
        step = super().play(game, said, context)
        if len(context.seats) == 1 and step.state.offers and not step.news:
            return Step(game)
        for news in step.news:
            if isinstance(news, Offered) and len(context.seats) == 1:
                return refuse(game, Refusal.NOBODY_TO_ASK, news.throw.word)
            if isinstance(news, Played | HandReset) and step.state.winner is None:
                return move(step.state, self.strength, context).after(*step.news)
        return step


def move(game: Basket, strength: Strength, context: Context, *, must_move: bool = False) -> Step[Basket]:
    """`must_move`: a person has passed, so if it knows no word at all, it resets to unstick the game."""
    known = playable(game, ROBOT, strength.level)
    if recalled := [throw for throw in known if context.rng.random() < strength.recall]:
        throw = _best(recalled, context.rng) if strength.plans else context.rng.choice(recalled)
        # Unlike a person's, its word is not in the chat until the board is.
        when_shown = replace(context, now=context.shown_at, delay=0)
        return throw_card(game, throw, when_shown, is_common=True, with_reach=True)
    if must_move and not known:
        return reset(game, ROBOT, None, context)
    return Step(game, (RobotPassed(),))


def _best(throws: list[Throw], rng: Random) -> Throw:
    stiffest = min(flexibility(throw.card) for throw in throws)
    return rng.choice([throw for throw in throws if flexibility(throw.card) == stiffest])

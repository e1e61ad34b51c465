"""ロボ, a computer opponent. In the chat it moves once after each person's move, and in ライブ it races."""

from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.capabilities import PlaysOnPages
from core.game import Context, Rules, Wait
from core.moves import ROBOT, SECOND, TIME_TO_VOTE, Command, PlayerId, Said
from core.news import Step, refuse
from core.phrasing.wording import shared_wording

from .cards import RobotView
from .dealing import reset
from .deck import flexibility
from .plays import throw_card
from .rules import WordBasket
from .state import Basket, HandReset, Offered, Played, Refusal, RobotPassed, Throw
from .suggestions import HINT_AFTER, playable


class Strength(Struct, frozen=True):
    key: str
    names: tuple[str, ...]
    # The hardest words that it knows, and the chance that any one of them comes to mind.
    level: int
    recall: float
    # In ライブ: how many seconds it takes over each try, at the least and at the most.
    thinks_for: tuple[int, int]
    # It spends its awkward cards first, and keeps rows and wilds for the end.
    plans: bool = False

    @property
    def live_key(self) -> str:
        return f"live_{self.key}"


STRENGTHS = (
    Strength("weak", ("よわい", "弱い"), level=1, recall=0.08, thinks_for=(20, 32)),
    Strength("normal", ("ふつう", "普通", ""), level=2, recall=0.25, thinks_for=(13, 25)),
    Strength("strong", ("つよい", "強い"), level=3, recall=1, thinks_for=(6, 11), plans=True),
)
USUAL_STRENGTH = STRENGTHS[1]
# There its time is its handicap. With less, the weakest would sit for over a minute on each word.
_LEAST_RECALL_IN_A_RACE = 0.6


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

    def meant(self, text: str, lobby: Rules[Any] | None, *, is_private: bool) -> str:
        return self.strength.live_key if isinstance(lobby, PlaysOnPages) else self.key

    def awaits(self, game: Basket, player: PlayerId, context: Context) -> list[Wait]:
        waits = super().awaits(game, player, context)
        may_pass = player in context.seats and game.winner is None
        return [*waits, Wait(Command.PASS, game.field_since, is_asked=True)] if may_pass else waits

    def play(self, game: Basket, said: Said, context: Context) -> Step[Basket]:
        if said.command is Command.PASS and said.player in context.seats:
            if said.typed_at < game.field_since:
                return Step(game)
            return move(game, self.strength, context, must_move=True)
        step = with_nobody_to_ask(game, super().play(game, said, context), context)
        if step.state.winner is None and any(isinstance(news, Played | HandReset) for news in step.news):
            return move(step.state, self.strength, context).after(*step.news)
        return step


def with_nobody_to_ask(before: Basket, step: Step[Basket], context: Context) -> Step[Basket]:
    """The robot has no vote, so a person who plays it alone can offer no word."""
    if len(context.seats) > 1:
        return step
    for news in step.news:
        if isinstance(news, Offered):
            return refuse(before, Refusal.NOBODY_TO_ASK, news.throw.word)
    return Step(before) if step.state.offers and not step.news else step


def next_thought_at(game: Basket, strength: Strength) -> int:
    """It starts afresh on each field, as people do, and waits for a vote. At once if it has yet to start."""
    if not game.thinking_since:
        return 0
    since = max(game.thinking_since, game.field_since)
    least, most = (seconds * SECOND for seconds in strength.thinks_for)
    votes = (offer.at + TIME_TO_VOTE for offer in game.offers if not offer.is_silent)
    return max([since + Random(since).randint(least, most), *votes])


def race(game: Basket, strength: Strength, context: Context) -> Step[Basket]:
    """Its thinking time is up. If nothing has come to mind it thinks on, in silence."""
    keener = replace(strength, recall=max(strength.recall, _LEAST_RECALL_IN_A_RACE))
    step = move(game, keener, context, must_move=context.now - game.field_since >= HINT_AFTER)
    return Step(game) if RobotPassed() in step.news else step


def move(game: Basket, strength: Strength, context: Context, *, must_move: bool = False) -> Step[Basket]:
    """`must_move`: nobody else can, so if it knows no word at all, it resets to unstick the game."""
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

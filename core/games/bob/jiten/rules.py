"""Bob Jiten at the table: which rule takes which message."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.capabilities import (
    DealsSecrets,
    ExplainsSilence,
    HasDeadlines,
    HasLength,
    KeepsText,
    RefereesEdits,
    UsesNotebook,
)
from core.game import Context, Rules, Undoing, Wait
from core.house import House
from core.japanese.clues.remarks import may_be_remark
from core.japanese.guesses import Verdict, mentions_word
from core.moves import FRESH_FOR, Command, PlayerId, Said
from core.news import GameNote, Notice, Secret, Step, refuse
from core.notebook import Notebook
from core.topics.built_in import Topic

from ..commands import JITEN_WORDINGS, BobCommand, is_answer
from ..deal import mark_of
from ..scores import KeepsScore
from . import answers, calls, erasing, explaining, pile, taking_back, tie_break, turns, verdicts
from .cards import JitenView
from .prefectures import km_to_america
from .state import Ending, Jiten, Refusal, TopicEnded
from .turns import Turn


class BobJiten(
    KeepsScore[Jiten],
    Rules[Jiten],
    DealsSecrets[Jiten],
    KeepsText[Jiten],
    ExplainsSilence[Jiten],
    RefereesEdits[Jiten],
    HasDeadlines[Jiten],
    HasLength[Jiten],
    UsesNotebook[Jiten],
):
    key = "bob_jiten"
    names: tuple[str, ...] = ("ボブジテン", "ボブ辞典", "ボブジ")
    nicknames: tuple[str, ...] = ("ボブのやつ", "カタカナのやつ")
    view = JitenView()
    min_players = 3
    has_best_friend = True
    deals_own_topics = True
    wordings = JITEN_WORDINGS
    # The box gives 30 minutes for the whole pile.
    seconds_a_question = 100

    def __init__(self, topics: Sequence[Topic]) -> None:
        self.topics = topics

    def start(self, context: Context) -> Step[Jiten]:
        game = self.new_game(context)
        volunteers = [player for player in context.seats if player == context.best_friend]
        return turns.draw(game, context.rng.choice(volunteers or context.seats), self.topics, context)

    def new_game(self, context: Context) -> Jiten:
        return pile.new_game(context.notebook.house, context)

    def full_length(self, house: House) -> int:
        return (pile.SHORT_PILE if house.short else pile.PILE_SIZE) // 2

    def questions_left(self, game: Jiten) -> int:
        return game.topics_left if game.round else 0

    def shortened(self, game: Jiten, left: int) -> Jiten:
        # A topic that nobody gets takes only one card.
        most = game.limit - len(game.entries) if game.limit else len(game.pile)
        return replace(game, stops_after=len(game.entries) + left) if game.round and left < most else game

    def awaits(self, game: Jiten, player: PlayerId, context: Context) -> list[Wait]:
        waits = verdicts.awaited(game, player, self.topics, context) if player in context.seats else []
        if (round_ := game.round) is None:
            return waits
        skip = Wait(BobCommand.SKIP, round_.told_at)
        if player not in context.seats:
            return [skip] if Turn(game, self.topics, context).wait_to_skip(context.now) <= 0 else []
        if player != round_.explainer:
            words = [foul.finding.word for foul in round_.fouls if len(foul.finding.word) > 1] or [""]
            is_true = any(foul.finding.sure for foul in round_.fouls)
            waits += [
                Wait(BobCommand.FOUL, round_.latest_clue_at, subject=word, is_upheld=is_true)
                for word in words[:3]
            ]
        return [*waits, Wait(Command.PASS, round_.drawn_at, replaces_another=game.draws > 1), skip]

    def play(self, game: Jiten, said: Said, context: Context) -> Step[Jiten]:
        if said.command in (BobCommand.AWARD, Command.APPROVE) and said.player in context.seats:
            return verdicts.give(game, said, self.topics, context)
        if game.tie:
            if said.command:
                return refuse(game, Refusal.BREAKING_TIE)
            return tie_break.name_home(game, game.tie, said)
        if game.round is None:
            return Step(game)
        turn = Turn(game, self.topics, context)
        if said.typed_at < turn.round.drawn_at:
            return Step(game)
        if said.command is BobCommand.SKIP:
            return turns.skip(turn, said, Refusal.TOO_SOON_TO_SKIP)
        if said.player not in context.seats:
            return refuse(game, GameNote.NOT_SEATED) if said.command else Step(game)
        if said.player == turn.round.explainer:
            return explaining.take_message(turn, said)
        return _from_guesser(turn, said)

    def takes_as_move(self, game: Jiten, said: Said, context: Context) -> bool:
        if game.tie:
            return said.player in game.tie.players and km_to_america(said.text) is not None
        if game.round is None or said.typed_at < game.round.drawn_at:
            return False
        turn = Turn(game, self.topics, context)
        if said.player == game.round.explainer:
            is_verdict = said.command in (BobCommand.AWARD, Command.PASS)
            # 抜ける, 問題、正解 and 10問で終わる may describe the topic, and as a clue they cost nothing.
            is_a_list = is_verdict and "、" in said.text and not game.round.answers
            is_ambiguous = said.command is Command.LEAVE or (
                not said.is_certain and (is_a_list or said.command is Command.SHORTEN)
            )
            may_describe = is_ambiguous and not may_be_remark(said.text)
            return may_describe or (
                not is_verdict and mentions_word(said.text, game.round.topic.spellings) is not None
            )
        verdict = answers.guess_in(turn, said.text).verdict
        if said.player not in context.seats:
            return verdict is Verdict.CORRECT and said.player not in game.round.spent
        if is_answer(said, verdict):
            return True
        # A command's word may be the very word that slipped out: 「スタート」.
        is_own = said.command in (BobCommand.FOUL, Command.PASS, Command.APPROVE)
        return not is_own and calls.repeated_foul(turn, said, is_right_answer=False) is not None

    def why_not(self, game: Jiten, said: Said, context: Context) -> Notice | None:
        is_guesser = game.round and said.player in context.seats and said.player != game.round.explainer
        return answers.why_not(Turn(game, self.topics, context), said) if is_guesser else None

    def take_back(self, game: Jiten, before: Jiten, undoing: Undoing, context: Context) -> Step[Jiten]:
        return taking_back.take_back(game, before, undoing, self.topics, context)

    def forget(self, game: Jiten, player: PlayerId) -> Jiten:
        return erasing.without_player(game, player)

    def leave(self, game: Jiten, player: PlayerId, context: Context) -> Step[Jiten]:
        if game.tie:
            return tie_break.withdraw(game, game.tie, player)
        if game.round is None:
            return Step(game)
        next_seat = Turn(game, self.topics, context).next_seat
        turn = Turn(game, self.topics, context.without(player))
        if player == turn.round.explainer:
            return turns.discard(turn, Ending.ABANDONED, next_seat)
        return turns.close_if_nobody_can_answer(turn)

    def stop(self, game: Jiten) -> Step[Jiten]:
        if game.round is None:
            return tie_break.settle(game, game.tie) if game.tie else Step(game)
        stopped = replace(game, round=None, discarded=game.discarded + 1)
        return Step(stopped, (turns.ending_of(game.round, Ending.ABANDONED),))

    def tick(self, game: Jiten, context: Context) -> Step[Jiten]:
        if game.tie and context.now - game.tie.told_at >= FRESH_FOR:
            return tie_break.settle(game, game.tie)
        return Step(game)

    def told(self, game: Jiten, now: int) -> Jiten:
        return replace(
            game,
            round=game.round and replace(game.round, told_at=now),
            tie=game.tie and replace(game.tie, told_at=now),
        )

    def is_whole(self, game: Jiten, seats: tuple[PlayerId, ...]) -> bool:
        scored = sum(game.scores.values()) - game.points_without_card
        cards = len(game.pile) + (game.round is not None) + game.discarded + scored
        return cards == pile.PILE_SIZE and super().is_whole(game, seats)

    def remember(self, notebook: Notebook, step: Step[Jiten]) -> Notebook:
        for news in step.news:
            if isinstance(news, TopicEnded) and news.unplayed_mark:
                notebook = notebook.not_having_seen(news.unplayed_mark)
        round_ = step.state.round
        return notebook.having_seen(mark_of(round_.topic.word)) if round_ else notebook

    def unsend(self, game: Jiten, message_id: str) -> Jiten:
        return erasing.without_message(game, message_id)

    def edit(self, game: Jiten, said: Said, context: Context) -> Step[Jiten]:
        """Whatever the explainer writes in their turn is refereed, whichever message they write it in."""
        game = game if said.was_rewritten else explaining.rewritten(game, said)
        round_ = game.round
        if round_ is None or said.player != round_.explainer or said.typed_at < round_.drawn_at:
            return Step(game)
        return explaining.take_edit(Turn(game, self.topics, context), said)

    def secrets(self, game: Jiten) -> tuple[Secret, ...]:
        if (round_ := game.round) is None:
            return ()
        return (Secret(round_.explainer, game.draws, round_.topic.word, round_.card.guest or ""),)

    def public(self, game: Jiten) -> Jiten:
        # Even a foul would tell: it may be the topic, slipped out.
        return replace(game, round=game.round and replace(game.round, topic=Topic(""), fouls=()))


def _from_guesser(turn: Turn, said: Said) -> Step[Jiten]:
    has_begun = turn.round.had_begun(said.typed_at)
    match said.command:
        case Command.PASS if turn.round.first_clue_at is None:
            return turns.skip(turn, said, Refusal.NO_CLUE_YET)
        case Command.PASS if has_begun:
            return answers.give_up(turn, said.player)
        case BobCommand.FOUL:
            return calls.call(turn, said)
        case None:
            return answers.take_answer(turn, said)
    return Step(turn.game)

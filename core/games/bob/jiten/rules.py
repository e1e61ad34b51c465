"""Bob Jiten at the table: which rule takes which message."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.capabilities import (
    DealsSecrets,
    HasDeadlines,
    HasFeats,
    IsAudited,
    KeepsText,
    RefereesEdits,
    UsesNotebook,
)
from core.game import Context, Rules, Wait
from core.games.bob.clues import Clue, Entry
from core.games.bob.commands import WORDINGS, BobCommand
from core.games.bob.deal import mark_of
from core.games.bob.jiten import answers, calls, explaining, tie_break, turns
from core.games.bob.jiten.cards import JitenView
from core.games.bob.jiten.dealer import PILE_SIZE, Dealer
from core.games.bob.jiten.prefectures import km_to_america
from core.games.bob.jiten.state import Ending, Jiten, Refusal, Round, TopicEnded
from core.games.bob.jiten.turns import Turn
from core.japanese.guesses import Verdict, mentions_word
from core.moves import MINUTE, QUIET_AFTER, SECOND, Command, PlayerId, Said
from core.news import GameNote, Secret, Step, refuse
from core.notebook import Notebook
from core.record import Feat
from core.topics.built_in import Topic

SKIPPABLE_AFTER = 3 * MINUTE
TIME_TO_OVERRULE = MINUTE


class BobJiten(
    Rules[Jiten],
    DealsSecrets[Jiten],
    KeepsText[Jiten],
    RefereesEdits[Jiten],
    HasDeadlines[Jiten],
    UsesNotebook[Jiten],
    HasFeats[Jiten],
    IsAudited[Jiten],
):
    key = "bob_jiten"
    names: tuple[str, ...] = ("ボブジテン", "ボブ辞典")
    view = JitenView()
    min_players = 3
    has_best_friend = True
    wordings = WORDINGS

    def __init__(self, topics: Sequence[Topic]) -> None:
        self.dealer = Dealer(topics)

    def start(self, context: Context) -> Step[Jiten]:
        return turns.draw(self.dealer.new_game(context), self.first_explainer(context), self.dealer, context)

    def first_explainer(self, context: Context) -> PlayerId:
        volunteers = [player for player in context.seats if player == context.best_friend]
        return context.rng.choice(volunteers or context.seats)

    def awaits(self, game: Jiten, player: PlayerId, context: Context) -> list[Wait]:
        if game.round is None:
            return []
        turn, round_ = Turn(game, game.round, self.dealer, context), game.round
        skip = Wait(BobCommand.SKIP, round_.told_at)
        if player not in context.seats:
            return [skip] if _wait_to_skip(turn, context.now) <= 0 else []
        waits = [each for judged in _under_review(turn, player) for each in _verdicts(judged, player)]
        if player != round_.explainer:
            words = [foul.finding.word for foul in round_.fouls if len(foul.finding.word) > 1] or [""]
            waits += [Wait(BobCommand.FOUL, round_.latest_clue_at, subject=word) for word in words[:3]]
        return [*waits, Wait(Command.PASS, round_.drawn_at, replaces_another=game.draws > 1), skip]

    def play(self, game: Jiten, said: Said, context: Context) -> Step[Jiten]:
        if game.tie:
            return (
                refuse(game, Refusal.BREAKING_TIE)
                if said.command
                else tie_break.name_home(game, game.tie, said)
            )
        if game.round is None:
            return Step(game)
        turn = Turn(game, game.round, self.dealer, context)
        if said.command in (BobCommand.AWARD, Command.APPROVE) and said.player in context.seats:
            return _review(turn, said)
        if said.typed_at < turn.round.drawn_at:
            return Step(game)
        if said.command is BobCommand.SKIP:
            return _skip(turn, said, Refusal.TOO_SOON_TO_SKIP)
        if said.player not in context.seats:
            return refuse(game, GameNote.NOT_SEATED) if said.command else Step(game)
        if said.player == turn.round.explainer:
            return _from_explainer(turn, said)
        return _from_guesser(turn, said)

    def takes_as_move(self, game: Jiten, said: Said, context: Context) -> bool:
        if game.tie:
            return said.player in game.tie.players and km_to_america(said.text) is not None
        if game.round is None or said.typed_at < game.round.drawn_at:
            return False
        turn = Turn(game, game.round, self.dealer, context)
        if said.player == game.round.explainer:
            is_verdict = said.command in (BobCommand.AWARD, Command.PASS)
            return not is_verdict and mentions_word(said.text, game.round.topic.spellings) is not None
        verdict = answers.guess_in(turn, said.text).verdict
        if said.player not in context.seats:
            return verdict is Verdict.CORRECT and said.player not in game.round.spent
        if verdict is Verdict.CORRECT or (verdict is Verdict.WRONG and said.command is None):
            return True
        # A command's word may be the very word that slipped out: 「スタート」.
        is_own = said.command in (BobCommand.FOUL, Command.PASS, Command.APPROVE)
        return not is_own and calls.repeated_foul(turn, said, is_right_answer=False) is not None

    def forget(self, game: Jiten, player: PlayerId) -> Jiten:
        """Their cards are discarded."""
        tie = game.tie
        return replace(
            game,
            scores={who: score for who, score in game.scores.items() if who != player},
            discarded=game.discarded + game.scores.get(player, 0),
            round=game.round and _without_player(game.round, player),
            appealable=None,
            tie=tie and replace(tie, answered=_but(tie.answered, player), nearest=_but(tie.nearest, player)),
            winners=_but(game.winners, player),
            introduced=_but(game.introduced, player),
        )

    def join(self, game: Jiten, player: PlayerId, context: Context) -> Jiten:
        return replace(game, scores={player: 0} | game.scores)

    def leave(self, game: Jiten, player: PlayerId, context: Context) -> Step[Jiten]:
        if game.tie:
            return tie_break.withdraw(game, game.tie, player)
        if game.round is None:
            return Step(game)
        next_seat = Turn(game, game.round, self.dealer, context).next_seat
        turn = Turn(game, game.round, self.dealer, context.without(player))
        if player == turn.round.explainer:
            return turns.discard(turn, Ending.ABANDONED, next_seat)
        return turns.close_if_nobody_can_answer(turn)

    def stop(self, game: Jiten) -> Step[Jiten]:
        if game.round is None:
            return tie_break.settle(game, game.tie) if game.tie else Step(game)
        stopped = replace(game, round=None, appealable=None, discarded=game.discarded + 1)
        return Step(stopped, (turns.ending_of(game.round, Ending.ABANDONED),))

    def tick(self, game: Jiten, context: Context) -> Step[Jiten]:
        if game.tie and context.now - game.tie.told_at >= tie_break.TIME_TO_ANSWER:
            return tie_break.settle(game, game.tie)
        return Step(game)

    def told(self, game: Jiten, now: int) -> Jiten:
        return replace(
            game,
            round=game.round and replace(game.round, told_at=now),
            tie=game.tie and replace(game.tie, told_at=now),
        )

    def winners(self, game: Jiten) -> tuple[PlayerId, ...]:
        return game.winners

    def feat(self, game: Jiten, player: PlayerId) -> Feat:
        return Feat(score=game.scores[player])

    def is_whole(self, game: Jiten, seats: tuple[PlayerId, ...]) -> bool:
        scored = sum(game.scores.values()) - game.points_without_card
        cards = len(game.pile) + (game.round is not None) + game.discarded + scored
        return cards == PILE_SIZE and game.scores.keys() >= set(seats)

    def remember(self, notebook: Notebook, step: Step[Jiten]) -> Notebook:
        for news in step.news:
            if isinstance(news, TopicEnded) and news.unplayed_mark:
                notebook = notebook.not_having_seen(news.unplayed_mark)
        round_ = step.state.round
        return notebook.having_seen(mark_of(round_.topic.word)) if round_ else notebook

    def unsend(self, game: Jiten, message_id: str) -> Jiten:
        entries = tuple(
            Entry(e.word, _kept(e.clue, message_id), tuple(s for s in e.slips if _kept(s, message_id)))
            for e in game.entries
        )
        round_, appealable = (r and _without_text(r, message_id) for r in (game.round, game.appealable))
        return replace(game, entries=entries, round=round_, appealable=appealable)

    def edit(self, game: Jiten, said: Said, context: Context) -> Step[Jiten]:
        """Whatever the explainer writes in their turn is refereed, whichever message they write it in."""
        game = game if said.was_rewritten else explaining.rewritten(game, said)
        round_ = game.round
        if round_ is None or said.player != round_.explainer or said.typed_at < round_.drawn_at:
            return Step(game)
        if round_.first_clue_at is None or not explaining.is_clue(round_, said):
            return _from_explainer(Turn(game, round_, self.dealer, context), said)
        round_ = explaining.refereed(round_, said, context)
        return _whistle(Turn(replace(game, round=round_), round_, self.dealer, context))

    def secrets(self, game: Jiten) -> tuple[Secret, ...]:
        round_ = game.round
        return (
            (Secret(round_.explainer, game.draws, round_.topic.word, round_.card.guest or ""),)
            if round_
            else ()
        )

    def public(self, game: Jiten) -> Jiten:
        # Even a foul would tell: it may be the topic, slipped out.
        return replace(game, round=game.round and replace(game.round, topic=Topic(""), fouls=()))


def _from_explainer(turn: Turn, said: Said) -> Step[Jiten]:
    if said.command is Command.PASS:
        return turns.pass_topic(turn)
    if said.command or not explaining.is_clue(turn.round, said):
        return Step(turn.game)
    round_ = explaining.with_clue(turn.round, said, turn.context)
    return _whistle(
        Turn(replace(turn.game, round=round_, appealable=None), round_, turn.dealer, turn.context)
    )


def _whistle(turn: Turn) -> Step[Jiten]:
    round_ = turn.round
    if turn.game.house.whistle and round_.fouls and round_.fouls[0].finding.sure:
        return turns.discard(turn, Ending.WHISTLED, turn.next_seat, round_.fouls[0])
    return Step(turn.game)


def _from_guesser(turn: Turn, said: Said) -> Step[Jiten]:
    first_clue_at = turn.round.first_clue_at
    has_begun = first_clue_at is not None and said.typed_at >= first_clue_at
    match said.command:
        case Command.PASS if first_clue_at is None:
            return _skip(turn, said, Refusal.NO_CLUE_YET)
        case Command.PASS if has_begun:
            return answers.give_up(turn, said.player)
        case BobCommand.FOUL if has_begun:
            return calls.call(turn, said)
        case BobCommand.FOUL if _was_left(turn):
            return calls.leave_to_explainer(turn, said.player)
        case None:
            return answers.take_answer(turn, said)
    return Step(turn.game)


def _was_left(turn: Turn) -> bool:
    """So long that its clues may have been given at a quiet table, which keeps nothing."""
    return turn.context.now - turn.round.drawn_at >= QUIET_AFTER


def _wait_to_skip(turn: Turn, now: int) -> int:
    return turn.round.told_at + SKIPPABLE_AFTER - now


def _skip(turn: Turn, said: Said, if_too_soon: Refusal) -> Step[Jiten]:
    if (wait := _wait_to_skip(turn, turn.context.now)) > 0:
        return refuse(turn.game, if_too_soon, detail=str(-(-wait // SECOND)))
    if _wait_to_skip(turn, said.typed_at) > 0:
        return Step(turn.game)
    return turns.discard(turn, Ending.SKIPPED, turn.next_seat)


def _under_review(turn: Turn, player: PlayerId) -> list[Turn]:
    """The last wrong answer closes a topic at once, before its explainer can accept a typo or concede."""
    closed = turn.game.appealable
    is_recent = turn.context.now - turn.round.drawn_at <= TIME_TO_OVERRULE
    return (
        [turns.reopened(turn, closed), turn]
        if closed and is_recent and player == closed.explainer
        else [turn]
    )


def _verdicts(turn: Turn, player: PlayerId) -> list[Wait]:
    """A passing OK must not give away a clean clue, so conceding one takes 認める itself."""
    round_ = turn.round
    open_calls = calls.open_to(turn, player, turn.context.now)
    waits = [Wait(Command.APPROVE, call.at, is_strict=call.foul is None) for call in open_calls]
    # A quiet table stores no clue or answer, so an old topic may have had both.
    has_begun = (
        round_.answers or round_.first_clue_at is not None or _wait_to_skip(turn, turn.context.now) <= 0
    )
    if player == round_.explainer and has_begun:
        asked_at = round_.asked_who_at
        is_plain = round_.answers and not round_.latest_is_unclear
        since = round_.answers[-1].at if is_plain else asked_at
        waits.append(Wait(BobCommand.AWARD, since, asks_who=asked_at is not None))
    return waits


def _review(turn: Turn, said: Said) -> Step[Jiten]:
    """正解 or 認める, for the topic that has just closed if it is open to that, or else for this one."""
    for judged in _under_review(turn, said.player):
        if said.typed_at < judged.round.drawn_at:
            return Step(turn.game)
        if any(wait.command is said.command for wait in _verdicts(judged, said.player)):
            step = (answers.award if said.command is BobCommand.AWARD else calls.approve)(judged, said)
            if judged is turn or step.state.draws > turn.game.draws or step.state.round is None:
                return step
            # The closed topic stays closed, though it may now be asking whose answer was meant.
            return Step(replace(turn.game, appealable=step.state.round), step.news)
    if said.command is Command.APPROVE:
        return refuse(turn.game, Refusal.NO_CALL_TO_APPROVE)
    is_explainer = said.player == turn.round.explainer
    return refuse(turn.game, Refusal.NO_SUCH_ANSWER if is_explainer else Refusal.EXPLAINER_ONLY)


def _but(players: tuple[str, ...], player: PlayerId) -> tuple[str, ...]:
    return tuple(who for who in players if who != player)


def _without_player(round_: Round, player: PlayerId) -> Round:
    return replace(
        round_,
        answers=tuple(answer for answer in round_.answers if answer.player != player),
        calls=tuple(call for call in round_.calls if call.player != player),
        spent=_but(round_.spent, player),
        reminded=_but(round_.reminded, player),
        silenced=_but(round_.silenced, player),
    )


def _kept(clue: Clue | None, unsent_id: str) -> Clue | None:
    return clue if clue and clue.message_id != unsent_id else None


def _without_text(round_: Round, message_id: str) -> Round:
    return replace(
        round_,
        latest_clue=_kept(round_.latest_clue, message_id),
        fouls=tuple(calls.without_text(foul, message_id) for foul in round_.fouls),
        calls=tuple(replace(c, foul=c.foul and calls.without_text(c.foul, message_id)) for c in round_.calls),
    )

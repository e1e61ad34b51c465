"""Bob Jiten at the table: which rule hears which message."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.bob_jiten import answers, calls, clues, tie_break, turns
from core.bob_jiten.pile import PILE_SIZE, mark_of
from core.bob_jiten.state import Clue, Ending, Entry, Jiten, Refusal, Round
from core.bob_jiten.topics import Topic
from core.bob_jiten.turns import Dealer, Turn
from core.game import Context, GameNote, Rules, Secret, Step, refuse, refuse_if_asked
from core.moves import MINUTE, SECOND, Command, PlayerId, Said
from core.notebook import Notebook

SKIPPABLE_AFTER = 3 * MINUTE
TIME_TO_OVERRULE = MINUTE


class BobJiten(Rules[Jiten]):
    key = "bob_jiten"
    names = ("ボブジテン", "ボブ辞典")
    min_players = 3
    has_best_friend = True

    def __init__(self, topics: Sequence[Topic]) -> None:
        self.dealer = Dealer(topics)

    def start(self, context: Context) -> Step[Jiten]:
        game = self.dealer.new_game(context)
        volunteers = [player for player in context.seats if player == context.best_friend]
        return turns.draw(game, context.rng.choice(volunteers or context.seats), self.dealer, context)

    def hear(self, game: Jiten, said: Said, context: Context) -> Step[Jiten]:
        if game.tie:
            if said.command and said.is_explicit:
                return refuse(game, Refusal.BREAKING_TIE)
            return tie_break.hear(game, game.tie, said)
        if game.round is None:
            return Step(game)
        turn = Turn(game, game.round, self.dealer, context)
        if overruled := _overrule(turn, said):
            return overruled
        if said.typed_at < turn.round.drawn_at:
            return Step(game)
        if said.command is Command.SKIP:
            return _skip(turn, said)
        if said.player not in context.seats:
            return refuse_if_asked(game, said, GameNote.NOT_SEATED)
        if said.player == turn.round.explainer:
            return _hear_explainer(turn, said)
        return _hear_guesser(turn, said)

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

    def players_needed(self, game: Jiten) -> int:
        return 1 if game.tie else self.min_players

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

    def is_whole(self, game: Jiten, seats: tuple[PlayerId, ...]) -> bool:
        scored = sum(game.scores.values()) - game.points_without_card
        cards = len(game.pile) + (game.round is not None) + game.discarded + scored
        return cards == PILE_SIZE and game.scores.keys() >= set(seats)

    def remember(self, notebook: Notebook, step: Step[Jiten]) -> Notebook:
        round_ = step.state.round
        return notebook.having_seen(mark_of(round_.topic.word)) if round_ else notebook

    def unsend(self, game: Jiten, message_id: str) -> Step[Jiten]:
        entries = tuple(
            Entry(e.word, _kept(e.clue, message_id), tuple(s for s in e.slips if _kept(s, message_id)))
            for e in game.entries
        )
        round_, appealable = (r and _without_text(r, message_id) for r in (game.round, game.appealable))
        return Step(replace(game, entries=entries, round=round_, appealable=appealable))

    def secret(self, game: Jiten) -> Secret | None:
        round_ = game.round
        if round_ is None:
            return None
        return Secret(round_.explainer, game.draws, round_.topic.word, round_.card.guest or "")

    def public(self, game: Jiten) -> Jiten:
        # Even a foul would tell: it may be the topic, slipped out.
        return replace(game, round=game.round and replace(game.round, topic=Topic(""), fouls=()))


def _hear_explainer(turn: Turn, said: Said) -> Step[Jiten]:
    has_begun = turn.round.first_clue_at is not None
    match said.command:
        case Command.PASS:
            return turns.pass_topic(turn)
        case Command.AWARD if has_begun:
            return answers.award(turn, said)
        case Command.APPROVE if turn.round.calls or said.is_explicit:
            approved = calls.approve(turn, said)
            if approved.news:
                return approved
    if not clues.is_clue(turn.round, said):
        return _not_for_this_game(turn.game, said)
    return Step(replace(turn.game, round=clues.with_clue(turn.round, said, turn.context), appealable=None))


def _hear_guesser(turn: Turn, said: Said) -> Step[Jiten]:
    if said.command is Command.PASS:
        return answers.give_up(turn, said.player)
    if turn.round.first_clue_at is None or said.typed_at < turn.round.first_clue_at:
        return _not_for_this_game(turn.game, said)
    match said.command:
        case None:
            return answers.hear_guesser(turn, said)
        case Command.FOUL:
            return calls.call(turn, said.player)
        case Command.APPROVE:
            return calls.approve(turn, said)
        case Command.AWARD:
            return refuse_if_asked(turn.game, said, Refusal.EXPLAINER_ONLY)
    # A command's word may be the very word that slipped out: 「スタート」.
    if foul := calls.repeated_foul(turn, said.text, is_right_answer=False):
        return calls.call(turn, said.player, foul)
    return _not_for_this_game(turn.game, said)


def _not_for_this_game(game: Jiten, said: Said) -> Step[Jiten]:
    if said.command in (Command.FOUL, Command.AWARD, Command.APPROVE):
        return Step(game)
    return refuse_if_asked(game, said, GameNote.OTHER_GAME)


def _skip(turn: Turn, said: Said) -> Step[Jiten]:
    wait = turn.round.told_at + SKIPPABLE_AFTER - turn.context.now
    if wait <= 0:
        return turns.discard(turn, Ending.SKIPPED, turn.next_seat)
    if said.player not in turn.context.seats and not said.is_explicit:
        return Step(turn.game)
    return refuse(turn.game, Refusal.TOO_SOON_TO_SKIP, detail=str(-(-wait // SECOND)))


def _overrule(turn: Turn, said: Said) -> Step[Jiten] | None:
    """The last wrong answer closes a topic at once, before its explainer can accept a typo or concede."""
    closed = turn.game.appealable
    if closed is None or said.player != closed.explainer or said.player not in turn.context.seats:
        return None
    if turn.context.now - turn.round.drawn_at > TIME_TO_OVERRULE:
        return None
    again = turns.reopened(turn, closed)
    if said.command is Command.AWARD:
        step = answers.award(again, said)
    elif said.command is Command.APPROVE and not said.is_alias:
        step = calls.approve(again, said)
    else:
        return None
    return step if step.state is not again.game else None


def _kept(clue: Clue | None, unsent_id: str) -> Clue | None:
    return clue if clue and clue.message_id != unsent_id else None


def _without_text(round_: Round, message_id: str) -> Round:
    return replace(
        round_,
        latest_clue=_kept(round_.latest_clue, message_id),
        fouls=tuple(calls.without_text(foul, message_id) for foul in round_.fouls),
        calls=tuple(replace(c, foul=c.foul and calls.without_text(c.foul, message_id)) for c in round_.calls),
    )

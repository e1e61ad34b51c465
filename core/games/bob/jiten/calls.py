"""The bot is the referee, the players are the whistle."""

from msgspec.structs import replace

from core.japanese.findings import Reason
from core.japanese.guesses import judge_guess, repeats_word, spelling_key
from core.moves import MINUTE, TIME_TO_SEE, PlayerId, Said
from core.news import Step, refuse
from core.notebook import fingerprint

from . import turns
from .state import Call, CallPutToTable, CallRejected, Foul, Jiten, Refusal
from .turns import Turn

TIME_TO_APPROVE = MINUTE


def repeated_foul(turn: Turn, said: Said, *, is_right_answer: bool) -> Foul | None:
    """The foul that a guesser points out by repeating it. The topic, once it has slipped, is one."""
    for foul in _made_before(said, turn):
        finding = foul.finding
        if is_right_answer:
            if finding.reason is Reason.TOPIC:
                return foul
        elif finding.reason is not Reason.PICTURE:
            words = {finding.word, finding.source} - {""}
            if any(repeats_word(said.text, word) for word in words):
                return foul
            if foul.unsent_mark and foul.unsent_mark == mark_of_word(judge_guess(said.text, ()).word):
                return foul
    return None


def call(turn: Turn, said: Said, foul: Foul | None = None) -> Step[Jiten]:
    """Without a foul named, the call is on the gravest in this topic's clues."""
    caller = said.player
    if caller in turn.round.silenced:
        return refuse(turn.game, Refusal.NO_MORE_CALLS)
    foul = foul or next(iter(_made_before(said, turn)), None)
    if not (foul or turn.round.had_begun(said.typed_at)):
        return refuse(turn.game, Refusal.NOT_BEGUN)
    if foul and foul.finding.sure:
        return turns.fouled(turn, caller, foul)

    now = turn.context.now
    waiting = _open_calls(turn, now)
    if first := next((other for other in waiting if foul and other.foul == foul), None):
        # Calling it too, having seen the question, is to agree.
        agrees = first.player != caller and now - first.at >= TIME_TO_SEE
        return turns.fouled(turn, first.player, foul) if agrees else Step(turn.game)
    turn = turn.having(calls=(*waiting, Call(caller, turn.context.shown_at, foul)))
    if foul:
        return Step(turn.game, (CallPutToTable(caller, foul.finding),))
    if caller in turn.round.spent:
        silenced = turn.having(silenced=(*turn.round.silenced, caller))
        return Step(silenced.game, (CallRejected(caller, lost_answer=False),))
    turn = turn.having(spent=(*turn.round.spent, caller))
    return turns.close_if_nobody_can_answer(turn).after(CallRejected(caller, lost_answer=True))


def open_to(turn: Turn, player: PlayerId, now: int) -> list[Call]:
    """The explainer may concede any call; a second guesser may only back a doubtful one."""
    is_explainer = player == turn.round.explainer
    made = (each for each in _open_calls(turn, now) if each.at <= now)
    return [each for each in made if (each.player != player if each.foul else is_explainer)]


def approve(turn: Turn, said: Said) -> Step[Jiten]:
    """The call of the player whom it names, or else the first that is open."""
    if waiting := [
        each for each in open_to(turn, said.player, said.typed_at) if said.about in ("", each.player)
    ]:
        return turns.fouled(turn, waiting[0].player, waiting[0].foul)
    return refuse(turn.game, Refusal.NO_CALL_TO_APPROVE)


def without_text(foul: Foul, message_id: str) -> Foul:
    if foul.message_id != message_id or not foul.finding.word:
        return foul
    blank = replace(foul.finding, word="", source="")
    return replace(foul, finding=blank, unsent_mark=mark_of_word(foul.finding.word))


def _made_before(said: Said, turn: Turn) -> list[Foul]:
    return [foul for foul in turn.round.fouls if foul.at <= said.typed_at]


def mark_of_word(word: str) -> str:
    return fingerprint(spelling_key(word))


def _open_calls(turn: Turn, now: int) -> list[Call]:
    return [c for c in turn.round.calls if now - c.at <= TIME_TO_APPROVE and c.player in turn.context.seats]

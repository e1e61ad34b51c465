"""The bot is the referee, the players are the whistle."""

from msgspec.structs import replace

from core.bob_jiten import turns
from core.bob_jiten.state import Call, CallPutToTable, CallRejected, Foul, Jiten, Refusal
from core.bob_jiten.turns import Turn
from core.game import Step, refuse_if_asked
from core.japanese.findings import Reason
from core.japanese.guesses import judge_guess, repeats_word, spelling_key
from core.japanese.kana import fold
from core.moves import MINUTE, PlayerId, Said
from core.notebook import fingerprint

TIME_TO_APPROVE = MINUTE


def repeated_foul(turn: Turn, text: str, *, is_right_answer: bool) -> Foul | None:
    """The foul that a guesser points out by repeating it. The topic, once it has slipped, is one."""
    for foul in turn.round.fouls:
        finding = foul.finding
        if is_right_answer:
            if finding.reason is Reason.TOPIC:
                return foul
        elif finding.reason is not Reason.PICTURE:
            words = {finding.word, finding.source} - {""}
            if any(repeats_word(text, word) for word in words):
                return foul
            if foul.unsent_mark and foul.unsent_mark == _mark(judge_guess(text, ()).word):
                return foul
    return None


def call(turn: Turn, caller: PlayerId, foul: Foul | None = None) -> Step[Jiten]:
    """Without a foul named, the call is on the gravest in this topic's clues."""
    if caller in turn.round.silenced:
        return Step(turn.game)
    foul = foul or next(iter(turn.round.fouls), None)
    if foul and foul.finding.sure:
        return turns.fouled(turn, caller, foul)

    now = turn.context.now
    waiting = _open_calls(turn, now)
    if foul and any(other.foul == foul for other in waiting):
        return Step(turn.game)
    turn = turn.having(calls=(*waiting, Call(caller, now, foul)))
    if foul:
        return Step(turn.game, (CallPutToTable(caller, foul.finding),))
    if caller in turn.round.spent:
        silenced = turn.having(silenced=(*turn.round.silenced, caller))
        return Step(silenced.game, (CallRejected(caller, lost_answer=False),))
    turn = turn.having(spent=(*turn.round.spent, caller))
    return turns.close_if_nobody_can_answer(turn).after(CallRejected(caller, lost_answer=True))


def approve(turn: Turn, said: Said) -> Step[Jiten]:
    """The explainer may concede any call; a second guesser may only back a doubtful one."""
    # About a foul, セーフ says the opposite. And a passing OK must not give away a clean clue.
    if "せーふ" in fold(said.text):
        return Step(turn.game)
    is_explainer = said.player == turn.round.explainer
    for waiting in _open_calls(turn, said.typed_at):
        upholds = waiting.player != said.player if waiting.foul else is_explainer and not said.is_alias
        if upholds and waiting.at <= said.typed_at:
            return turns.fouled(turn, waiting.player, waiting.foul)
    return refuse_if_asked(turn.game, said, Refusal.NO_CALL_TO_APPROVE)


def without_text(foul: Foul, message_id: str) -> Foul:
    if foul.message_id != message_id or not foul.finding.word:
        return foul
    return Foul(replace(foul.finding, word="", source=""), message_id, _mark(foul.finding.word))


def _mark(word: str) -> str:
    return fingerprint(spelling_key(word))


def _open_calls(turn: Turn, now: int) -> list[Call]:
    return [c for c in turn.round.calls if now - c.at <= TIME_TO_APPROVE and c.player in turn.context.seats]

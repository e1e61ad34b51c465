"""The explainer's messages. The referee notes each foul in silence, for a guesser to call."""

from msgspec.structs import replace

from core.game import Context
from core.japanese.clues.reactions import is_reaction
from core.japanese.clues.remarks import is_remark, may_be_remark
from core.japanese.findings import Finding, Reason
from core.japanese.guesses import Verdict, judge_guess, mentions_word
from core.moves import DOUBLE_TAP, FRESH_FOR, TIME_TO_SEE, Command, Said
from core.news import Step, refuse

from ..commands import BobCommand
from ..fouls import FOULS_KEPT, findings_in, harmless_words
from ..state import Clue
from . import turns
from .calls import mark_of_word
from .state import Ending, Foul, Jiten, Refusal, Round
from .turns import Turn

CLUE_KEPT = 36
CLUES_KEPT = 3
TIME_TO_FETCH_TOPIC = 2 * DOUBLE_TAP
WORD_KEPT = 24


def take_message(turn: Turn, said: Said) -> Step[Jiten]:
    if said.command is Command.PASS:
        return turns.pass_topic(turn)
    if said.command is BobCommand.FOUL:
        return refuse(turn.game, Refusal.GUESSERS_ONLY)
    if said.command or not _is_clue(turn.round, said):
        return Step(turn.game)
    step = _referee(turn.having(latest_is_unclear=True), said)
    if step.news or turn.round.first_clue_at is not None or is_remark(said.text):
        return step
    return Step(replace(turn, game=step.state).having(first_clue_at=said.typed_at).game)


def take_edit(turn: Turn, said: Said) -> Step[Jiten]:
    if turn.round.first_clue_at is not None and _is_clue(turn.round, said):
        return _referee(turn, said)
    return take_message(turn, said)


def rewritten(game: Jiten, edit: Said) -> Jiten:
    """With the message's new text in a past topic's entry. In this topic it is refereed as a new clue is.

    A foul that it removes has been seen.
    """

    def current(clue: Clue | None) -> Clue | None:
        is_edited = clue and clue.message_id == edit.message_id
        return Clue(_shortened(edit.text), edit.message_id) if is_edited else clue

    fullest = game.round and game.round.latest_clue
    round_ = game.round and replace(
        game.round,
        latest_clue=None if fullest and fullest.message_id == edit.message_id else fullest,
        clues=tuple(clue for clue in game.round.clues if clue.message_id != edit.message_id),
    )
    entries = tuple(replace(entry, clue=current(entry.clue)) for entry in game.entries)
    after = replace(game, round=round_, entries=entries)
    return game if after == game else after


def _is_clue(round_: Round, said: Said) -> bool:
    if not said.text:
        return said.has_picture
    if mentions_word(said.text, round_.topic.spellings) is not None:
        return True
    return not is_reaction(said.text) and not _is_late_guess(round_, said)


def _is_late_guess(round_: Round, said: Said) -> bool:
    if round_.first_clue_at is not None or not round_.previous_spellings:
        return False
    verdict = judge_guess(said.text, round_.previous_spellings).verdict
    is_too_soon = said.typed_at - round_.drawn_at < TIME_TO_SEE
    return verdict is Verdict.CORRECT or (verdict is Verdict.WRONG and is_too_soon)


def _is_surely_a_clue(turn: Turn, said: Said) -> bool:
    """Not chat at a quiet table, banter, or small talk from someone who has yet to read their topic."""
    round_, is_relaxed = turn.round, turn.game.house.relaxed
    has_explained = round_.latest_clue is not None
    has_moved_on = has_explained and said.typed_at - (round_.latest_clue_at or 0) > FRESH_FOR
    # A group that plays all day lives its day in the same chat.
    if not said.is_certain or (is_relaxed and has_moved_on):
        return False
    is_early = round_.first_clue_at is None and said.typed_at - round_.drawn_at < TIME_TO_FETCH_TOPIC
    return not (may_be_remark if is_early or has_moved_on else is_remark)(said.text)


def _referee(turn: Turn, said: Said) -> Step[Jiten]:
    round_, findings = turn.round, _findings(turn.round, said, turn.context)
    gives_it_away = any(finding.reason is Reason.TOPIC for finding in findings)
    is_sure = _is_surely_a_clue(turn, said) or (gives_it_away and said.is_certain)
    # Text that a later edit has replaced was seen, and so may hold a foul, but it is not kept.
    clue = Clue("" if said.was_rewritten else _shortened(said.text), said.message_id)
    is_first_description = round_.latest_clue is None and not (findings or may_be_remark(said.text))
    may_define = (is_sure or is_first_description) and not gives_it_away
    is_shown_again = clue.text and not gives_it_away and not is_remark(said.text)
    clues = (*round_.clues, clue)[-CLUES_KEPT:] if is_shown_again else round_.clues

    # What was said in passing is a sure foul only while it is among the latest. Then the table decides.
    dropped = {each.message_id for each in round_.clues} - {each.message_id for each in clues}
    standing = (
        replace(foul, finding=replace(foul.finding, sure=False))
        if foul.in_passing and foul.message_id in dropped
        else foul
        for foul in round_.fouls
    )
    fouls = {foul.unsent_mark or foul.finding.word: foul for foul in standing}
    for finding in findings:
        kept = replace(finding, word=finding.word[:WORD_KEPT], source=finding.source[:WORD_KEPT])
        new = Foul(kept, said.message_id, at=said.typed_at, in_passing=not is_sure)
        fouls[kept.word] = min(fouls.get(kept.word, new), new, key=lambda foul: (*_mildness(foul), foul.at))
    gravest = sorted(fouls.values(), key=_mildness)
    heard_at = max(said.typed_at, round_.latest_clue_at or 0)
    # A line that was said at a quiet table gives way to any other.
    rival = None if round_.latest_clue_at is None else round_.latest_clue
    turn = turn.having(
        fouls=tuple(gravest[:FOULS_KEPT]),
        clues=clues,
        latest_clue=_fuller(rival, clue) if may_define and clue.text else round_.latest_clue,
        latest_clue_at=heard_at if said.is_certain else round_.latest_clue_at,
    )
    blatant = next((foul for foul in gravest if foul.finding.sure and not foul.in_passing), None)
    if turn.game.house.whistle and blatant:
        return turns.discard(turn, Ending.WHISTLED, turn.next_seat, blatant)
    return Step(turn.game)


def _mildness(foul: Foul) -> tuple[bool, ...]:
    return foul.finding.reason is not Reason.TOPIC, not foul.finding.sure, foul.in_passing


def _findings(round_: Round, said: Said, context: Context) -> list[Finding]:
    harmless = harmless_words(round_.previous_spellings, context)
    findings = [
        each
        for each in findings_in(said.text, round_.topic.spellings, harmless, round_.card.guest)
        if each.reason is Reason.TOPIC
        or round_.first_clue_at is not None
        or mark_of_word(each.word) not in round_.previous_marks
    ]
    return [*findings, *([Finding("", Reason.PICTURE, sure=False)] if said.has_picture else [])]


def _fuller(kept: Clue | None, new: Clue) -> Clue:
    """The one to show in the recap. A shorter line after a clue is mostly banter: 使ってないし."""
    return new if kept is None or len(new.text) >= len(kept.text) else kept


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= CLUE_KEPT else text[: CLUE_KEPT - 1] + "…"

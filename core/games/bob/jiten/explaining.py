"""The explainer's messages. The referee notes each foul in silence, for a guesser to call."""

from msgspec.structs import replace

from core.game import Context
from core.japanese.clues.reactions import is_reaction
from core.japanese.findings import Finding, Reason
from core.japanese.guesses import Verdict, judge_guess, mentions_word
from core.moves import TIME_TO_SEE, Command, Said
from core.news import Step

from ..fouls import FOULS_KEPT, findings_in, harmless_words
from ..state import Clue
from . import turns
from .state import Ending, Foul, Jiten, Round
from .turns import Turn

CLUE_KEPT = 36
WORD_KEPT = 24


def take_message(turn: Turn, said: Said) -> Step[Jiten]:
    if said.command is Command.PASS:
        return turns.pass_topic(turn)
    if said.command or not _is_clue(turn.round, said):
        return Step(turn.game)
    if turn.round.first_clue_at is None:
        turn = turn.having(first_clue_at=said.typed_at)
    turn = replace(turn, game=replace(turn.game, appealable=None))
    return _referee(turn.having(latest_is_unclear=True), said)


def take_edit(turn: Turn, said: Said) -> Step[Jiten]:
    if turn.round.first_clue_at is not None and _is_clue(turn.round, said):
        return _referee(turn, said)
    return take_message(turn, said)


def rewritten(game: Jiten, edit: Said) -> Jiten:
    """With the message's new text wherever its old one is kept. A foul that it removes has been seen."""

    def current(clue: Clue | None) -> Clue | None:
        is_edited = clue and clue.message_id == edit.message_id
        return Clue(_shortened(edit.text), edit.message_id) if is_edited else clue

    round_ = game.round and replace(game.round, latest_clue=current(game.round.latest_clue))
    closed = game.appealable and replace(game.appealable, latest_clue=current(game.appealable.latest_clue))
    entries = tuple(replace(entry, clue=current(entry.clue)) for entry in game.entries)
    after = replace(game, round=round_, appealable=closed, entries=entries)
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


def _referee(turn: Turn, said: Said) -> Step[Jiten]:
    """Text that a later edit has replaced was seen, and so may hold a foul, but it is not kept."""
    round_ = turn.round
    fouls = {foul.unsent_mark or foul.finding.word: foul for foul in round_.fouls}
    for finding in _findings(round_, said, turn.context):
        kept = replace(finding, word=finding.word[:WORD_KEPT], source=finding.source[:WORD_KEPT])
        known = fouls.get(kept.word)
        if known is None or (kept.sure, -said.typed_at) > (known.finding.sure, -known.at):
            fouls[kept.word] = Foul(kept, said.message_id, at=said.typed_at)
    gravest = sorted(fouls.values(), key=lambda f: (f.finding.reason is not Reason.TOPIC, not f.finding.sure))
    clue = Clue("" if said.was_rewritten else _shortened(said.text), said.message_id)
    turn = turn.having(
        fouls=tuple(gravest[:FOULS_KEPT]),
        latest_clue=_fuller(round_.latest_clue, clue),
        latest_clue_at=max(said.typed_at, round_.latest_clue_at or 0),
    )
    if turn.game.house.whistle and gravest and gravest[0].finding.sure:
        return turns.discard(turn, Ending.WHISTLED, turn.next_seat, gravest[0])
    return Step(turn.game)


def _findings(round_: Round, said: Said, context: Context) -> list[Finding]:
    harmless = harmless_words(round_.previous_spellings, context)
    findings = findings_in(said.text, round_.topic.spellings, harmless, round_.card.guest)
    return [*findings, *([Finding("", Reason.PICTURE, sure=False)] if said.has_picture else [])]


def _fuller(kept: Clue | None, new: Clue) -> Clue | None:
    """The one to show in the recap. A shorter line after a clue is mostly banter: 使ってないし."""
    return new if new.text and (kept is None or len(new.text) >= len(kept.text)) else kept


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= CLUE_KEPT else text[: CLUE_KEPT - 1] + "…"

"""When the bot speaks: never to talk at a quiet table, and always to someone who is waiting for an answer."""

from msgspec.structs import replace

from core.capabilities import ExplainsSilence
from core.hearing import timing
from core.hearing.hear import Heard
from core.moves import DOUBLE_TAP, FOLLOW_UPS_FOR, Said
from core.news import Happening, Info, News, Notice, Step, refuse
from core.notebook import fingerprint
from core.table.news import Page, Recapped, Requested, TableNote
from core.table.state import Moment, Phase, Table


def answered(
    heard: Heard, before: Table | None, step: Step[Table | None], moment: Moment
) -> Step[Table | None]:
    """What is left of a message's step at this table, with a reply if it is owed one."""
    said, hushed = heard.said, None
    if said and before and not (heard.is_addressed or before.is_awake(moment.now)):
        step, hushed = _at_a_quiet_table(said, before, step)
    if said and before and _would_cost_twice(said, before, step.news):
        return Step(before)
    if said and (said.command or said.sounds_like) and step.state and step.state is not before:
        step = Step(timing.remember_tap(step.state, said, moment.now), step.news)
    if step.news:
        return step
    if heard.is_stale or heard.is_unknown_command:
        return refuse(step.state, TableNote.STALE if heard.is_stale else TableNote.UNKNOWN_COMMAND)
    if said and step.state and (reason := _why_not(said, step.state, moment)):
        return _the_second_time(heard, said, step.state, hushed or Step(step.state, (reason,)), reason)
    if said and before and step.state is before and _is_an_idle_command(said, before):
        return Step(before, (Recapped(),))
    was_taken = said is not None and (said.command is not None or step.state is not before)
    return _shrug(step.state, moment) if heard.is_addressed and (moment.is_private or not was_taken) else step


def succeeds(news: tuple[News, ...]) -> bool:
    return not _is_setback(news) and any(isinstance(each, Happening | Info) for each in news)


def _is_an_idle_command(said: Said, table: Table) -> bool:
    """Typed to the bot with nothing to do, as /開始 is in a game, and not for having just lost a race."""
    is_typed = said.is_explicit and not said.subject
    return bool(said.command) and is_typed and said.typed_at - table.moved_at >= DOUBLE_TAP


def _would_cost_twice(said: Said, table: Table, news: tuple[News, ...]) -> bool:
    """A late slip that its sender has played on from, most likely by typing it again."""
    return said.command is None and _is_setback(news) and timing.has_played_on(said, table)


def _is_setback(news: tuple[News, ...]) -> bool:
    return any(isinstance(each, Happening) and each.is_setback for each in news)


def _at_a_quiet_table(
    said: Said, table: Table, step: Step[Table | None]
) -> tuple[Step[Table | None], Step[Table | None] | None]:
    """What takes effect, and what would have been said had the table been awake."""
    if said.command:
        # A group that has chosen to play all day would rather be asked.
        is_meant = (
            said.is_certain
            or step.state is table
            or (table.plays_all_day and any(isinstance(each, Requested) for each in step.news))
        )
        return step if is_meant and succeeds(step.news) else Step(table), None
    if not step.news:
        # A clue is noted, as is a change of subject, and neither wakes anything.
        after = step.state or table
        is_noted = after.game is not table.game or after.request is not table.request
        return Step(replace(table, game=after.game, request=after.request) if is_noted else table), None
    return (step, None) if table.plays_all_day or succeeds(step.news) else (Step(table), step)


def _why_not(said: Said, table: Table, moment: Moment) -> Notice | None:
    rules = moment.games[table.kind]
    if table.is_running and said.command is None and isinstance(rules, ExplainsSilence):
        return rules.why_not(table.game, said, moment.context(table))
    return None


def _the_second_time(
    heard: Heard, said: Said, table: Table, answer: Step[Table | None], reason: Notice
) -> Step[Table | None]:
    """Silence must not look like a crash, and someone who sends a word again is wondering."""
    mark = fingerprint(reason.reading, size=3)
    first, first_at = table.ignored.get(said.player, ("", 0))
    if heard.is_addressed or (first == mark and said.typed_at - first_at <= FOLLOW_UPS_FOR):
        return answer
    return Step(replace(table, ignored=table.ignored | {said.player: (mark, said.typed_at)}))


def _shrug(table: Table | None, moment: Moment) -> Step[Table | None]:
    if table is None or table.phase(moment.now) is Phase.DESERTED:
        return refuse(table, Page.MENU)
    return refuse(table, TableNote.REMATCH_FIRST if table.is_over else TableNote.CARRY_ON)

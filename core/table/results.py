"""What a finished game owes to its players' records, and 戦績, which shows them."""

from msgspec.structs import replace

from core.game import Info, Step, refuse
from core.moves import SECOND, PlayerId, Said, day_of
from core.notebook import fingerprint
from core.phrasing.spelling import spelt
from core.records.record import Owed, Record, Result
from core.table import beside
from core.table.state import Chat, Games, Moment, Table, TableNote

START, STOP = "はじめる", "やめる"
_WISHES = dict.fromkeys(
    map(spelt, (START, "開始", "はじめ", "スタート", "つける", "オン")), TableNote.RECORD_STARTED
)
_WISHES |= dict.fromkeys(
    map(spelt, (STOP, "止める", "削除", "消す", "けす", "オフ")), TableNote.RECORD_STOPPED
)


class RecordShown(Info, frozen=True):
    record: Record | None = None
    day: int = 0
    # In a group, those with a record who have played there today, best first, by name.
    ranking: tuple[tuple[str, Record], ...] = ()


def owed(before: Chat, after: Chat, games: Games) -> list[Owed]:
    """Results are facts: they fall due when a game ends, and are withdrawn only if it is taken back."""
    results = []
    for old, new in ((before.table, after.table), (before.today, after.today)):
        if new is None:
            continue
        was_over = old is not None and old.opened_at == new.opened_at and old.is_over
        # Whoever has left since the end still has a place among its people.
        players = new.people if was_over and new.is_running else ()
        for player in new.seats if not was_over and _is_finished(new, games) else players:
            results.append(Owed(player, after.clock, _result(new, player, after.clock, games)))
    return results


def after_a_result(before: Chat, step: Step[Chat], moment: Moment) -> Step[Chat]:
    """Its players have played here today. The chat's first result is also the one time to offer a record."""
    chat = step.state
    pairs = ((before.table, chat.table), (before.today, chat.today))
    ended = next(
        (new for old, new in pairs if _is_finished(new, moment.games) and not (old and old.is_over)), None
    )
    if ended is None or not step.news:
        return step
    if not moment.is_private:
        chat = beside.with_players(chat, ended, moment)
    if chat.notebook.has_offered_record:
        return Step(chat, step.news)
    chat = replace(chat, notebook=replace(chat.notebook, has_offered_record=True))
    return Step(chat, (*step.news, Info(TableNote.RECORD_OFFERED)))


def answer(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    """Starting and stopping are done by whoever stores records, on seeing this news."""
    if said.argument:
        wish = None if "?" in said.argument else _WISHES.get(spelt(said.argument))
        if wish is None:
            return refuse(chat, TableNote.RECORD_WHAT)
        knows = replace(chat, notebook=replace(chat.notebook, has_offered_record=True))
        return Step(knows if wish is TableNote.RECORD_STARTED else chat, (Info(wish),))
    day = day_of(moment.now)
    # Only its seats, since a table keeps the name of someone who has left the group.
    today = (beside.with_players(chat, chat.table, moment) if chat.table else chat).today
    here = today.names if today and not moment.is_private else {}
    records = [(name, record) for who, name in here.items() if (record := moment.record_of(who))]
    records.sort(key=lambda each: (-each[1].totals.wins, -each[1].run_on(day)))
    shown = RecordShown(
        TableNote.RECORD, record=moment.record_of(said.player), day=day, ranking=tuple(records)
    )
    return Step(chat, (shown,))


def _is_finished(table: Table | None, games: Games) -> bool:
    return table is not None and table.game is not None and games[table.kind].is_finished(table.game)


def _result(table: Table, player: PlayerId, now: int, games: Games) -> Result:
    rules = games[table.kind]
    identity = fingerprint(f"{player} {table.opened_at}")
    revision = (now - table.opened_at) // SECOND
    if not _is_finished(table, games):
        return Result(identity, revision, table.kind)
    won = player in rules.winners(table.game) and rules.has_rivals(table.seats)
    return Result(identity, revision, table.kind, not rules.runs_beside, won, rules.feat(table.game, player))

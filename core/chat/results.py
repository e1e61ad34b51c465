"""What a finished game owes to its players' records, and 戦績, which shows them."""

from msgspec.structs import replace

from core.capabilities import HasFeats
from core.cards.results import RecordOffered
from core.chat.errands import RecordShown, RecordWish
from core.chat.state import Chat, ChatNote
from core.game import Games
from core.moves import SECOND, PlayerId, Said, day_of
from core.news import MAIN, Step, refuse
from core.notebook import fingerprint
from core.phrasing.spelling import spelt
from core.record import START_RECORD, STOP_RECORD, Feat, Owed, Result
from core.table.state import Moment, Table

_WISHES = dict.fromkeys(map(spelt, (START_RECORD, "開始", "はじめ", "スタート", "つける", "オン")), True)
_WISHES |= dict.fromkeys(map(spelt, (STOP_RECORD, "止める", "削除", "消す", "けす", "オフ")), False)


def owed(before: Chat, after: Chat, games: Games) -> list[Owed]:
    """Results are facts: they fall due when a game ends, and are revised only if its last move is."""
    results = []
    for slot, new in after.tables.items():
        old = before.tables.get(slot)
        old = old if old and old.opened_at == new.opened_at else None
        if old and old.is_over and new.is_over and old.moved_at == new.moved_at:
            continue
        if _is_finished(new, games) or (old and _is_finished(old, games)):
            # Whoever has left since the end still has a place among its people.
            players = new.people if old and old.is_over else new.seats
            results += [Owed(who, after.clock, _result(new, who, after.clock, games)) for who in players]
    return results


def after_a_result(before: Chat, step: Step[Chat], moment: Moment) -> Step[Chat]:
    """Its players have played here today. The chat's first result is also the one time to offer a record."""
    chat = step.state
    for slot, table in chat.tables.items() if step.news else ():
        old = before.tables.get(slot)
        if _is_finished(table, moment.games) and not (old and old.is_over):
            chat = chat if moment.is_private else _having_played(chat, table, moment.now)
            step = Step(chat, step.news)
            return step if moment.is_on_page else offering_a_record(step, slot)
    return step


def offering_a_record(step: Step[Chat], slot: str = MAIN) -> Step[Chat]:
    offer = () if step.state.notebook.has_offered_record else (RecordOffered(slot=slot),)
    return Step(_knowing_of_records(step.state), step.news + offer)


def answer(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    if said.argument:
        wants_one = None if "?" in said.argument else _WISHES.get(spelt(said.argument))
        if wants_one is None:
            return refuse(chat, ChatNote.RECORD_WHAT)
        wish = RecordWish(player=said.player, wants_one=wants_one)
        return Step(_knowing_of_records(chat) if wants_one else chat, (wish,))
    # Only its seats, since a table keeps the name of someone who has left the group.
    people = (_having_played(chat, chat.table, moment.now) if chat.table else chat).people_today
    here = {} if moment.is_private else {who: person.name for who, person in people.items()}
    return Step(chat, (RecordShown(player=said.player, day=day_of(moment.now), here=here),))


def _having_played(chat: Chat, table: Table, now: int) -> Chat:
    return chat.having_today({who: table.people[who] for who in table.seats}, now)


def _knowing_of_records(chat: Chat) -> Chat:
    knows = chat.notebook.has_offered_record
    return chat if knows else replace(chat, notebook=replace(chat.notebook, has_offered_record=True))


def _is_finished(table: Table, games: Games) -> bool:
    return table.game is not None and games[table.kind].is_finished(table.game)


def _result(table: Table, player: PlayerId, now: int, games: Games) -> Result:
    rules = games[table.kind]
    identity = fingerprint(f"{player} {table.opened_at}")
    revision = (now - table.opened_at) // SECOND + table.serial
    if not _is_finished(table, games) or player not in table.seats:
        return Result(identity, revision, table.kind)
    won = player in table.winners(games)
    feat = rules.feat(table.game, player) if isinstance(rules, HasFeats) else Feat()
    return Result(identity, revision, table.kind, not rules.is_daily, won, feat)

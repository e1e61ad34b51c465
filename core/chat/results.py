"""What a finished game owes to its players' records and to the day's tally, and 戦績 and 順位."""

from msgspec.structs import replace

from core.capabilities import HasFeats
from core.cards.results import ResultTold
from core.chat.errands import RankingShown, RecordShown, RecordWish
from core.chat.state import MAX_WITH_PLAYERS, Chat, ChatNote, Finished
from core.game import Games
from core.hearing.commands import wish_in
from core.moves import LONGEST_KEPT, ROBOT, SECOND, Command, PlayerId, Said, day_of
from core.news import MAIN, Step, refuse
from core.notebook import fingerprint
from core.record import Feat, Owed, Result, game_id
from core.table.state import Moment, Person, Table


def owed(before: Chat, after: Chat, games: Games) -> list[Owed]:
    results = []
    for slot, new in after.tables.items():
        old = _same_game(before, new, slot)
        if _is_revised(old, new, games):
            # Whoever has left since the end still has a place among its people.
            players = new.people if old and old.is_over else new.seats
            results += [Owed(who, after.clock, _result(new, who, after.clock, games)) for who in players]
    return results


def tallied(before: Chat, step: Step[Chat], moment: Moment) -> Step[Chat]:
    """The day's tally follows each result exactly as its players' records do."""
    for slot, table in step.state.tables.items():
        if _is_revised(_same_game(before, table, slot), table, moment.games):
            step = Step(_with_result(step.state, table, moment), step.news) if slot == MAIN else step
            if step.news and table.is_finished(moment.games) and not moment.is_on_page:
                step = telling_the_result(step, moment.now, slot)
    return step


def remembering_players(before: Chat, step: Step[Chat], now: int) -> Step[Chat]:
    """Whoever has left the table, or whose table has gone, has still been here today."""
    old, new = before.table, step.state.table
    if old is None or (new and {*old.seats} <= {*new.seats}):
        return step
    return Step(_having_played(step.state, old, now), step.news)


def telling_the_result(step: Step[Chat], now: int, slot: str = MAIN) -> Step[Chat]:
    """The chat's first is also the one time to offer a record."""
    chat, notebook, table = step.state, step.state.notebook, step.state.tables[slot]
    people = (*table.seats, *(chat.people_today if slot == MAIN else ()))
    offers = not notebook.has_offered_record
    told = ResultTold(game_id(table.opened_at), day_of(now), tuple({*people}), offers, slot=slot)
    chat = replace(chat, notebook=replace(notebook, has_offered_record=True)) if offers else chat
    return Step(chat, (*step.news, told))


def answer(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    """Whoever asks has been here today."""
    if said.argument:
        wants_one = wish_in(said.argument)
        if wants_one is None:
            return refuse(chat, ChatNote.RECORD_WHAT)
        return Step(chat, (RecordWish(player=said.player, wants_one=wants_one),))
    if not moment.is_private:
        chat = chat.having_today({said.player: Person("", said.typed_at)})
    people = (_having_played(chat, chat.table, moment.now) if chat.table else chat).people_today
    names = {who: people[who].name if who in people else "" for who in (*people, said.player)}
    shown = RecordShown if said.command is Command.RECORD else RankingShown
    return Step(chat, (shown(player=said.player, at=moment.shown_at, names=names),))


def _same_game(before: Chat, new: Table, slot: str) -> Table | None:
    old = before.tables.get(slot)
    return old if old and old.opened_at == new.opened_at else None


def _is_revised(old: Table | None, new: Table, games: Games) -> bool:
    """Results are facts: they fall due when a game ends, and are revised only if its last move is."""
    if old and old.is_over and new.is_over and old.moved_at == new.moved_at:
        return False
    return (new.is_over and new.is_finished(games)) or bool(old and old.is_over and old.is_finished(games))


def _with_result(chat: Chat, table: Table, moment: Moment) -> Chat:
    game = game_id(table.opened_at)
    games = {each: other for each, other in chat.games_today.items() if each != game}
    if table.is_finished(moment.games):
        winners = table.winners(moment.games)
        chat = _having_played(chat, table, moment.now, winners)
        games[game] = Finished(
            moment.now, tuple(who for who in winners if who in (*chat.people_today, ROBOT))
        )
    return replace(chat, games_today=games)


def _having_played(chat: Chat, table: Table, now: int, winners: tuple[PlayerId, ...] = ()) -> Chat:
    """Only its seats, since a table keeps the name of someone who has left the group."""
    seated = ((who, table.people[who]) for who in table.seats)
    return chat.having_today(
        {
            who: person
            for who, person in seated
            if day_of(person.played_at) >= day_of(now)
            or (who in winners and now - person.played_at < LONGEST_KEPT)
        },
        MAX_WITH_PLAYERS,
    )


def _result(table: Table, player: PlayerId, now: int, games: Games) -> Result:
    rules = games[table.kind]
    identity = fingerprint(f"{player} {table.opened_at}")
    revision = (now - table.opened_at) // SECOND + table.serial
    result = Result(identity, revision, table.kind, game=game_id(table.opened_at))
    if not table.is_finished(games) or player not in table.seats:
        return result
    feat = rules.feat(table.game, player) if isinstance(rules, HasFeats) else Feat()
    return replace(result, counts_as_game=not rules.is_daily, won=player in table.winners(games), feat=feat)

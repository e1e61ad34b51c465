"""Today's table, which stands beside a chat's own and is cleared at midnight in Japan.

In a 1:1 chat it holds that person's go at the daily game. In a group it holds no game: its seats are those
who asked about it there, and its people are everyone who has played there today.
"""

from msgspec.structs import replace

from core.game import Game, Info, Notice, Step
from core.moves import Command, PlayerId, Said
from core.table import hearing, seating
from core.table.state import Chat, Games, Moment, Table, TableNote, TodayShown

MAX_PEOPLE_TODAY = 40


class Standings(Info, frozen=True):
    """How each of those who asked in this group is doing, with secrets removed. None has not begun."""

    games: tuple[tuple[PlayerId, Game | None], ...] = ()


def ask(chat: Chat, player: PlayerId, moment: Moment) -> Step[Chat]:
    today = _seated(chat.today or empty_table(moment.games, moment.now), player, moment.now)
    if moment.is_private:
        today = today if today.game else seating.start(today, moment).state
        return Step(replace(chat, today=today), (TodayShown(),))
    theirs = {who: moment.own_chat_of(who).today_at(moment.now) for who in today.seats}
    rules = moment.games[today.kind]
    games = tuple(
        (who, rules.public(each.game) if each and each.game else None) for who, each in theirs.items()
    )
    return Step(replace(chat, today=today), (Standings(TableNote.STANDINGS, games=games),))


def hear(chat: Chat, said: Said, moment: Moment) -> Step[Chat] | None:
    """A message in a 1:1 chat, unless it is for the chat's own table."""
    today = chat.today or _begun_in_a_group(chat, said.player, moment)
    if today is None or not today.is_running:
        return None
    meant = hearing.hear(said, today, moment).said
    if meant is None or not _is_for(today, meant, chat.table, moment):
        return None
    step = moment.take(today, moment.games[today.kind].hear(today.game, meant, moment.context(today)))
    after = step.state.moved_by(said.player, moment.now)
    after = hearing.remember_tap(after, meant, moment.now) if meant.command else after
    return Step(replace(chat, today=after), step.news or (TodayShown(),))


def prompt(step: Step[Chat]) -> Step[Chat]:
    """What means nothing to anyone else was a try at the riddle."""
    today, last = step.state.today, step.news[-1] if step.news else None
    is_shrug = type(last) is Notice and last.about in (
        TableNote.MENU,
        TableNote.REMATCH_FIRST,
        TableNote.NO_GAME,
    )
    if today and today.is_running and is_shrug:
        return Step(step.state, (*step.news[:-1], Notice(TableNote.RIDDLE_IS_OPEN)))
    return step


def with_players(chat: Chat, table: Table, moment: Moment) -> Chat:
    today = chat.today or empty_table(moment.games, moment.now)
    people = today.people | {player: table.people[player] for player in table.seats}
    return replace(chat, today=replace(today, people=people)) if len(people) <= MAX_PEOPLE_TODAY else chat


def without(chat: Chat, players: tuple[PlayerId, ...]) -> Chat:
    today = chat.today
    if today is None or today.people.keys().isdisjoint(players):
        return chat
    people = {who: person for who, person in today.people.items() if who not in players}
    seats = tuple(who for who in today.seats if who in people)
    return replace(chat, today=replace(today, seats=seats, people=people) if people else None)


def empty_table(games: Games, now: int) -> Table:
    kind = next((key for key, rules in games.items() if rules.runs_beside), "")
    return Table(kind, now, (), {}, now)


def _seated(today: Table, player: PlayerId, now: int) -> Table:
    if player not in today.seats and (player in today.people or len(today.people) < MAX_PEOPLE_TODAY):
        today = replace(today, seats=(*today.seats, player))
    return today.moved_by(player, now)


def _begun_in_a_group(chat: Chat, player: PlayerId, moment: Moment) -> Table | None:
    """Whoever asked in a group has seen the first clue, and may come here with just their answer."""
    if chat.table and chat.table.is_running:
        return None
    asked = (group.today_at(moment.now) for group in moment.groups_of(player).values())
    if not any(today and player in today.seats for today in asked):
        return None
    return ask(chat, player, moment).state.today


def _is_for(today: Table, said: Said, table: Table | None, moment: Moment) -> bool:
    """A move that succeeds goes where it succeeds. Anything else is for whichever was played last."""
    rules = moment.games[today.kind]
    is_alone = table is None or not table.is_running
    has_the_floor = table is None or is_alone or today.quiet_since > max(table.quiet_since, table.woken_at)
    if said.command:
        return has_the_floor and any(wording.command is said.command for wording in rules.wordings)
    if table and not is_alone and _succeeds(said, table, moment):
        return False
    is_attempt = rules.takes_as_move(today.game, said, moment.context(today))
    return is_attempt and (has_the_floor or _succeeds(said, today, moment))


def _succeeds(said: Said, table: Table, moment: Moment) -> bool:
    """Only a good move outweighs a command, so that is how a game is asked."""
    against_a_command = replace(said, command=Command.TODAY)
    return moment.games[table.kind].takes_as_move(table.game, against_a_command, moment.context(table))

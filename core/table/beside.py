"""Today's table, which stands beside a chat's own and is cleared at midnight in Japan.

In a 1:1 chat it holds that person's go at the daily game. In a group it holds no game: its seats are those
who asked about it there, and its people are everyone who has played there today.
"""

from enum import Enum

from msgspec.structs import replace

from core.game import Game, Info, Notice, Step
from core.moves import DAY, DOUBLE_TAP, TIME_TO_SEE, Command, Departed, PlayerId, Said, day_of, end_of_day
from core.table import hearing, seating
from core.table.state import Chat, Games, Moment, Table, TableNote, TodayShown

MAX_PEOPLE_TODAY = 40
# What its buttons send. A game in the same chat has its own /ヒント and /パス on the screen.
NEXT_CLUE, GIVE_UP = "次の説明", "あきらめる"


class Standings(Info, frozen=True):
    """How each of those who asked in this group is doing, with secrets removed. None has not begun."""

    games: tuple[tuple[PlayerId, Game | None], ...] = ()


def ask(chat: Chat, player: PlayerId, moment: Moment) -> Step[Chat]:
    # A question that an outage has kept past midnight is about the new day.
    opened_at = max(moment.now, end_of_day(moment.shown_at) - DAY)
    today = _seated(chat.today_at(opened_at) or empty_table(moment.games, opened_at), player, moment)
    if moment.is_private:
        today = today if today.game else seating.start(today, moment).state
        return Step(replace(chat, today=today), (TodayShown(),))
    theirs = {who: moment.own_chat_of(who).today_at(moment.shown_at) for who in today.seats}
    rules = moment.games[today.kind]
    games = tuple(
        (who, rules.public(each.game) if each and each.game else None) for who, each in theirs.items()
    )
    return Step(replace(chat, today=today), (Standings(TableNote.STANDINGS, games=games),))


def hear(chat: Chat, said: Said, moment: Moment) -> Step[Chat] | None:
    """A message in a 1:1 chat, unless it is for the chat's own table."""
    today = chat.today or _begun_in_a_group(chat, said.player, moment)
    if today is None or today.game is None:
        return None
    is_its_button = said.text in (f"/{NEXT_CLUE}", f"/{GIVE_UP}")
    if not is_its_button and _has_lost_its_place(said, today, chat.table, moment):
        return Step(chat)
    if today.is_over:
        return Step(chat, (TodayShown(),)) if is_its_button or _is_sent_twice(said, today, moment) else None
    meant = hearing.hear(said, today, moment).said
    if meant is None or not (is_its_button or _is_for(today, meant, chat.table, moment)):
        return Step(chat, (TodayShown(),)) if is_its_button else None
    step = moment.take(today, moment.games[today.kind].hear(today.game, meant, moment.context(today)))
    after = step.state.moved_by(said.player, moment)
    after = hearing.remember_tap(after, meant, moment.now) if meant.command else after
    return Step(replace(chat, today=after), step.news or (TodayShown(),))


def prompt(step: Step[Chat], player: PlayerId, moment: Moment) -> Step[Chat]:
    """What means nothing to anyone else was a try at the riddle."""
    last = step.news[-1] if step.news else None
    is_shrug = type(last) is Notice and last.about in (
        TableNote.MENU,
        TableNote.REMATCH_FIRST,
        TableNote.NO_GAME,
    )
    today = is_shrug and (step.state.today or _begun_in_a_group(step.state, player, moment))
    if today and today.is_running:
        return Step(step.state, (*step.news[:-1], Notice(TableNote.RIDDLE_IS_OPEN)))
    return step


def with_players(chat: Chat, table: Table, moment: Moment) -> Chat:
    today = chat.today or empty_table(moment.games, moment.now)
    # Whoever last played yesterday would otherwise be kept for more than a day.
    seated = {player: table.people[player] for player in table.seats}
    people = today.people | {who: p for who, p in seated.items() if day_of(p.played_at) == day_of(moment.now)}
    return replace(chat, today=replace(today, people=people)) if 0 < len(people) <= MAX_PEOPLE_TODAY else chat


def without(chat: Chat, departed: Departed) -> Chat:
    today = chat.today
    if today is None or today.people.keys().isdisjoint(departed.players):
        return chat
    people = {who: each for who, each in today.people.items() if not departed.takes(who, each.played_at)}
    seats = tuple(who for who in today.seats if who in people)
    return replace(chat, today=replace(today, seats=seats, people=people) if people else None)


def empty_table(games: Games, now: int) -> Table:
    kind = next((key for key, rules in games.items() if rules.runs_beside), "")
    return Table(kind, now, (), {}, now)


def _seated(today: Table, player: PlayerId, moment: Moment) -> Table:
    if player not in today.seats and (player in today.people or len(today.people) < MAX_PEOPLE_TODAY):
        today = replace(today, seats=(*today.seats, player))
    return today.moved_by(player, moment)


def _begun_in_a_group(chat: Chat, player: PlayerId, moment: Moment) -> Table | None:
    """Whoever asked in a group has seen the first clue, and may come here with just their answer."""
    # A game here keeps the floor, unless it had gone quiet by the time they asked.
    since = chat.table.quiet_from if chat.table and chat.table.is_running else 0
    if moment.now < since:
        return None
    asked = (group.today_at(moment.now) for group in moment.groups_of(player).values())
    if not any(
        today and player in today.seats and today.people[player].played_at >= since for today in asked
    ):
        return None
    return ask(chat, player, moment).state.today


def _is_for(today: Table, said: Said, table: Table | None, moment: Moment) -> bool:
    """A move that succeeds goes where it succeeds. Anything else is for whichever was played last."""
    rules = moment.games[today.kind]
    is_alone = table is None or not table.is_running
    has_the_floor = table is None or is_alone or today.quiet_since > max(table.quiet_since, table.woken_at)
    if said.command:
        is_the_games_button = (
            table and not is_alone and said.is_explicit and _has(table, said.command, moment)
        )
        return has_the_floor and not is_the_games_button and _has(today, said.command, moment)
    if table and not is_alone and _succeeds(said, table, moment):
        return False
    is_attempt = rules.takes_as_move(today.game, said, moment.context(today))
    return is_attempt and (has_the_floor or _succeeds(said, today, moment))


def _has_lost_its_place(said: Said, today: Table, table: Table | None, moment: Moment) -> bool:
    """It was typed while both were open, and nobody can tell any more which of them had the floor."""
    was_open = today.opened_at <= said.typed_at and (today.is_running or said.typed_at < today.quiet_since)
    if not (was_open and table and table.is_running):
        return False
    if max(today.quiet_since, table.quiet_since, table.woken_at) <= said.typed_at + TIME_TO_SEE:
        return False
    meant = hearing.hear(said, table, moment).said
    if meant and meant.command:
        return _has(today, meant.command, moment)
    return not (_succeeds(said, table, moment) or (today.is_running and _succeeds(said, today, moment)))


def _has(table: Table, command: Enum, moment: Moment) -> bool:
    return any(wording.command is command for wording in moment.games[table.kind].wordings)


def _is_sent_twice(said: Said, today: Table, moment: Moment) -> bool:
    """What ended it, once more, must not cost anything in the chat's own game."""
    if moment.now - today.quiet_since >= DOUBLE_TAP:
        return False
    as_it_was = replace(today, is_over=False)
    meant = hearing.hear(said, as_it_was, moment).said
    return meant is None or _succeeds(meant, as_it_was, moment)


def _succeeds(said: Said, table: Table, moment: Moment) -> bool:
    """Only a good move outweighs a command, so that is how a game is asked."""
    against_a_command = replace(said, command=Command.TODAY)
    return moment.games[table.kind].takes_as_move(table.game, against_a_command, moment.context(table))

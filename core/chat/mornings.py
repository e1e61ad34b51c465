"""The daily game in a group: its card, asked for or each morning by itself, and who is listed on it.

Its side table there stays a lobby, so a group never stores the answer.
"""

from msgspec.structs import replace

from core.chat.errands import KeepQuestion, Standings
from core.chat.state import MAX_PEOPLE_TODAY, Chat, ChatNote, Regular
from core.habit import Habit
from core.hearing.commands import wish_in
from core.moves import DAY, Asked, Command, PlayerId, Said, day_of, start_of
from core.news import Step, inform, refuse
from core.table.state import Moment, Person, Table
from core.table.subjects import this_game


def asked_for(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    return _card(seated(chat, said.argument, said.player, moment), said.argument, moment)


def unasked(chat: Chat, moment: Moment) -> Step[Chat]:
    kind = moment.games.daily.key
    return _card(_opened(chat, kind, moment), kind, moment, is_unasked=True)


def seated(chat: Chat, kind: str, player: PlayerId, moment: Moment) -> Chat:
    """They have come to it here, so their result may be shown here."""
    chat = _opened(chat, kind, moment)
    seen_at = max(moment.typed_at, start_of(day_of(chat.tables[kind].opened_at)))
    return _having_regular(
        _listed(chat, kind, player, seen_at), player, Regular(seen_at, day_of(seen_at)), moment
    )


def with_the_mornings_card(step: Step[Chat], said: Said, moment: Moment) -> Step[Chat]:
    """Whatever the message says. Its sender is shown the card, and so may well answer it."""
    if said.sender_has_left or not step.state.notebook.habit.is_due(moment.shown_at):
        return step
    card = unasked(_having_regular(step.state, said.player, Regular(said.typed_at, 0), moment), moment)
    # A message has one question kept, so the card goes with the sender's own.
    own = next((each for each in step.news if isinstance(each, KeepQuestion)), None)
    asked = replace(own.asked if own else Asked("", said.typed_at, Command.TODAY), brought_the_card=True)
    news = (each for each in step.news if each is not own)
    return Step(card.state, (*news, *card.news, KeepQuestion(asked)))


def answered_in_private(group: Chat, said: Said, moment: Moment) -> Chat:
    """An answer to this group's card lists them. Only one by its link shows that they are still here."""
    kind, table, known = said.argument, group.tables.get(said.argument), group.regulars.get(said.player)
    if table is None:
        return group
    seen_at = said.typed_at if said.is_explicit else known.seen_at if known else 0
    if said.subject != this_game(table, is_daily=True) or day_of(seen_at) < day_of(table.opened_at):
        return _with_habit(group, group.notebook.habit.played(moment.now))
    # Dated by the card, so that an erasure which is still on its way takes them with it.
    listed = _listed(group, kind, said.player, min(table.moved_at, seen_at))
    return _having_regular(listed, said.player, Regular(seen_at, day_of(seen_at)), moment)


def wished(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    """/毎日ボブ, and /毎日ボブ やめる."""
    daily, habit = moment.games.daily, chat.notebook.habit
    if moment.is_private:
        return refuse(chat, ChatNote.MORNINGS_IN_A_GROUP, detail=daily.title)
    is_wanted = wish_in(said.argument) if said.argument else None if said.is_question else True
    if is_wanted is None:
        return refuse(chat, ChatNote.MORNINGS_WHAT)
    habit = habit.wanted(moment.shown_at) if is_wanted else habit.unwanted()
    if (notebook := chat.notebook.with_mornings(habit, said.typed_at)) is None:
        return inform(chat, ChatNote.OVERTAKEN)
    seats = table.seats if (table := chat.tables.get(daily.key)) else ()
    regulars = {
        who: Regular(chat.people_today[who].played_at, day_of(moment.now))
        for who in seats
        if who in chat.people_today
    }
    chat = replace(chat, notebook=notebook, regulars=regulars | chat.regulars if is_wanted else {})
    return inform(chat, ChatNote.MORNINGS_ON if is_wanted else ChatNote.MORNINGS_OFF, detail=daily.title)


def _opened(chat: Chat, kind: str, moment: Moment) -> Chat:
    chat, now = chat.as_shown(moment)
    table = chat.tables.get(kind) or Table(kind, now, (), {}, now)
    return chat.with_table(replace(table, moved_at=now), kind)


def _listed(chat: Chat, kind: str, player: PlayerId, seen_at: int) -> Chat:
    """If there is room. Either way, the group has played today."""
    chat, table = chat.having_today({player: Person("", seen_at)}), chat.tables[kind]
    if person := chat.people_today.get(player):
        people = table.people | {player: person}
        chat = chat.with_table(replace(table, seats=tuple(people), people=people), kind)
    return _with_habit(chat, chat.notebook.habit.played(table.opened_at))


def _having_regular(chat: Chat, player: PlayerId, now: Regular, moment: Moment) -> Chat:
    known = chat.regulars.get(player, now)
    regulars = chat.regulars | {
        player: Regular(max(now.seen_at, known.seen_at), max(now.listed_on, known.listed_on))
    }
    has_a_place = chat.notebook.habit.is_on(moment.shown_at) and len(regulars) <= MAX_PEOPLE_TODAY
    return replace(chat, regulars=regulars) if has_a_place else chat


def _card(chat: Chat, kind: str, moment: Moment, *, is_unasked: bool = False) -> Step[Chat]:
    habit, now, table = chat.notebook.habit, moment.shown_at, chat.tables[kind]
    is_mornings = is_unasked or habit.is_due(now)
    lately = (who for who, each in chat.regulars.items() if day_of(now) - each.listed_on <= 1)
    others = (who for who in lately if who not in table.seats)
    card = Standings(
        at=now,
        names=table.names | dict.fromkeys(others, ""),
        is_unasked=is_unasked,
        is_mornings=is_mornings,
        is_last=is_mornings and not habit.is_on(now + DAY),
        offers_mornings=habit.is_worth_offering,
        slot=kind,
    )
    greeted_on = day_of(now) if is_mornings else habit.greeted_on
    habit = replace(habit, greeted_on=greeted_on, is_known=habit.is_known or card.offers_mornings)
    return Step(_with_habit(chat, habit), (card,))


def _with_habit(chat: Chat, habit: Habit) -> Chat:
    notebook = chat.notebook
    return chat if habit == notebook.habit else replace(chat, notebook=replace(notebook, habit=habit))

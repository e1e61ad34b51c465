"""People leave the group itself, and so its tables and its list of the day."""

from msgspec.structs import replace

from core.chat.state import Chat
from core.moves import Departed
from core.news import Happening, Step
from core.table import leaving, requests
from core.table.news import Left
from core.table.state import Moment


def depart(chat: Chat, departed: Departed, moment: Moment) -> Step[Chat]:
    writers = {who: at for who, at in chat.topic_writers.items() if not departed.takes(who, at)}
    if writers != chat.topic_writers:
        chat = replace(chat, topic_writers=writers)
    chat = _without_today(chat, departed)
    step = Step(chat.table)
    for player in departed.players:
        table = step.state
        if (
            table
            and player in requests.voters(table)
            and departed.takes(player, table.people[player].played_at)
        ):
            table = leaving.for_good(table, player)
            left = leaving.leave(table, player, moment) if player in table.seats else Step(table)
            if left.state and any(
                isinstance(each, Happening) and not isinstance(each, Left) for each in left.news
            ):
                # The game has moved on without them, and cannot go back to when it waited for them.
                left = Step(replace(left.state, history=()), left.news)
            step = left.after(*step.news)
    is_awake = chat.table is not None and chat.table.is_awake(moment.now)
    return Step(chat.take(step, moment.games).state, step.news if is_awake else ())


def _without_today(chat: Chat, departed: Departed) -> Chat:
    regulars = {who: each for who, each in chat.regulars.items() if not departed.takes(who, each.seen_at)}
    chat = chat if regulars == chat.regulars else replace(chat, regulars=regulars)
    return chat.without_today(
        [who for who, each in chat.people_today.items() if departed.takes(who, each.played_at)]
    )

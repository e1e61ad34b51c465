"""Questions whose answer may have to be given again, because the reply that carried it was not shown.

The question is kept rather than the answer, which may by then be out of date, or about someone who has gone.
"""

from msgspec.structs import replace

from core.chat import commands, mornings
from core.chat.errands import KeepQuestion
from core.chat.state import Chat, Groups
from core.hearing.commands import CHAT_COMMANDS
from core.hearing.hear import hear
from core.moves import Arrived, Asked, Command, Move, Said
from core.news import Info, News, Notice, Step
from core.table.obeying import obey
from core.table.state import Moment

# Above a whole message of own topics, which is the longest in real use.
MAX_ARGUMENT_KEPT = 1000
_QUESTIONS = CHAT_COMMANDS | {Command.HINT, Command.OPEN}


def to_keep(move: Move, chat: Chat, news: tuple[News, ...], moment: Moment) -> tuple[KeepQuestion, ...]:
    """The question that this news answers, if any."""
    if not any(isinstance(each, Info) for each in news):
        return ()
    if isinstance(move, Arrived):
        return (KeepQuestion(greeting(move)),)
    said = hear(move, chat.table, moment).said if isinstance(move, Said) else None
    if said is None or said.command not in _QUESTIONS or said.was_unsent:
        return ()
    asked = Asked(said.player, said.typed_at, Command(said.command), said.argument, said.message_id)
    return (KeepQuestion(asked),) if len(asked.argument) <= MAX_ARGUMENT_KEPT else ()


def greeting(arrived: Arrived) -> Asked:
    return Asked("", arrived.typed_at, Command.MENU, commands.GREETING)


def answer(chat: Chat, asked: Asked, moment: Moment, groups: Groups) -> Step[Chat]:
    if asked.brought_the_card:
        own = (
            answer(chat, replace(asked, brought_the_card=False), moment, groups).news if asked.player else ()
        )
        return mornings.unasked(chat, moment).after(*own)
    said = Said(player=asked.player, typed_at=asked.typed_at, command=asked.command, argument=asked.argument)
    if asked.command in CHAT_COMMANDS:
        step = commands.answer(chat, said, moment, groups)
        return Step(step.state, tuple(each for each in step.news if isinstance(each, Notice)))
    return Step(chat, tuple(each for each in obey(chat.table, said, moment).news if isinstance(each, Info)))


def is_same(one: Asked, other: Asked) -> bool:
    """Whether one answer serves for both. A menu does for anyone's, and a card for one that came unasked."""
    is_theirs_again = (one.player, one.argument) == (other.player, other.argument)
    return one.command is other.command and (is_theirs_again or not one.player or one.command is Command.MENU)

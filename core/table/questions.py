"""Questions whose answer may have to be given again, because the reply that carried it was not shown.

The question is kept rather than the answer, which may by then be out of date, or about someone who has gone.
"""

from core.game import Info, News, Notice, Step
from core.moves import Arrived, Asked, Command, Move, Said
from core.table import chat_commands, hearing
from core.table.commands import CHAT_COMMANDS
from core.table.obeying import obey
from core.table.state import Chat, Moment

# Above a whole message of own topics, which is the longest in real use.
MAX_ARGUMENT_KEPT = 1000
_QUESTIONS = CHAT_COMMANDS | {Command.HINT, Command.OPEN}


def asked_by(move: Move, chat: Chat, news: tuple[News, ...], moment: Moment) -> Asked | None:
    """The question that this news answers, if any."""
    if not any(isinstance(each, Info) for each in news):
        return None
    if isinstance(move, Arrived):
        return greeting(move)
    said = hearing.hear(move, chat.table, moment).said if isinstance(move, Said) else None
    if said is None or said.command not in _QUESTIONS or said.was_unsent:
        return None
    asked = Asked(said.player, said.typed_at, Command(said.command), said.argument, said.message_id)
    return asked if len(asked.argument) <= MAX_ARGUMENT_KEPT else None


def greeting(arrived: Arrived) -> Asked:
    return Asked("", arrived.typed_at, Command.MENU, chat_commands.GREETING)


def answer(chat: Chat, asked: Asked, moment: Moment) -> Step[Chat]:
    said = Said(player=asked.player, typed_at=asked.typed_at, command=asked.command, argument=asked.argument)
    if asked.command in CHAT_COMMANDS:
        step = chat_commands.answer(chat, said, moment)
        return Step(step.state, tuple(each for each in step.news if isinstance(each, Notice)))
    return Step(chat, tuple(each for each in obey(chat.table, said, moment).news if isinstance(each, Info)))


def is_same(one: Asked, other: Asked) -> bool:
    """Whether one answer serves for both. A menu does for anyone's, and for the greeting."""
    is_theirs_again = (one.player, one.argument) == (other.player, other.argument)
    return one.command is other.command and (is_theirs_again or one.command is Command.MENU)

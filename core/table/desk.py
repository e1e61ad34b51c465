"""Commands that are about the chat rather than its game."""

from msgspec.structs import replace

from core import house
from core.game import Notice
from core.japanese.kana import fold
from core.moves import Command, Said
from core.table.state import Moment, Table, TableNote

MAX_JUDGED_LENGTH = 100

_AT_THE_TABLE = {Command.MENU, Command.HELP, Command.RULES, Command.TOPIC}


def is_heard_bare(table: Table, said: Said) -> bool:
    """While a table is open, a few of these need no /."""
    if said.command is Command.SETTINGS:
        return not table.is_running
    return said.command in _AT_THE_TABLE and not said.is_alias


def answer(table: Table | None, said: Said, moment: Moment) -> Notice | None:
    match said.command:
        case Command.MENU:
            return Notice(TableNote.MENU)
        case Command.HELP:
            return Notice(TableNote.HELP)
        case Command.RULES:
            return Notice(TableNote.RULES, said.argument or (table.kind if table else ""))
        case Command.TOPIC if table and table.is_running and moment.games[table.kind].secret(table.game):
            return Notice(TableNote.TOPIC_IS_PRIVATE)
        case Command.JUDGE:
            return _judge(table, said, moment)
        case Command.LIST_WORDS:
            return Notice(TableNote.WORDS)
        case Command.FORGET_WORD:
            return _forget(said.argument, moment)
        case Command.SETTINGS:
            return _settings(said.argument, moment)
        case Command.ADD_TOPICS | Command.REMOVE_TOPICS:
            writers = moment.chat.topic_writers_at(moment.now) | {said.player: moment.now}
            moment.chat = replace(moment.chat, topic_writers=writers)
            return Notice(TableNote.OWN_TOPICS, detail="typed" if said.argument else "")
    return None


def _judge(table: Table | None, said: Said, moment: Moment) -> Notice:
    # Asking in front of the table would be a free try.
    if table and table.is_running and not moment.is_private:
        return Notice(TableNote.JUDGE_LATER)
    if not 0 < len(said.argument) <= MAX_JUDGED_LENGTH:
        return Notice(TableNote.JUDGE_WHAT)
    return Notice(TableNote.RULING, said.argument)


def _forget(word: str, moment: Moment) -> Notice:
    if not word:
        return Notice(TableNote.WORDS)
    for reading, spelling in moment.notebook.taught.items():
        if fold(word) in (reading, fold(spelling)):
            moment.write(moment.notebook.forgetting(reading))
            return Notice(TableNote.WORD_FORGOTTEN, spelling)
    return Notice(TableNote.WORD_NOT_TAUGHT)


def _settings(change: str, moment: Moment) -> Notice:
    if not change:
        return Notice(TableNote.SETTINGS)
    categories = (category for rules in moment.games.values() for category in rules.categories)
    changed = house.changed(moment.notebook.house, change, categories)
    if changed is None:
        return Notice(TableNote.NO_SUCH_SETTING, change)
    moment.write(replace(moment.notebook, house=changed))
    return Notice(TableNote.SETTINGS_CHANGED)

"""Commands that are about the chat rather than its game."""

import re

from msgspec.structs import replace

from core import house
from core.game import Info, Notice, Step, inform, refuse
from core.japanese.kana import fold
from core.moves import Command, Said
from core.notebook import Notebook
from core.table import beside, erasure, private, results
from core.table.state import Chat, Moment, TableNote

MAX_JUDGED_LENGTH = 100
# The menu's argument when nobody asked for it.
GREETING = "greeting"


class RulingAsked(Info, frozen=True):
    # The settings and taught words to rule by, which in a 1:1 chat may be a group's.
    notebook: Notebook = Notebook()


def answer(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    table = chat.table
    match said.command:
        case Command.MENU:
            note = TableNote.GREETING if said.argument == GREETING else TableNote.MENU
            return inform(replace(chat, menu_shown_at=moment.shown_at), note)
        case Command.RULES if chat.today and chat.today.is_running and not (table and table.is_running):
            return inform(chat, TableNote.RULES, said.argument or chat.today.kind)
        case Command.RULES:
            return inform(chat, TableNote.RULES, said.argument or (table.kind if table else ""))
        case Command.TOPIC if moment.is_private:
            return Step(chat, (private.fetch(said, chat, moment),))
        case Command.TOPIC if table and table.secrets(moment.games):
            return inform(chat, TableNote.TOPIC_IS_PRIVATE)
        case Command.TOPIC:
            return refuse(chat, TableNote.CARRY_ON if table and not table.is_over else TableNote.NO_GAME)
        case Command.JUDGE:
            return _judge(chat, said, moment)
        case Command.FORGET_WORD if said.argument:
            return _forget(chat, said.argument, said.typed_at)
        case Command.LIST_WORDS | Command.FORGET_WORD:
            return inform(chat, TableNote.WORDS)
        case Command.SETTINGS:
            return _settings(chat, said.argument, moment)
        case Command.ADD_TOPICS | Command.REMOVE_TOPICS if moment.is_private:
            return Step(chat, (private.ForGroup(TableNote.FOR_A_GROUP, said=said),))
        case Command.ADD_TOPICS | Command.REMOVE_TOPICS:
            asked_at = max(said.typed_at, chat.topic_writers.get(said.player, 0))
            invited = replace(chat, topic_writers=chat.topic_writers | {said.player: asked_at})
            return inform(invited, TableNote.OWN_TOPICS, detail="typed" if said.argument else "")
        case Command.TODAY:
            return beside.ask(chat, said.player, moment)
        case Command.RECORD:
            return results.answer(chat, said, moment)
        case Command.ERASE:
            return erasure.erase(chat, said, moment.shown_at)
    return inform(chat, TableNote.HELP)


def _judge(chat: Chat, said: Said, moment: Moment) -> Step[Chat]:
    is_playing_here = chat.table is not None and chat.table.is_running
    # Asking in front of the table would be a free try.
    if is_playing_here and not moment.is_private:
        return refuse(chat, TableNote.JUDGE_LATER)
    if not 0 < len(said.argument) <= MAX_JUDGED_LENGTH:
        return refuse(chat, TableNote.JUDGE_WHAT)
    groups = private.playing_in(said.player, moment) if moment.is_private and not is_playing_here else {}
    notebook = next(iter(groups.values()), chat).settings_at(moment.now)
    return Step(chat, (RulingAsked(TableNote.RULING, said.argument, notebook=notebook),))


def _forget(chat: Chat, typed: str, typed_at: int) -> Step[Chat]:
    notebook, forgotten, unknown = chat.notebook, [], []
    for word in re.findall(r"[^\s、,/「」]+", typed):
        taught = notebook.taught.items()
        if found := next((each for each in taught if fold(word) in (each[0], fold(each[1]))), None):
            if found[0] in notebook.since(typed_at).taught:
                return inform(chat, TableNote.OVERTAKEN)
            notebook = notebook.forgetting(found[0])
            forgotten.append(found[1])
        else:
            unknown.append(word)
    news: list[Notice] = [Info(TableNote.WORD_FORGOTTEN, "、".join(forgotten))] if forgotten else []
    news += [Notice(TableNote.WORD_NOT_TAUGHT, "、".join(unknown))] if unknown else []
    return Step(replace(chat, notebook=notebook) if forgotten else chat, tuple(news))


def _settings(chat: Chat, change: str, moment: Moment) -> Step[Chat]:
    if not change:
        return inform(chat, TableNote.SETTINGS)
    categories = (category for rules in moment.games.values() for category in rules.categories)
    changed = house.asked_for(change, categories)
    if changed is None:
        return refuse(chat, TableNote.NO_SUCH_SETTING, change)
    notebook = chat.notebook.with_house(changed, moment.typed_at)
    return inform(replace(chat, notebook=notebook), TableNote.SETTINGS_CHANGED)

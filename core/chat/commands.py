"""Commands that are about the chat rather than its game."""

import re

from msgspec.structs import replace

from core import house
from core.chat import erasure, hands, mornings, private, results, side_tables
from core.chat.state import Chat, ChatNote, Groups
from core.japanese.kana import fold
from core.moves import Command, PlayerId, Said
from core.news import Info, Notice, Step, inform, refuse
from core.notebook import Notebook
from core.table.news import Page, TableNote
from core.table.state import Moment

MAX_JUDGED_LENGTH = 100
# The menu's argument when nobody asked for it.
GREETING = "greeting"


class RulingAsked(Info, frozen=True, kw_only=True):
    # The settings and taught words to rule by, which in a 1:1 chat may be a group's.
    notebook: Notebook


class WordsShown(Info, frozen=True, kw_only=True):
    notebook: Notebook
    # In a 1:1 chat, they are those of the group where its owner is playing.
    is_a_groups: bool


def answer(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat]:
    table = chat.table
    match said.command:
        case Command.MENU:
            note = Page.GREETING if said.argument == GREETING else Page.MENU
            return inform(replace(chat, menu_shown_at=moment.shown_at), note)
        case Command.RULES:
            running = (each for each in (table, *chat.side_tables.values()) if each and each.is_running)
            in_play = next(running, table)
            return inform(chat, Page.RULES, detail=said.argument or (in_play.kind if in_play else ""))
        case Command.TOPIC if moment.is_private:
            return Step(chat, (private.fetch(said, chat, moment, groups),))
        case Command.TOPIC if chat.secrets(moment.games):
            return inform(chat, ChatNote.TOPIC_IS_PRIVATE)
        case Command.TOPIC:
            return refuse(chat, TableNote.CARRY_ON if table and not table.is_over else TableNote.NO_GAME)
        case Command.HAND:
            return hands.answer(chat, said, moment, groups)
        case Command.JUDGE:
            return _judge(chat, said, moment, groups)
        case Command.FORGET_WORD if said.argument and moment.is_private and not chat.notebook.taught:
            return refuse(chat, ChatNote.FORGET_IN_GROUP)
        case Command.FORGET_WORD if said.argument:
            return _forget(chat, said.argument, said.typed_at)
        case Command.LIST_WORDS | Command.FORGET_WORD:
            ruled_by = _whose_rules(chat, said.player, groups)
            return Step(chat, (WordsShown(notebook=ruled_by.notebook, is_a_groups=ruled_by is not chat),))
        case Command.THANKS:
            return refuse(chat, ChatNote.WELCOME)
        case Command.SETTINGS:
            return _settings(chat, said.argument, moment)
        case Command.ADD_TOPICS | Command.REMOVE_TOPICS if moment.is_private:
            return Step(chat, (private.for_its_group(said),))
        case Command.ADD_TOPICS | Command.REMOVE_TOPICS:
            asked_at = max(said.typed_at, chat.topic_writers.get(said.player, 0))
            invited = replace(chat, topic_writers=chat.topic_writers | {said.player: asked_at})
            return inform(invited, Page.OWN_TOPICS, detail="typed" if said.argument else "")
        case Command.TODAY if moment.is_private:
            return side_tables.open_riddle(chat, said.argument, said.player, moment)
        case Command.TODAY:
            return mornings.asked_for(chat, said, moment)
        case Command.MORNINGS:
            return mornings.wished(chat, said, moment)
        case Command.RECORD | Command.WINS:
            return results.answer(chat, said, moment)
        case Command.ERASE:
            return erasure.erase(chat, said, moment.shown_at)
    return inform(chat, Page.HELP)


def _judge(chat: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat]:
    is_playing_here = chat.table is not None and chat.table.is_running
    # Asking in front of the table would be a free try.
    if is_playing_here and not moment.is_private:
        return refuse(chat, ChatNote.JUDGE_LATER)
    if not 0 < len(said.argument) <= MAX_JUDGED_LENGTH:
        return refuse(chat, ChatNote.JUDGE_WHAT, detail=str(MAX_JUDGED_LENGTH))
    ruled_by = _whose_rules(chat, said.player, groups)
    notebook = ruled_by.notebook_in_play
    if ruled_by.table and said.player in ruled_by.table.children:
        notebook = replace(notebook, house=replace(notebook.house, children=True))
    return Step(chat, (RulingAsked(word=said.argument, notebook=notebook),))


def _whose_rules(chat: Chat, player: PlayerId, groups: Groups) -> Chat:
    """In a 1:1 chat with no game, /判定 and /単語帳 are about the group where its owner is playing."""
    return chat if chat.table and chat.table.is_running else private.playing_in(player, groups) or chat


def _forget(chat: Chat, typed: str, typed_at: int) -> Step[Chat]:
    notebook, forgotten, unknown = chat.notebook, [], []
    for word in re.findall(r"[^\s、,/「」]+", typed):
        taught = notebook.taught.items()
        if found := next((each for each in taught if fold(word) in (each[0], fold(each[1]))), None):
            if found[0] in notebook.since(typed_at).taught:
                return inform(chat, ChatNote.OVERTAKEN)
            notebook = notebook.forgetting(found[0])
            forgotten.append(found[1])
        else:
            unknown.append(word)
    news: list[Notice] = [Info(ChatNote.WORD_FORGOTTEN, "、".join(forgotten))] if forgotten else []
    news += [Notice(ChatNote.WORD_NOT_TAUGHT, "、".join(unknown))] if unknown else []
    return Step(replace(chat, notebook=notebook) if forgotten else chat, tuple(news))


def _settings(chat: Chat, change: str, moment: Moment) -> Step[Chat]:
    if not change:
        return inform(chat, Page.SETTINGS)
    changed = house.asked_for(change, moment.games.categories)
    if changed is None:
        return refuse(chat, ChatNote.NO_SUCH_SETTING, change)
    if (lobby := chat.table) and lobby.game is None and "relaxed" in changed:
        if changed["relaxed"] and lobby.has_pages(moment.games):
            return refuse(chat, ChatNote.NEVER_RELAXED)
        # Chosen in a lobby, のんびり is for that game and its rematches.
        chat = chat.with_table(replace(lobby, is_relaxed=bool(changed["relaxed"])))
        if changed["relaxed"]:
            return inform(chat, ChatNote.RELAXED_FOR_THIS_GAME)
    elif chat.table and chat.table.is_relaxed and changed.get("relaxed") is False:
        chat = chat.with_table(replace(chat.table, is_relaxed=False))
    notebook = chat.notebook.with_house(changed, moment.typed_at)
    return inform(replace(chat, notebook=notebook), Page.SETTINGS_CHANGED)

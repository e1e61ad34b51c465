"""A game that time has swept away is mentioned once. Its table has gone, so the notebook knows of it."""

from msgspec.structs import replace

from core.chat.state import Chat
from core.news import Notice, Step
from core.table.news import Page


def lapsed(chat: Chat) -> list[str]:
    """The kinds of game that were left unfinished."""
    at_hand = {table.kind for table in chat.tables.values()}
    return [kind for kind in chat.notebook.unfinished if kind not in at_hand]


def told(before: Chat, step: Step[Chat]) -> Step[Chat]:
    """Along with whatever the bot was about to say."""
    if not step.news or not (kinds := lapsed(before)):
        return step
    notebook = step.state.notebook
    notebook = replace(notebook, unfinished=tuple(kind for kind in notebook.unfinished if kind not in kinds))
    news = (Notice(Page.LAPSED, detail=kind) for kind in kinds)
    return Step(replace(step.state, notebook=notebook), (*news, *step.news))


def noted(before: Chat, chat: Chat) -> Chat:
    """With its notebook knowing what its tables are doing."""
    notebook = chat.notebook
    untold = set(lapsed(before)) & set(notebook.unfinished)
    unfinished = tuple(sorted({*untold, *(table.kind for table in chat.tables.values() if table.is_running)}))
    opened = max(notebook.tables_opened, chat.table.number if chat.table else 0)
    if (unfinished, opened) == (notebook.unfinished, notebook.tables_opened):
        return chat
    return replace(chat, notebook=replace(notebook, unfinished=unfinished, tables_opened=opened))

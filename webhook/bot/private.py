"""The 1:1 chat's view into a person's groups: their topic, and the topics that they add in secret."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from core.bob_jiten.own_topics import TopicProblem, make_topic, with_topic, without_topic
from core.game import Notice, Secret
from core.moves import Command, Said
from core.notebook import Notebook
from core.table.state import Games, Table, TableNote
from webhook import commands
from webhook.bot.deciding import Decision
from webhook.chat import BotNote, Incoming, Json
from webhook.store.chats import MAX_ATTEMPTS, BusyError, Change, Chats, Snapshot
from webhook.store.people import People
from webhook.store.records import NewerFormatError
from webhook.views import own_topics as own_topics_view
from webhook.views import secret as secret_view
from webhook.views.own_topics import Edit

MAX_TOPICS_PER_MESSAGE = 10
_SHRUGS = (TableNote.NO_GAME, TableNote.CARRY_ON, TableNote.REMATCH_FIRST, TableNote.MENU)


def secret_at(table: Table | None, games: Games) -> Secret | None:
    return games[table.kind].secret(table.game) if table and table.is_running else None


class PrivateDesk:
    def __init__(self, chats: Chats, people: People, games: Games) -> None:
        self._chats, self._people, self._games = chats, people, games

    def answer(self, event: Incoming, said: Said) -> list[Json] | None:
        if said.command is Command.TOPIC:
            return secret_view.topics(self._topics_of(said))
        if said.command in (Command.ADD_TOPICS, Command.REMOVE_TOPICS):
            return self._edit_topics(event, said)
        return None

    def redirect(self, said: Said, decision: Decision) -> Decision:
        """What means nothing here, from someone who is explaining, was meant for the group."""
        last = decision.news[-1] if decision.news else None
        means_nothing = (
            isinstance(last, Notice) and last.about in _SHRUGS and said.command is not Command.MENU
        )
        if means_nothing and any(_is_playing(said, table) for table, _ in self._topics_of(said)):
            news = (*decision.news[:-1], Notice(BotNote.CLUE_IN_GROUP))
            return Decision(decision.chat, news, decision.change)
        return decision

    def _groups_of(self, person: str) -> Iterator[tuple[str, Snapshot]]:
        for chat in self._people.chats(person):
            try:
                yield chat, self._chats.peek(chat)
            except NewerFormatError:
                continue

    def _topics_of(self, said: Said) -> list[tuple[Table, Secret]]:
        tables = (group.chat.table for _, group in self._groups_of(said.player))
        secrets = ((table, secret_at(table, self._games)) for table in tables)
        return [
            (table, secret)
            for table, secret in secrets
            if table and secret and secret.player == said.player and said.typed_at < table.expires_at
        ]

    def _edit_topics(self, event: Incoming, said: Said) -> list[Json]:
        typed = [entry.strip() for entry in re.split("[\n、,]", said.argument) if entry.strip()]
        if not 0 < len(typed) <= MAX_TOPICS_PER_MESSAGE:
            return own_topics_view.usage(MAX_TOPICS_PER_MESSAGE)
        for _ in range(MAX_ATTEMPTS):
            target = self._group_to_edit(said)
            if target is None:
                return own_topics_view.which_group()
            chat, before = target
            notebook, edits = before.chat.notebook, []
            for entry in typed:
                notebook, edit = (_add if said.command is Command.ADD_TOPICS else _remove)(notebook, entry)
                edits.append((entry, edit))
            change = Change(replace(before.chat, notebook=notebook).at(said.typed_at))
            if (
                notebook == before.chat.notebook
                or self._chats.write(chat, event.event_id, before, change) is not None
            ):
                return own_topics_view.edited(edits, len(notebook.own_topics))
        raise BusyError

    def _group_to_edit(self, said: Said) -> tuple[str, Snapshot] | None:
        """The group where the person last asked to, or else the only one where they are playing now."""
        groups = list(self._groups_of(said.player))
        asked = [each for each in groups if said.player in each[1].chat.topic_writers_at(said.typed_at)]
        if asked:
            return max(asked, key=lambda each: each[1].chat.topic_writers[said.player])
        seated = [each for each in groups if _is_playing(said, each[1].chat.table)]
        return seated[0] if len(seated) == 1 else None


def _is_playing(said: Said, table: Table | None) -> bool:
    return table is not None and said.player in table.seats and said.typed_at < table.listens_until


def _add(notebook: Notebook, entry: str) -> tuple[Notebook, Edit | TopicProblem]:
    word, *others = re.split("[/=]", entry)
    topic = make_topic(word, others)
    if isinstance(topic, TopicProblem):
        return notebook, topic
    if any(map(commands.parse, topic.spellings)):
        return notebook, Edit.IS_COMMAND
    added = with_topic(notebook, topic)
    return (added, Edit.ADDED) if added else (notebook, Edit.FULL)


def _remove(notebook: Notebook, entry: str) -> tuple[Notebook, Edit]:
    removed = without_topic(notebook, entry)
    return removed, Edit.NOT_FOUND if removed == notebook else Edit.REMOVED

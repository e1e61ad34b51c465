"""The 1:1 chat's view into a person's groups."""

from core.game import Notice, Secret
from core.moves import Command, Said
from core.table.state import Games, Table, TableNote
from webhook.bot.deciding import Decision
from webhook.chat import BotNote
from webhook.store.chats import Chats
from webhook.store.people import People
from webhook.store.records import NewerFormatError


def secret_at(table: Table | None, games: Games) -> Secret | None:
    return games[table.kind].secret(table.game) if table and table.is_running else None


def may_be_lost(said: Said, decision: Decision) -> bool:
    """Whether the message meant nothing here, and so may have been meant for a group."""
    shrugs = (TableNote.NO_GAME, TableNote.CARRY_ON, TableNote.MENU)
    meant_nothing = any(isinstance(news, Notice) and news.about in shrugs for news in decision.news)
    return meant_nothing and said.command is not Command.MENU


class PrivateDesk:
    def __init__(self, chats: Chats, people: People, games: Games) -> None:
        self._chats, self._people, self._games = chats, people, games

    def topics_of(self, person: str, now: int) -> list[tuple[Table, Secret]]:
        """The person's current topic in each group where they explain."""
        topics = []
        for chat in self._people.chats(person):
            try:
                table = self._chats.peek(chat).chat.table
            except NewerFormatError:
                continue
            secret = secret_at(table, self._games)
            if table and now < table.expires_at and secret and secret.player == person:
                topics.append((table, secret))
        return topics

    def redirect(self, said: Said, decision: Decision) -> Decision:
        """A clue typed in the 1:1 chat gets a pointer to the group."""
        if may_be_lost(said, decision) and self.topics_of(said.player, said.typed_at):
            return Decision(
                decision.chat, (*decision.news[:-1], Notice(BotNote.CLUE_IN_GROUP)), decision.change
            )
        return decision

"""What the group's board calls each player, for their chips on the page."""

from collections.abc import Iterable
from contextlib import suppress

from core.cards.names import label, shown_name
from webhook.bot.bot import Bot
from webhook.chat import key_of
from webhook.playground.standin import Chat, Person
from webhook.store.connection import UNAVAILABLE


class Labels:
    """Namesakes are numbered in the order that they sat down, which only the bot knows."""

    def __init__(self, bot: Bot | None) -> None:
        self._bot = bot
        self._at_table: dict[str, str] = {}

    def refresh(self, group: Chat) -> None:
        if self._bot is None:
            return
        with suppress(*UNAVAILABLE):
            table = self._bot.chat_at(key_of(group.id)).table
            self._at_table = {who: name for who, name in table.names.items() if name} if table else {}

    def of(self, people: Iterable[Person]) -> dict[str, str]:
        """By user ID. Those not at the table are labelled as if they joined it now, in order."""
        names = dict(self._at_table)
        for person in people:
            if person.id not in names:
                names[person.id] = shown_name(person.name, names.values())
        return {who: label(name) for who, name in names.items()}

"""What came of one event, drawn and handed to the outbox."""

import uuid
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from core.game import News, Secret
from core.table.state import Chat, Table
from webhook.bot.deciding import Decision
from webhook.bot.parts import Bot
from webhook.chat import Incoming, Json, Reply, Whisper
from webhook.store.chats import Unshown
from webhook.views import secret as secret_view
from webhook.views.render import Screen, render, render_again

# In one reply.
MAX_MESSAGES = 5


class Answer(NamedTuple):
    question: Unshown
    news: tuple[News, ...]


def secrets_of(bot: Bot, chat: Chat) -> tuple[Secret, ...]:
    return chat.table.secrets(bot.games) if chat.table else ()


@dataclass(frozen=True, slots=True)
class Sending:
    bot: Bot
    event: Incoming
    deadline: float
    # Added to, for the request to wait on.
    sends: list[Future[None]]

    def tell(self, decision: Decision, answers: Sequence[Answer] = (), *, was_raced: bool = False) -> None:
        bot, event = self.bot, self.event
        if not event.reply_token:
            return
        screen = Screen(
            bot.hosted,
            event.place.is_private,
            partial(bot.bot_id.get, self.deadline),
            bot.outbox.is_pushing,
            event.quote_token,
            was_raced,
            speaker=event.sender,
            may_mention=not event.place.is_private,
        )
        reply = render(decision.chat, decision.news, screen)
        if farewell := decision.farewell:
            reply = Reply(render(farewell.state, farewell.news, screen).messages + reply.messages, True)
        earlier: list[Json] = []
        shows = list(decision.shows)
        for question, news in answers:
            messages = render_again(decision.chat, news, screen, question.outcome.quote_token)
            if len(earlier) + len(messages) + len(reply.messages) <= MAX_MESSAGES:
                earlier += messages
                shows.append(question.event_id)
            else:
                bot.chats.mark_failed(event.place.key, question.event_id)
        self._send(Reply(earlier + reply.messages, reply.rings_phones), shows)

    def _send(self, reply: Reply, shows: list[str]) -> None:
        bot, event = self.bot, self.event

        def settle(is_shown: bool) -> None:
            for outcome in shows:
                (bot.chats.mark_shown if is_shown else bot.chats.mark_failed)(event.place.key, outcome)

        def is_member(person: str) -> bool:
            return person == event.sender or bool(bot.line.display_name(event.place, person))

        if not reply.messages:
            settle(True)
        elif send := bot.outbox.reply(event.place.key, event.reply_token, reply, settle, is_member):
            self.sends.append(send)

    def push(self, table: Table, secret: Secret) -> None:
        bot, chat = self.bot, self.event.place.key
        # After a failover the same draw can be made again, with another topic or explainer.
        draw = f"{chat} {table.opened_at} {secret.serial} {secret.player} {secret.word}"
        retry_key = uuid.uuid5(uuid.NAMESPACE_OID, draw)
        whisper = Whisper(secret.player, [secret_view.told([(table, secret)], bot.hosted)], str(retry_key))
        if send := bot.outbox.push(whisper, lambda: secret in secrets_of(bot, bot.chats.peek(chat).chat)):
            self.sends.append(send)

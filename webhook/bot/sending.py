"""What came of one event, drawn and handed to the outbox."""

import uuid
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from core.game import Secret
from core.table.state import Chat, Table
from webhook.bot.deciding import Decision
from webhook.bot.parts import Bot
from webhook.chat import Incoming, Reply, Whisper
from webhook.views import secret as secret_view
from webhook.views.render import Screen, render


def secrets_of(bot: Bot, chat: Chat) -> tuple[Secret, ...]:
    return chat.table.secrets(bot.games) if chat.table else ()


@dataclass(frozen=True, slots=True)
class Sending:
    bot: Bot
    event: Incoming
    deadline: float
    # Added to, for the request to wait on.
    sends: list[Future[None]]

    def tell(self, decision: Decision, *, is_stored: bool, was_raced: bool = False) -> None:
        bot, event = self.bot, self.event
        if event.reply_token:
            bot_id = partial(bot.bot_id.get, self.deadline)
            screen = Screen(
                bot.hosted,
                event.place.is_private,
                bot_id,
                bot.outbox.is_pushing,
                event.quote_token,
                was_raced,
                speaker=event.sender,
                may_mention=not event.place.is_private,
            )
            reply = render(decision.chat, decision.news, screen)
            if farewell := decision.farewell:
                reply = Reply(render(farewell.state, farewell.news, screen).messages + reply.messages, True)
            self._send(reply, is_stored=is_stored)

    def _send(self, reply: Reply, *, is_stored: bool) -> None:
        bot, event = self.bot, self.event

        def settle(is_shown: bool) -> None:
            if is_stored:
                (bot.chats.mark_shown if is_shown else bot.chats.mark_failed)(event.place.key, event.event_id)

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

"""What came of one event, put into words and handed to the outbox."""

import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from core.cards.messages import Message, Plain, Reply
from core.cards.view import Screen
from core.chat.state import Chat
from core.moves import PlayerId
from core.news import MAIN, News, Secret
from core.replies.render import render
from core.replies.secrets import secrets_told
from core.table.subjects import this_turn
from webhook.bot.bot import Bot
from webhook.bot.deciding import Decision
from webhook.chat import Event, Whisper
from webhook.store.codec import Unshown
from webhook.store.connection import UNAVAILABLE
from webhook.store.sent_cards import SentCard

# In one reply.
MAX_MESSAGES = 5
_LATE = "返事が届かなかったかも。もう一度送るね"


def reply(
    bot: Bot,
    event: Event,
    decision: Decision,
    deadline: float,
    answers: Sequence[tuple[Unshown, Sequence[News]]] = (),
    *,
    was_raced: bool = False,
) -> list[Future[None]]:
    """`answers` are to earlier questions, whose own replies were not shown."""
    if not event.reply_token:
        return []
    chat, shows = event.place.key, list(decision.shows)
    screen = Screen(
        event.place.is_private,
        bot.bot_id.get(deadline),
        event.sender,
        event.quote_token,
        was_raced,
        chat=chat,
    )
    told = render(decision.chat, decision.news, bot.games, screen)
    if farewell := decision.farewell:
        told = Reply(
            [*render(farewell.state, farewell.news, bot.games, screen).messages, *told.messages], True
        )
    earlier: list[Message] = []
    for question, news in answers:
        messages = render(decision.chat, news, bot.games, replace(screen, quote="")).messages
        # It comes after other messages, so it quotes its question. The greeting has none.
        if messages and question.quote_token:
            messages = [Plain([_LATE], question.quote_token), *messages]
        if len(earlier) + len(messages) + len(told.messages) <= MAX_MESSAGES:
            earlier += messages
            shows.append(question.event_id)
        else:
            bot.chats.mark_failed(chat, question.event_id)

    def settle(is_shown: bool, message_ids: Sequence[str] = ()) -> None:
        for event_id in shows:
            (bot.chats.mark_shown if is_shown else bot.chats.mark_failed)(chat, event_id)
        table = decision.chat.table
        if message_ids and table and any(each.slot == MAIN for each in decision.news):
            card = SentCard(event.said.message_id if event.said else "", this_turn(table))
            bot.chats.note_cards(chat, message_ids, card)

    def is_member(person: PlayerId) -> bool:
        return person == event.sender or bool(bot.line.display_name(event.place, person))

    if not (earlier or told.messages):
        settle(True)
        return []
    whole = Reply([*earlier, *told.messages], told.rings_phones)
    send = bot.outbox.reply(chat, event.reply_token, whole, settle, is_member)
    return [send] if send else []


def push_new_secrets(bot: Bot, chat: str, before: Chat, after: Chat) -> Iterator[Future[None]]:
    def is_still_due(secret: Secret) -> bool:
        return secret in bot.chats.peek(chat).chat.secrets(bot.games)

    for secret in after.secrets(bot.games):
        if (table := after.table) and secret not in before.secrets(bot.games):
            # After a failover the same draw can be made again, with another topic or explainer.
            draw = f"{chat} {table.opened_at} {secret.serial} {secret.player} {secret.word}"
            retry_key = str(uuid.uuid5(uuid.NAMESPACE_OID, draw))
            whisper = Whisper(secret.player, secrets_told([(table, secret)], bot.games), retry_key)
            if send := bot.outbox.push(whisper, partial(is_still_due, secret)):
                yield send
            # お題 needs the hint, which a failover of its own shard may have lost since they sat down.
            with suppress(*UNAVAILABLE):
                bot.people.add(secret.player, chat, after.clock - table.people[secret.player].played_at)

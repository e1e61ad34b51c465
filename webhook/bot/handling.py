"""One event: decide, write once, and send."""

import secrets
import uuid
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial

from msgspec.structs import replace as replace_fields

from core.game import Info, News, Notice, Secret, Step
from core.moves import Departed, Edited, Move, Relayed, Said, Unsent
from core.table.entry import respond
from core.table.lexicon import lexicon_of
from core.table.private import ForGroup
from core.table.state import Chat, Table, TableNote
from webhook import metrics
from webhook.bot.deciding import Decision, decide, erasing
from webhook.bot.lookups import Names
from webhook.bot.parts import Bot
from webhook.chat import BotNote, Incoming, Kind, Reply, Whisper
from webhook.store.chats import MAX_ATTEMPTS, BusyError, Change, Snapshot
from webhook.store.connection import UNAVAILABLE
from webhook.store.people import RENEWED_EVERY
from webhook.views import secret as secret_view
from webhook.views.render import Screen, render


@dataclass(slots=True)
class Handling:
    bot: Bot
    event: Incoming
    said: Said | None
    names: Names
    deadline: float
    is_too_old: bool
    sends: list[Future[None]] = field(default_factory=list)
    # Set once a command in a 1:1 chat has turned out to be for one of the sender's groups.
    relay: ForGroup | None = None
    # Only the first read of a corrupt table can tell, as it sets the table aside.
    was_corrupt: bool = False

    @property
    def key(self) -> str:
        """The chat that is read and written."""
        return self.relay.chat if self.relay else self.event.place.key

    def foresee(self, foreseen: dict[str, Chat]) -> None:
        """Start the look-ups that this event will need. `foreseen` has the chats as the batch leaves them."""
        if self.is_too_old or not self.said or not (move := self._move()):
            return
        if self.key not in foreseen:
            before = self.bot.chats.peek(self.key)
            self.was_corrupt = before.was_corrupt
            foreseen[self.key] = before.chat
        chat = foreseen[self.key]
        table = chat.table
        if not (table and table.is_running and self.event.sender in table.seats):
            foreseen[self.key] = self._respond(chat, move).state
        self.names.ask(foreseen[self.key], self.event.place)

    def run(self, before: Snapshot | None, *, has_ticket: bool) -> None:
        bot, event = self.bot, self.event
        for _ in range(MAX_ATTEMPTS):
            before = before or bot.queue.turn_of(self.key, event.event_id, self.deadline)
            bot.recorder.settle(self.key, before.owed)
            if before.is_applied or self.is_too_old:
                self._repeat(before, has_ticket)
                return
            if self.said and event.timestamp <= before.erased_at:
                self._drop_as_erased(before)
                return
            decision = self._decide(before)
            if relay := next((news for news in decision.news if isinstance(news, ForGroup)), None):
                bot.chats.drop_ticket(self.key, event.event_id)
                self.relay, before = relay, None
                continue
            if before.revision:
                bot.saw(self.key, before.chat)
            # A command is recorded even when it does nothing, or a late copy might do something.
            if not (
                decision.change
                or decision.news
                or has_ticket
                or (before.revision and self._names_a_command())
            ):
                metrics.EVENTS.labels("chatter").inc()
                return
            self._note_newcomers(before.chat, decision.chat)
            self._start_or_stop_record(decision.news)
            waiting = bot.chats.write(self.key, event.event_id, before, decision.change)
            if waiting is not None:
                self._publish(before, decision, was_raced=waiting > 0)
                bot.recorder.settle(self.key, decision.change.owed if decision.change else ())
                return
            before = None
        raise BusyError

    def _decide(self, before: Snapshot) -> Decision:
        bot, event = self.bot, self.event
        if event.kind is Kind.ARRIVED:
            return Decision(before.chat, (Notice(BotNote.GREETING),), None)
        if event.kind is Kind.DISMISSED:
            # A late copy must not erase a game begun since the bot was invited back.
            is_outdated = event.timestamp < before.chat.clock
            return (
                Decision(before.chat, (), None)
                if is_outdated
                else erasing(max(event.timestamp, before.erased_at))
            )

        decision = decide(before, event, self._move(), bot.games, self._respond)
        if self.relay:
            return decision
        if decision.change:
            chat = self.names.fill_in(decision.chat, event.place)
            if chat.today is not before.chat.today and not event.place.is_private:
                chat = replace_fields(
                    chat, today=self.names.fill_in(Chat(table=chat.today), event.place).table
                )
            decision = replace(decision, chat=chat, change=replace(decision.change, chat=chat))
        is_lost = self.was_corrupt or before.was_corrupt or (not before.revision and bot.is_live(event))
        return _after_loss(decision) if is_lost and self._names_a_command() else decision

    def _respond(self, chat: Chat, move: Move) -> Step[Chat]:
        bot, is_private = self.bot, self.event.place.is_private
        return respond(
            chat,
            move,
            bot.games,
            secrets.randbits(64),
            is_private=is_private,
            groups_of=cache(bot.groups_of),
            own_chat_of=bot.own_chat_of,
            record_of=bot.recorder.record_of,
        )

    def _names_a_command(self) -> bool:
        return lexicon_of(self.bot.games).intent(self.event.text, is_addressed=False) is not None

    def _move(self) -> Move | None:
        event = self.event
        if self.relay and self.relay.said:
            return Relayed(self.relay.said, event.timestamp)
        if event.kind is Kind.UNSEND:
            return Unsent(event.message_id, event.timestamp)
        if event.kind is Kind.MEMBERS_LEFT:
            return Departed(event.members, event.timestamp)
        if event.kind is Kind.EDIT and self.said:
            return Edited(self.said, event.timestamp)
        # LINE withholds the ID of someone who has never used its phone app, so they cannot play.
        return self.said if event.sender else None

    def _note_newcomers(self, before: Chat, after: Chat) -> None:
        """So that a person's 1:1 chat can find the groups where they play or add topics."""
        if self.event.place.is_private or after is before:
            return
        seated = [player for player, _ in _sittings(after) - _sittings(before)]
        writers = [player for player, _ in after.topic_writers.items() - before.topic_writers.items()]
        askers = set(after.today.seats if after.today else ()) - set(
            before.today.seats if before.today else ()
        )
        for player in (*seated, *writers, *askers):
            self.bot.people.add(player, self.event.place.key)

    def _start_or_stop_record(self, news: tuple[News, ...]) -> None:
        """Before the chat is written and the person told, as either is safe to repeat."""
        if Info(TableNote.RECORD_STARTED) in news:
            self.bot.recorder.records.start(self.event.sender, self.event.timestamp)
        elif Info(TableNote.RECORD_STOPPED) in news:
            self.bot.recorder.records.stop(self.event.sender)

    def _drop_as_erased(self, before: Snapshot) -> None:
        """It was typed before the chat was erased, and must bring nothing back."""
        metrics.EVENTS.labels("too_old").inc()
        self.bot.chats.drop_ticket(self.key, self.event.event_id)
        # An attempt that lost its race with the erasure may have noted them already.
        if self.event.sender not in _everyone(before.chat):
            self.bot.people.remove(self.event.sender, self.key)

    def _repeat(self, before: Snapshot, has_ticket: bool) -> None:
        """A copy of an event changes nothing, but is a second chance to show what came of it."""
        metrics.EVENTS.labels("duplicate" if before.is_applied else "too_old").inc()
        if has_ticket:
            self.bot.chats.drop_ticket(self.key, self.event.event_id)
        for each in before.unshown:
            if each.event_id == self.event.event_id:
                self._tell(Decision(before.chat, each.outcome.news, None), is_stored=True)

    def _publish(self, before: Snapshot, decision: Decision, *, was_raced: bool) -> None:
        bot, event, change = self.bot, self.event, decision.change
        metrics.EVENTS.labels("handled").inc()
        if change:
            bot.saw(self.key, decision.chat)
        is_stored = change is not None and change.unshown is not None
        if decision.news:
            self._tell(decision, is_stored=is_stored, was_raced=was_raced)
        table = decision.chat.table
        if table and decision.news and not event.place.is_private:
            for secret in (
                each for each in self._secrets(decision.chat) if each not in self._secrets(before.chat)
            ):
                self._push(table, secret)
                # お題 needs the hint, which a failover of its own shard may have lost since they sat down.
                with suppress(*UNAVAILABLE):
                    bot.people.add(secret.player, self.key)
        for person in (*(_everyone(before.chat) - _everyone(decision.chat)), *event.members):
            if not (table and person in table.seats):
                bot.people.remove(person, self.key)

    def _secrets(self, chat: Chat) -> tuple[Secret, ...]:
        return chat.table.secrets(self.bot.games) if chat.table else ()

    def _tell(self, decision: Decision, *, is_stored: bool, was_raced: bool = False) -> None:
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

    def _push(self, table: Table, secret: Secret) -> None:
        bot, chat = self.bot, self.event.place.key
        # After a failover the same draw can be made again, with another topic or explainer.
        draw = f"{chat} {table.opened_at} {secret.serial} {secret.player} {secret.word}"
        retry_key = uuid.uuid5(uuid.NAMESPACE_OID, draw)
        whisper = Whisper(secret.player, [secret_view.told([(table, secret)], bot.hosted)], str(retry_key))
        if send := bot.outbox.push(whisper, lambda: secret in self._secrets(bot.chats.peek(chat).chat)):
            self.sends.append(send)


def _sittings(chat: Chat) -> set[tuple[str, tuple[int, int]]]:
    """Changes for a player when they sit down, and now and then while they play on."""
    table = chat.table
    if table is None:
        return set()
    return {
        (player, (table.opened_at, table.people[player].played_at // RENEWED_EVERY)) for player in table.seats
    }


def _everyone(chat: Chat) -> set[str]:
    return {
        *chat.topic_writers,
        *(who for table in (chat.table, chat.today) if table for who in table.people),
    }


def _after_loss(decision: Decision) -> Decision:
    """The table is gone from Redis. The next command, even without its /, is told so, once."""
    meant_the_table = all(isinstance(n, Notice) and n.about is TableNote.NO_GAME for n in decision.news)
    if meant_the_table:
        return Decision(decision.chat, (Notice(BotNote.GAME_LOST),), Change(decision.chat))
    return decision

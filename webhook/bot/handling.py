"""One event: decide, write once, and pass the news on to be sent."""

import secrets
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache

from msgspec.structs import replace as replace_fields

from core.game import Info, News, Notice
from core.moves import TIME_TO_SEE, Arrived, Departed, Dismissed, Edited, Move, Said, Unsent
from core.table.entry import Response, respond
from core.table.lexicon import lexicon_of
from core.table.state import Chat, TableNote
from webhook import metrics
from webhook.bot import overtaking
from webhook.bot.deciding import Decision, decide, question_id
from webhook.bot.lookups import Names
from webhook.bot.parts import Bot
from webhook.bot.relaying import relayed
from webhook.bot.sending import Answer, Sending, secrets_of
from webhook.chat import BotNote, Incoming, Kind
from webhook.store.chats import MAX_ATTEMPTS, BusyError, Change, Snapshot, Unshown
from webhook.store.connection import UNAVAILABLE
from webhook.store.people import RENEWED_EVERY


@dataclass(slots=True)
class Handling:
    bot: Bot
    event: Incoming
    said: Said | None
    names: Names
    deadline: float
    is_too_old: bool
    sends: list[Future[None]] = field(default_factory=list)
    # Only the first read of a corrupt table can tell, as it sets the table aside.
    was_corrupt: bool = False
    watched: tuple[str, ...] = field(init=False)
    # The present, if an outage has kept the event waiting.
    shown_at: int = 0

    def __post_init__(self) -> None:
        self.watched = overtaking.watched_by(self.event)
        if self.event.is_redelivery and self.bot.clock.now() - self.event.timestamp > TIME_TO_SEE:
            self.shown_at = self.bot.clock.now()

    @property
    def key(self) -> str:
        return self.event.place.key

    def foresee(self, foreseen: dict[str, Chat]) -> None:
        """Start the look-ups that this event will need. `foreseen` has the chats as the batch leaves them."""
        if self.is_too_old or not self.said or not (move := self._move(self.said)):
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
            before = before or bot.queue.turn_of(self.key, event.event_id, self.deadline, self.watched)
            bot.recorder.settle(self.key, before.owed)
            if before.is_applied or self.is_too_old:
                self._repeat(before, has_ticket)
                return
            decision = self._decide(before)
            self._change_records(before.chat, decision)
            if overtaking.was_erased(event, before):
                self._drop_as_erased(before)
                return
            if before.revision:
                bot.saw(self.key, before.chat)
            new_marks = overtaking.left_by(event, decision.change)
            # A command is recorded even when it does nothing, or a late copy might do something.
            if not (
                decision.change
                or decision.news
                or new_marks
                or has_ticket
                or (before.revision and self._names_a_command())
            ):
                metrics.EVENTS.labels("chatter").inc()
                return
            self._note_newcomers(before.chat, decision.chat)
            if decision.change and decision.change.erases:
                # Afterwards nothing would say whose lists to clean, should this process die.
                self._drop_hints(before.chat, decision.chat)
            news = bot.recorder.truthful(event.sender, relayed(bot, decision.news, event.event_id))
            decision = replace(decision, news=news)
            answers = self._answers(decision.chat, decision.unanswered)
            waiting = bot.chats.write(self.key, event.event_id, before, decision.change, new_marks)
            if waiting is not None:
                self._publish(before, decision, answers, was_raced=waiting > 0)
                bot.recorder.settle(self.key, decision.change.owed if decision.change else ())
                return
            before = None
        raise BusyError

    def _decide(self, before: Snapshot) -> Decision:
        bot, event = self.bot, self.event
        move = self._move(self.said and overtaking.knowing(self.said, self.watched, before))
        decision = decide(before, event, move, bot.games, self._respond, self.shown_at)
        if decision.change and not decision.change.erases:
            chat = self.names.fill_in(decision.chat, event.place)
            if chat.today is not before.chat.today and not event.place.is_private:
                chat = replace_fields(
                    chat, today=self.names.fill_in(Chat(table=chat.today), event.place).table
                )
            decision = replace(decision, chat=chat, change=replace(decision.change, chat=chat))
        is_lost = self.was_corrupt or before.was_corrupt or (not before.revision and bot.is_live(event))
        return _after_loss(decision) if is_lost and self._names_a_command() else decision

    def _respond(self, chat: Chat, move: Move) -> Response:
        bot, is_private = self.bot, self.event.place.is_private
        return respond(
            chat,
            move,
            bot.games,
            secrets.randbits(64),
            is_private=is_private,
            shown_at=self.shown_at,
            groups_of=cache(bot.groups_of),
            own_chat_of=bot.own_chat_of,
            record_of=bot.recorder.record_of,
        )

    def _answers(self, chat: Chat, questions: Iterable[Unshown]) -> list[Answer]:
        """As things stand now, and without doing again what the question did."""
        answers = []
        for each in questions:
            if asked := each.outcome.asked:
                news = relayed(self.bot, self._respond(chat, asked).news)
                answers.append(Answer(each, self.bot.recorder.truthful(asked.player, news)))
        return answers

    def _names_a_command(self) -> bool:
        return lexicon_of(self.bot.games).intent(self.event.text, is_addressed=False) is not None

    def _move(self, said: Said | None) -> Move | None:
        event = self.event
        match event.kind:
            case Kind.UNSEND:
                return Unsent(event.message_id, event.timestamp)
            case Kind.MEMBERS_LEFT:
                return Departed(event.members, event.timestamp)
            case Kind.ARRIVED:
                return Arrived(event.timestamp)
            case Kind.DISMISSED:
                return Dismissed(event.timestamp)
            case Kind.EDIT if said:
                return Edited(said, event.timestamp)
        # LINE withholds the ID of someone who has never used its phone app, so they cannot play.
        return said if event.sender else None

    def _note_newcomers(self, before: Chat, after: Chat) -> None:
        """So that a person's 1:1 chat can find the groups where they play or add topics."""
        if self.event.place.is_private or after is before:
            return
        seated = [player for player, _ in _sittings(after) - _sittings(before)]
        askers = set(after.today.seats if after.today else ()) - set(
            before.today.seats if before.today else ()
        )
        for player in (*seated, *askers):
            self.bot.people.add(player, self.key)
        for player, asked_at in after.topic_writers.items() - before.topic_writers.items():
            self.bot.people.invite(player, self.key, asked_at)

    def _change_records(self, chat: Chat, decision: Decision) -> None:
        """Before the chat is written and the person told, as each change is safe to repeat."""
        records, event, news = self.bot.recorder.records, self.event, decision.news
        is_erased = event.place.is_private and decision.change is not None and decision.change.erases
        if is_erased or Info(TableNote.RECORD_STOPPED) in news:
            records.stop(event.sender, event.timestamp)
        elif Info(TableNote.RECORD_STARTED) in news:
            records.start(event.sender, event.timestamp)
        elif event.kind is Kind.UNSEND:
            # LINE does not promise to say who unsent it.
            for person in [event.sender] if event.sender else _everyone(chat):
                records.unsend(person, event.message_id)

    def _drop_as_erased(self, before: Snapshot) -> None:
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
        own = [
            each for each in before.unshown if each.event_id in (self.event.event_id, question_id(self.event))
        ]
        news: list[News] = [news for each in own for news in each.outcome.news]
        news += [news for answer in self._answers(before.chat, own) for news in answer.news]
        if own:
            shows = tuple(each.event_id for each in own)
            self._sending().tell(Decision(before.chat, tuple(news), None, shows=shows))

    def _sending(self) -> Sending:
        return Sending(self.bot, self.event, self.names.deadline, self.sends)

    def _publish(
        self, before: Snapshot, decision: Decision, answers: list[Answer], *, was_raced: bool
    ) -> None:
        bot, event = self.bot, self.event
        metrics.EVENTS.labels("handled").inc()
        if decision.change:
            bot.saw(self.key, decision.chat)
        if decision.news or answers:
            self._sending().tell(decision, answers, was_raced=was_raced)
        table = decision.chat.table
        if table and decision.news and not event.place.is_private:
            known = secrets_of(bot, before.chat)
            for secret in (each for each in table.secrets(bot.games) if each not in known):
                self._sending().push(table, secret)
                # お題 needs the hint, which a failover of its own shard may have lost since they sat down.
                with suppress(*UNAVAILABLE):
                    bot.people.add(secret.player, self.key)
        self._drop_hints(before.chat, decision.chat)

    def _drop_hints(self, before: Chat, after: Chat) -> None:
        for person in (*(_everyone(before) - _everyone(after)), *self.event.members):
            if not after.has(person):
                self.bot.people.remove(person, self.key)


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

"""One event: load its chat, step, save once, and send."""

import secrets
from concurrent.futures import Future
from functools import cached_property, partial

from msgspec.structs import replace

from core.chat.errands import NeedsGroups
from core.chat.respond import respond
from core.chat.state import Chat
from core.game import Games
from core.hearing.lexicon import lexicon_of
from core.moves import LATEST_ARRIVAL, TIME_TO_SEE, Move
from core.news import Info, News, Step
from core.table.news import Erased
from webhook import metrics
from webhook.bot import gathering, overtaking, sending
from webhook.bot.bot import Bot
from webhook.bot.deciding import Decision, after_loss, caught_up, decide, question_id
from webhook.bot.errands import change_records, run_errands
from webhook.bot.lookups import Names
from webhook.chat import Event
from webhook.store.chats import MAX_ATTEMPTS, BusyError
from webhook.store.codec import Unshown
from webhook.store.layout import Snapshot
from webhook.store.people import arrivals


class Handling:
    def __init__(self, bot: Bot, event: Event, names: Names) -> None:
        self.bot, self.event, self.names, self.key = bot, event, names, event.place.key
        self.watched = overtaking.watched_by(event)
        # Older than LINE ever sends, so its ID may have been forgotten.
        self.is_too_old = not event.only_takes_away and bot.clock.is_older(event.timestamp, LATEST_ARRIVAL)
        # The present, if an outage has kept the event waiting.
        is_late = event.is_redelivery and bot.clock.now() - event.timestamp > TIME_TO_SEE
        self.shown_at = bot.clock.now() if is_late else 0
        self.has_ticket = False
        # Only the first read of a corrupt table can tell, as it sets the table aside.
        self.was_corrupt = False
        # For the request to wait on.
        self.sends: list[Future[None]] = []
        # Once it has been written. A copy of an event has none.
        self.outcome: Decision | None = None
        self._respond = partial(
            respond, games=bot.games, is_private=event.place.is_private, shown_at=self.shown_at
        )

    @cached_property
    def _address(self) -> str | None:
        return self.bot.address.get(self.names.deadline)

    def enter(self) -> Snapshot | None:
        """Read the chat, and take a ticket if the sender is racing."""
        event = self.event
        if not ((event.said or event.is_from_a_page) and event.sender) or self.is_too_old:
            return None
        found = self.bot.chats.enter(self.key, event.id, event.sender, event.timestamp, self.watched)
        if not isinstance(found, Snapshot):
            return None
        # The ticket may have been taken at the table that was then set aside.
        self.has_ticket, self.was_corrupt = found.is_ahead_of_turn or found.was_corrupt, found.was_corrupt
        return found

    def foresee(self, foreseen: dict[str, Chat]) -> None:
        """Start the look-ups that this event will need. `foreseen` has the chats as the batch leaves them."""
        event = self.event
        if self.is_too_old or self.has_ticket or not (event.said and event.sender):
            return
        if self.key not in foreseen:
            before = self.bot.chats.peek(self.key)
            foreseen[self.key] = before.chat
            self.was_corrupt |= before.was_corrupt
        chat = foreseen[self.key]
        if not (chat.table and chat.table.is_running and event.sender in chat.table.seats):
            foreseen[self.key] = self._respond(chat, event.move, seed=0).state
        self.names.ask(foreseen[self.key].table, event.place)

    def run(self, before: Snapshot | None, deadline: float) -> None:
        bot, event = self.bot, self.event
        for _ in range(MAX_ATTEMPTS):
            before = before or bot.queue.turn_of(self.key, event.id, deadline, self.watched)
            bot.recorder.settle(self.key, before.owed)
            if before.is_applied or self.is_too_old:
                self._repeat(before)
                return
            chat, move = caught_up(before, event, bot.games, self.shown_at), overtaking.move_of(event, before)
            step = self._step(chat, move) if move else Step(chat)
            if before.is_ahead_of_turn and not _can_be_tried_early(before, step):
                before = None
                continue
            change_records(bot, event, before.chat, step.news)
            if overtaking.was_erased(event, before):
                self._drop_as_erased(before)
                return
            if self._save_and_send(before, self._decision(before, step)):
                return
            before = None
        raise BusyError

    def _step(self, chat: Chat, move: Move) -> Step[Chat]:
        """Few moves depend on the sender's groups or the pages' address, so those are fetched only then."""
        bot, event = self.bot, self.event
        step_given = partial(self._respond, chat, move, seed=secrets.randbits(64), groups=None)
        step = step_given()
        if NeedsGroups() in step.news:
            step_given = partial(step_given, groups=bot.groups_of(event.sender))
            step = step_given()
        if event.is_from_a_page or not _opens_pages(chat, step.state, bot.games):
            return step
        self.names.ask(step.state.table, event.place)
        return step_given(can_serve_pages=False) if self._address == "" else step

    def _decision(self, before: Snapshot, step: Step[Chat]) -> Decision:
        decision = decide(before, self.event, step, self.bot.games, self.shown_at)
        if decision.change and not (decision.change.erases or self.event.is_from_a_page):
            chat = self.names.fill_in(decision.chat, before.chat, self.event.place)
            decision = replace(decision, chat=chat, change=replace(decision.change, chat=chat))
        is_lost = (
            self.was_corrupt or before.was_corrupt or (not before.revision and self.bot.is_live(self.event))
        )
        return after_loss(decision) if is_lost and self._names_a_command() else decision

    def _save_and_send(self, before: Snapshot, decision: Decision) -> bool:
        """False if another write came first."""
        bot, event, change = self.bot, self.event, decision.change
        if before.revision and not before.is_ahead_of_turn:
            bot.saw(self.key, before.chat)
        new_marks = overtaking.left_by(event, change)
        is_idle = not (change or decision.news or new_marks or self.has_ticket or event.is_from_a_page)
        # A command is recorded even when it does nothing, or a late copy might do something.
        if is_idle and not (before.revision and self._names_a_command()):
            metrics.EVENTS.labels("chatter").inc()
            return True
        if change and not event.place.is_private:
            bot.people.note_arrivals(self.key, before.chat, decision.chat, event.timestamp)
        if change and change.erases:
            # Afterwards nothing would say whose lists to clean, should this process die.
            bot.people.note_departures(self.key, before.chat, decision.chat)
        decision = replace(decision, news=self._with_errands_run(decision.news, event.id))
        answers = [(each, self._answer(decision.chat, each)) for each in decision.unanswered]
        waiting = bot.chats.write(self.key, event.id, before, change, new_marks)
        if waiting is None:
            return False

        self.outcome = decision
        metrics.EVENTS.labels("handled").inc()
        if change or before.is_ahead_of_turn:
            bot.saw(self.key, decision.chat)
        if decision.news or answers:
            news = gathering.with_records(bot, decision.news, change.owed if change else ())
            decision = replace(decision, news=news)
            self.sends += sending.reply(
                bot, event, decision, self.names.deadline, answers, was_raced=waiting > 0
            )
        if decision.news and not event.place.is_private:
            self.sends += sending.push_new_secrets(bot, self.key, before.chat, decision.chat)
        bot.people.note_departures(self.key, before.chat, decision.chat, event.departed)
        bot.recorder.settle(self.key, change.owed if change else ())
        return True

    def _answer(self, chat: Chat, unshown: Unshown) -> tuple[News, ...]:
        """Its news. A question is answered as things stand now, without doing again what it did."""
        if unshown.asked is None:
            return unshown.news
        groups = self.bot.groups_of(unshown.asked.player) if self.event.place.is_private else {}
        news = self._respond(chat, unshown.asked, seed=0, groups=groups).news
        return self._with_errands_run(news)

    def _with_errands_run(self, news: tuple[News, ...], event_id: str = "") -> tuple[News, ...]:
        return run_errands(self.bot, self.event.place, self.names, news, lambda: self._address, event_id)

    def _names_a_command(self) -> bool:
        said = self.event.said
        return (
            said is not None and lexicon_of(self.bot.games).intent(said.text, is_addressed=False) is not None
        )

    def _drop_as_erased(self, before: Snapshot) -> None:
        metrics.EVENTS.labels("too_old").inc()
        self.bot.chats.drop_ticket(self.key, self.event.id)
        # An attempt that lost its race with the erasure may have noted them already.
        if self.event.sender not in before.chat.everyone:
            self.bot.people.remove(self.event.sender, self.key)

    def _repeat(self, before: Snapshot) -> None:
        """A copy of an event changes nothing, but is a second chance to show what came of it."""
        event = self.event
        metrics.EVENTS.labels("duplicate" if before.is_applied else "too_old").inc()
        if self.has_ticket:
            self.bot.chats.drop_ticket(self.key, event.id)
        if own := [each for each in before.unshown if each.event_id in (event.id, question_id(event))]:
            own.sort(key=lambda each: each.asked is not None)
            news = tuple(news for each in own for news in self._answer(before.chat, each))
            decision = Decision(before.chat, news, shows=tuple(each.event_id for each in own))
            self.sends += sending.reply(self.bot, event, decision, self.names.deadline)


def _opens_pages(before: Chat, after: Chat, games: Games) -> bool:
    old, new = before.table, after.table
    return new is not None and new.has_pages(games) and (old is None or old.number != new.number)


def _can_be_tried_early(before: Snapshot, step: Step[Chat]) -> bool:
    """Most moves meet no rival, and need no second read. But only the chat's own write can be refused."""
    reaches_further = any(isinstance(each, Info | Erased) for each in step.news)
    return not (reaches_further or before.unshown or arrivals(before.chat, step.state))

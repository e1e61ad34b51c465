"""One chat at the stand-in: typing, looking at the screen, and keeping the record."""

import re
import time
from itertools import pairwise
from typing import NamedTuple

from core.games.bob.calendar import word_of_day
from tests.slow.faults import phrases
from tests.slow.faults.boards import (
    answers_record,
    read_board,
    read_buttons,
    read_ended_topics,
    read_topics,
    replies,
)
from tests.slow.faults.model.days import day_of
from tests.slow.faults.phrases import NAMES, ONLOOKER
from tests.slow.faults.record import Record, Seen, Turn, Typed

# By the events' timestamps, which run ahead of the wall clock: a person's pace, without the wait.
TURN_MS = 6000
MINUTE = 60_000
NUDGES = 20
# A webhook waits this long for its replies, and is then answered whatever becomes of them.
REPLY_WAIT_SECONDS = 1.0


class StuckError(Exception):
    """The game is going nowhere, which the checker will report."""


class Tap(NamedTuple):
    """Said in place of a text: what the button sends, and what stands for that in the record."""

    sends: str
    recorded: str


class Table:
    """A group, or with `is_solo` one person's 1:1 chat. With `is_behind`, its first events arrive late.

    With a `home`, it is a second group of that table's people, whose 1:1 chats are read there.
    """

    def __init__(self, line, post, rng, *, is_solo=False, is_behind=False, home=None):
        self.line, self.post, self.rng, self.is_solo = line, post, rng, is_solo
        players = NAMES[: 1 if is_solo else rng.choice((2, 3) if home else (3, 4, 4))]
        self.people = (
            home.people
            if home
            else {
                name: line.person(name, "non-friend" if not is_solo and rng.random() < 0.15 else "friend")
                for name in (*players, ONLOOKER)
            }
        )
        self.chat = self.people[players[0]].chat if is_solo else line.group(self.people.values())
        self.record = Record(self.chat.id, players, was_behind=is_behind)
        self.clock = home.clock if home else line.now() + (-15 if is_behind else 60) * MINUTE
        self.rules_after_a_failover = lambda: None
        self.events = 0
        self.turns_left = 0
        # What the chat's buttons send, oldest first.
        self.buttons = []
        self._screens = {None: self.chat} | {
            name: each.chat for name, each in self.people.items() if not (is_solo or home)
        }
        self._typed = {}
        self._reply_tokens = {}
        self._event_of, self._asked_for_record = {}, {}
        self._pushed = {}
        self._explained = []

    def say(self, said, *, is_private=False, has_one_winner=False):
        """Each (name, text) is typed a moment after the last. Returns the replies to these messages."""
        self.turns_left -= 1
        if self.turns_left < 0:
            raise StuckError
        self.clock += TURN_MS
        events = [self._type(name, text, is_private) for name, text in said]
        has_talk = not self.is_solo and self.rng.random() < 0.2
        talk = [self._type(ONLOOKER, self.rng.choice(phrases.SMALL_TALK))] if has_talk else []
        turn = self._deliver(events, talk, may_hold_one=has_one_winner)
        own = {event["webhookEventId"] for event in events}
        return [seen for seen in turn.seen if seen.answers in own]

    def type_only(self, name, text, *, is_private=False, counts="on arrival"):
        """The event, for `arrive`. The record has it on arrival, at once, or never."""
        self.clock += TURN_MS
        event = self._type(name, text, is_private)
        if counts != "on arrival":
            typed = self._typed.pop(event["webhookEventId"])
            self.sweep([typed] if counts == "at once" else [])
        return event

    def arrive(self, event):
        self._deliver([self.post.again(event)], [], may_hold_one=False)

    def move(self, said, *, has_one_winner=False):
        """Say it, and return the board that follows."""
        seen = self.say(said, has_one_winner=has_one_winner)
        if has_one_winner:
            # With no board, someone speaks up, which should bring out the one that was missed.
            board = _board_in(seen) or (not self.is_solo and _board_in(self.say([(ONLOOKER, phrases.NUDGE)])))
            if board:
                return board
        return self.look()

    def look(self):
        """The board that 状況 shows, or None if there is no game."""
        return _board_in(self.ask(self.rng.choice(self.record.players), phrases.STATUS))

    def ask(self, name, text, *, is_private=False):
        """Again until it is answered."""
        while not (seen := self.say([(name, text)], is_private=is_private)):
            pass
        return seen

    def ask_for_record(self, name):
        """In their 1:1 chat. If no answer comes they only nudge the bot, which must remember the question."""
        question = self.type_only(name, phrases.RECORD, is_private=True)
        self._asked_for_record[self.people[name].chat] = question["webhookEventId"]
        self.arrive(question)
        for _ in range(NUDGES):
            reply = (
                seen for seen in self.record.turns[-1].seen if seen.answers == question["webhookEventId"]
            )
            if any(answers_record(seen.text) for seen in reply):
                return
            # Time for an outage of LINE's to pass.
            time.sleep(0.5)
            self.say([(name, phrases.NUDGE)], is_private=True)

    def wait(self, milliseconds):
        """Nothing is still on its way after so long."""
        self.say([])
        self.clock += milliseconds

    def wait_until(self, time):
        self.wait(0)
        self.clock = time

    def finish(self, spoilt_tokens, downtimes):
        """Adds what has appeared since the last turn, which turns a fault met, and each day's answer."""
        self.sweep()
        turns = self.record.turns
        for previous, turn in pairwise(turns):
            turn.was_disturbed = (
                turn.ended - previous.ended >= REPLY_WAIT_SECONDS
                or any(down.started <= turn.ended and previous.ended <= down.ended for down in downtimes)
                or any(self._reply_tokens[typed.event_id] in spoilt_tokens for typed in turn.typed)
            )
        self.record.answers = {day: word_of_day(day) for day in {day_of(turn.clock) for turn in turns}}

    def topic_of(self, name):
        """The pushed topic if a new one came, else the answer to お題; None if they have none."""
        topics = [topic for topic in self._pushed.pop(name, []) if topic not in self._explained]
        if not topics:
            reply = self.ask(name, phrases.TOPIC, is_private=True)
            topics = [topic for seen in reply for topic in read_topics(seen.text)]
        # A riddle's answer may come with any reply, if its own was lost.
        topics = [topic for topic in topics if topic not in self.record.riddles.values()]
        self._explained += topics
        return topics[-1] if topics else None

    def sweep(self, typed=()):
        """End a turn, with whatever has appeared since the last."""
        turn = Turn(list(typed), [], time.monotonic(), self.clock, self.rules_after_a_failover())
        with self.line.lock:
            for reader, chat in self._screens.items():
                turn.seen += self._read(chat, reader)
                chat.log.clear()
        for seen in turn.seen:
            if seen.answers is None:
                self._pushed.setdefault(seen.reader, []).extend(read_topics(seen.text))
            elif seen.reader is None:
                # Its push may have come late, and still be unread.
                self._explained += read_ended_topics(seen.text)
                self.buttons += read_buttons(seen.encoded)
        self.record.turns.append(turn)
        return turn

    def _read(self, chat, reader):
        """An answer that is given again follows a line that quotes its question."""
        question = None
        for each in chat.from_bot:
            is_again = each.text.startswith(phrases.AGAIN)
            if is_again and each.quotes:
                question = self._event_of[each.quotes]
                continue
            yield Seen(each.text, each.encoded, question or each.answers, reader)
            question = None
            # A reply that LINE rejected comes as one plain text, which quotes nothing.
            if is_again and answers_record(each.text):
                record = "\n".join(
                    re.findall("^(?:遊んだ回数：|勝ち：|連続：|戦績はまだ).*", each.text, re.MULTILINE)
                )
                yield Seen(record, answers=self._asked_for_record[chat], reader=reader)

    def _deliver(self, events, talk, *, may_hold_one):
        delivered = self.post.deliver(self, events, talk, may_hold_one=may_hold_one)
        return self.sweep(filter(None, (self._typed.pop(each["webhookEventId"], None) for each in delivered)))

    def _type(self, name, text, is_private=False):
        self.clock += self.rng.randint(1, 100)
        self.events += 1
        person = self.people[name]
        sent, text = text if isinstance(text, Tap) else (text, text)
        if text == phrases.LEAVES_THE_GROUP:
            event = self.line.member_left(self.chat, person, timestamp=self.clock)
            # Invited straight back, though with no seat.
            self.line.member_joined(self.chat, person)
        elif text == phrases.BLOCKS:
            friendship, event = person.friendship, self.line.unfollow(person, timestamp=self.clock)
            person.friendship = friendship
        elif text == phrases.REMOVES_THE_BOT:
            event = self.line.leave(self.chat, timestamp=self.clock)
        else:
            chat = person.chat if is_private else self.chat
            event = self.line.text(chat, person, sent, timestamp=self.clock)
            self._event_of[event["message"]["id"]] = event["webhookEventId"]
        self._reply_tokens[event["webhookEventId"]] = event.get("replyToken")
        self._typed[event["webhookEventId"]] = Typed(
            event["webhookEventId"], name, text, self.clock, is_private
        )
        return event


def _board_in(seen):
    return next(filter(None, map(read_board, replies(seen).values())), None)

"""毎日ボブ: one card a day, for the group's first message from 7:00, with yesterday's marks and no answer."""

from dataclasses import replace

from tests.slow.faults import phrases
from tests.slow.faults.boards import read_marks
from tests.slow.faults.model.days import HOUR, day_of, start_of
from tests.slow.faults.record import Problem
from tests.slow.faults.topic_checks import LEAKED, gives_away

UNDUE, TWICE, MISSING = "morning card not due", "morning card twice", "morning card missing"
MISREPORTED = "yesterday's riddle misreported"
MORNING = 7 * HOUR
# It stops after this many mornings on which nobody played.
PATIENCE = 7
_CLUE, _YESTERDAY = "ボブ「", "きのうの答えは"


class MorningChecks:
    def __init__(self, record, verdict, season):
        self.record, self.verdict, self.season = record, verdict, season
        self.is_on = False
        self.played_on = self.greeted_on = 0
        # The turns that switched it, or kept it going.
        self.stored_in = []
        # For each turn that was a morning's first: its day, and the cards that answered it, as (turn, event).
        self.days, self.cards = {}, {}
        self.typed = {
            typed.event_id: (at, typed) for at, turn in enumerate(record.turns) for typed in turn.typed
        }

    def run(self):
        for at, turn in enumerate(self.record.turns):
            said = [
                each for each in turn.typed if not each.is_private and each.text != phrases.LEAVES_THE_GROUP
            ]
            if said:
                self._hear(at, said)
            shown = [seen for seen in turn.seen if seen.reader is None]
            for previous, seen in zip([None, *shown], shown, strict=False):
                if _YESTERDAY in seen.text:
                    self._see(at, self._with_its_question(at, seen, previous))
        for at, cards in self.cards.items():
            # Asking for the riddle brings the day's card instead, and the wish to stop may have come first.
            texts = {typed.text for typed in self.record.turns[at].typed}
            if not (cards or texts & {phrases.TODAY, phrases.STOP_MORNINGS} or self._was_disturbed(at, at)):
                self._report(MISSING, at, at)

    def _hear(self, at, said):
        time, texts = max(typed.timestamp for typed in said), {typed.text for typed in said}
        day, last_morning = day_of(time), day_of(time - MORNING)
        if self.is_on and day > self.played_on + PATIENCE:
            self.is_on = False
            self.verdict.played["mornings: lapsed"] += 1
        if self.is_on and self.greeted_on < day == last_morning:
            self.greeted_on, self.days[at], self.cards[at] = day, day, []
        elif self.is_on and self.greeted_on < day and 0 < start_of(day) + MORNING - time < 60_000:
            self.verdict.played["mornings: a message just before 7:00"] += 1
        if phrases.MORNINGS in texts and not self.is_on:
            self.is_on, self.greeted_on = True, last_morning
        if phrases.STOP_MORNINGS in texts:
            self.verdict.played.update(["mornings: stopped"] * self.is_on)
            self.is_on = False
        if texts & {phrases.MORNINGS, phrases.STOP_MORNINGS, phrases.TODAY}:
            self.played_on = day
            self.stored_in.append(at)

    def _with_its_question(self, at, card, previous):
        """When a morning's first question is answered again, its card follows, and quotes nothing."""
        asked_in, _ = self.typed.get(previous and previous.answers, (at, None))
        said_in, typed = self.typed.get(card.answers, (None, None))
        is_unexplained = typed and typed.text != phrases.TODAY and said_in not in self.cards
        follows_it = asked_in < at and asked_in in self.cards and _YESTERDAY not in previous.text
        return replace(card, answers=previous.answers) if is_unexplained and follows_it else card

    def _see(self, at, seen):
        if seen.answers not in self.typed:
            # One of the messages around an erasure, which the record leaves out.
            return
        said_in, typed = self.typed[seen.answers]
        if seen.text.startswith(phrases.AGAIN):
            # As plain text, a card that is given again does not say which it was.
            self._check_secrecy(at, seen, said_in)
            return
        if typed.text == phrases.TODAY:
            return
        self._check_secrecy(at, seen, said_in)
        if said_in not in self.cards:
            has_had_one = any(
                self.cards[each] for each, day in self.days.items() if day == day_of(typed.timestamp)
            )
            self._report(TWICE if has_had_one else UNDUE, at, said_in)
            return
        earlier = self.cards[said_in]
        if earlier and (earlier[-1][1] != seen.answers or not self._was_disturbed(said_in, at)):
            self._report(TWICE, at, said_in)
        self.verdict.played["mornings: card again" if earlier else "mornings: card"] += 1
        earlier.append((at, seen.answers))
        self._check_marks(at, seen, said_in)

    def _check_secrecy(self, at, seen, said_in):
        # A plain text may begin with a topic that has ended, and happens to be the same word.
        card = replace(
            seen, text=seen.text[seen.text.find(_CLUE) :], encoded=seen.encoded * seen.text.startswith(_CLUE)
        )
        if gives_away(card, self.record.answers[day_of(self.record.turns[said_in].clock)]):
            self._report(LEAKED, at, said_in, "today's answer was on the morning's card")

    def _check_marks(self, at, seen, said_in):
        """Who is listed is not checked, only that each mark is right."""
        yesterday = self.days[said_in] - 1
        riddles = self.season.riddles.items()
        right = {name: each[yesterday][-1].mark for name, each in riddles if yesterday in each}
        shown = read_marks(seen.text)
        for name, mark in shown:
            if mark not in (right.values() if phrases.is_no_name(name) else [right.get(name)]):
                self._report(MISREPORTED, at, said_in, f"showed {shown}, not {right}")
        self.verdict.played.update(["mornings: with yesterday's marks"] * bool(shown))

    def _was_disturbed(self, first, last):
        return any(turn.was_disturbed for turn in self.record.turns[first : last + 1])

    def _report(self, kind, at, said_in, detail=""):
        minutes = (self.record.turns[said_in].clock + 9 * HOUR) // 60_000
        detail = detail or f"for turn {said_in}, at {minutes // 60 % 24}:{minutes % 60:02}"
        stored_in = (
            *(each for each in self.stored_in if each <= at),
            *(each for each in self.days if each <= at),
        )
        self.verdict.problems.append(
            Problem(kind, self.record.chat_id, at, detail, rests_on=(said_in, ()), stored_in=stored_in)
        )

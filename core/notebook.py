"""What a chat keeps from one evening to the next. It names no people."""

import base64
import hashlib
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict, replace

from core.habit import Habit
from core.house import House

MAX_TAUGHT_WORDS = 200
MAX_TOPICS_SEEN = 7000


def fingerprint(text: str, size: int = 6) -> str:
    """Recognises a word again without keeping it."""
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=size).digest()
    return base64.b64encode(digest).decode().rstrip("=")


class Notebook(Struct, frozen=True, omit_defaults=True):
    # Reading to spelling, oldest first.
    taught: dict[str, str] = {}
    # Marks of the topics drawn, oldest first. One string, as every message decodes it.
    seen: str = ""
    house: House = House()
    # Each is a topic, then its other spellings.
    own_topics: tuple[tuple[str, ...], ...] = ()
    has_offered_record: bool = False
    # By reading, a fingerprint of the message that taught it.
    taught_in: dict[str, str] = {}
    # When each entry was last changed, so that an event which arrives late spares what came after it.
    changed_at: dict[str, int] = {}
    # Buttons name their game by its number, so yesterday's must not come round again.
    tables_opened: int = 0
    # The kinds of game that are running, or that lapsed while they were and have not been mentioned since.
    unfinished: tuple[str, ...] = ()
    # The highest score here, whoever's it was, under a name that its game chooses.
    bests: dict[str, int] = {}
    habit: Habit = Habit()

    def teaching(self, reading: str, word: str, message_id: str) -> "Notebook":
        words = [*self.forgetting(reading).taught.items(), (reading, word)]
        taught_in = self.taught_in | {reading: fingerprint(message_id)}
        return replace(self, taught_in=taught_in)._with_words(words[-MAX_TAUGHT_WORDS:])

    def forgetting(self, reading: str) -> "Notebook":
        return self._with_words(each for each in self.taught.items() if each[0] != reading)

    def without_message(self, message_id: str) -> "Notebook":
        mark = fingerprint(message_id)
        reading = next((reading for reading, each in self.taught_in.items() if each == mark), None)
        return self if reading is None else self.forgetting(reading)

    def having_seen(self, mark: str) -> "Notebook":
        if self.seen.endswith(mark):
            return self
        marks = [*(other for other in self.seen.split() if other != mark), mark]
        return replace(self, seen=" ".join(marks[-MAX_TOPICS_SEEN:]))

    def not_having_seen(self, mark: str) -> "Notebook":
        return replace(self, seen=" ".join(other for other in self.seen.split() if other != mark))

    def with_best(self, contest: str, score: int) -> "Notebook":
        is_same = self.bests.get(contest, 0) == score
        return self if is_same else replace(self, bests=self.bests | {contest: score})

    def with_mornings(self, habit: Habit, asked_at: int) -> "Notebook | None":
        """As someone wishes them, or None if a later wish has overtaken this."""
        if self._is_after("mornings", asked_at):
            return None
        return replace(self, habit=habit, changed_at=self.changed_at | {"mornings": asked_at})

    def with_house(self, fields: dict[str, object], asked_at: int) -> "Notebook":
        """Even what it leaves as it was is dated, so that an earlier wish cannot change it on arrival."""
        fields = {name: value for name, value in fields.items() if not self._is_after(name, asked_at)}
        changed_at = self.changed_at | dict.fromkeys(fields, asked_at)
        return replace(self, house=replace(self.house, **fields), changed_at=changed_at)

    def dated(self, before: "Notebook", now: int) -> "Notebook":
        """Whatever differs from `before` was changed now."""
        old = before._entries()
        times = {
            name: self.changed_at.get(name, 0) if old.get(name) == value else now
            for name, value in self._entries().items()
        }
        return replace(self, changed_at={name: time for name, time in times.items() if time})

    def since(self, time: int) -> "Notebook":
        """Without anything from that time or before."""
        kept = replace(
            self.with_house(asdict(House()), time),
            own_topics=tuple(own for own in self.own_topics if self._is_after(f"topic {own[0]}", time)),
            seen=self.seen if self._is_after("seen", time) else "",
            has_offered_record=self.has_offered_record and self._is_after("offered", time),
            bests={name: best for name, best in self.bests.items() if self._is_after(f"best {name}", time)},
            habit=self.habit if self._is_after("mornings", time) else Habit(),
            changed_at={name: at for name, at in self.changed_at.items() if at > time},
            tables_opened=0,
            unfinished=(),
        )
        return kept._with_words(
            each for each in self.taught.items() if self._is_after(f"word {each[0]}", time)
        )

    def _entries(self) -> dict[str, object]:
        # The topics seen count as one, from when the first was.
        return {
            **asdict(self.house),
            **{f"word {reading}": word for reading, word in self.taught.items()},
            **{f"topic {own[0]}": own for own in self.own_topics},
            **{f"best {name}": best for name, best in self.bests.items()},
            "seen": bool(self.seen),
            "offered": self.has_offered_record,
            # Only a wish dates it.
            "mornings": None,
        }

    def _is_after(self, entry: str, time: int) -> bool:
        return self.changed_at.get(entry, 0) > time

    def _with_words(self, words: Iterable[tuple[str, str]]) -> "Notebook":
        taught = dict(words)
        return replace(
            self, taught=taught, taught_in={r: m for r, m in self.taught_in.items() if r in taught}
        )

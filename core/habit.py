"""A group's habit of the daily game, and whether that comes by itself each morning. It names no people."""

from msgspec import Struct
from msgspec.structs import replace

from core.moves import HOUR, day_of, start_of

MORNING = 7 * HOUR
# Mornings without anyone playing, after which it stops.
PATIENCE = 7
OFFERED_ON_DAY = 2


class Habit(Struct, frozen=True, omit_defaults=True):
    is_wanted: bool = False
    # Days as `day_of` counts them. Asking for it counts as playing.
    played_on: int = 0
    greeted_on: int = 0
    # Counted only as far as the offer needs.
    days_played: int = 0
    is_known: bool = False

    @property
    def ends_at(self) -> int:
        return start_of(self.played_on + PATIENCE + 1) if self.is_wanted else 0

    @property
    def due_at(self) -> int:
        return start_of(self.greeted_on + 1) + MORNING

    @property
    def is_worth_offering(self) -> bool:
        return self.days_played >= OFFERED_ON_DAY and not self.is_known

    def is_on(self, now: int) -> bool:
        return now < self.ends_at

    def is_due(self, now: int) -> bool:
        return self.is_on(now) and self.greeted_on < day_of(now) == _last_morning(now)

    def wanted(self, now: int) -> "Habit":
        """From the next morning on."""
        greeted_on = self.greeted_on if self.is_on(now) else _last_morning(now)
        return replace(self, is_wanted=True, is_known=True, played_on=day_of(now), greeted_on=greeted_on)

    def unwanted(self) -> "Habit":
        return replace(self, is_wanted=False, is_known=True)

    def played(self, now: int) -> "Habit":
        if day_of(now) <= self.played_on:
            return self
        days = min(self.days_played + 1, OFFERED_ON_DAY)
        return replace(self, is_wanted=self.is_on(now), played_on=day_of(now), days_played=days)


def _last_morning(now: int) -> int:
    return day_of(now - MORNING)

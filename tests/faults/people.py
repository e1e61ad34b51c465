"""What the players do apart from their table: the day's riddle, and their records."""

from core.bob_jiten.calendar import word_of_day
from tests.faults import phrases
from tests.faults.model.days import DAY, HOUR, day_of


class People:
    def __init__(self, table):
        self.table, self.rng, self.names = table, table.rng, table.record.players
        self.have_tried = set()

    def start_records(self):
        """A fourth player keeps none."""
        for name in self.names[:3]:
            self.table.say([(name, phrases.START_RECORD)], is_private=True)

    def read_records(self, names):
        for name in names:
            self.table.ask(name, phrases.RECORD, is_private=True)

    def try_the_riddle(self):
        """The first player most of all, so that someone has a run of days."""
        table, rng, day = self.table, self.rng, day_of(self.table.clock)
        name = next((name for name in self.names if (name, day) not in self.have_tried), None)
        if name is None or day_of(table.clock + HOUR) != day:
            return
        self.have_tried.add((name, day))
        word = table.record.riddles[day] = word_of_day(day)
        table.say([(name, phrases.TODAY)])
        misses = rng.sample((*phrases.WRONG_ANSWERS, phrases.HINT), rng.choice((0, 1, 1, 2, 2)))
        last = rng.choices((word, phrases.PASS), (5, 1))[0]
        for text in (phrases.TODAY, *(phrases.WRONG_ANSWERS if rng.random() < 0.1 else (*misses, last))):
            table.say([(name, text)], is_private=True)
        table.ask(name, phrases.TODAY)

    def sleep(self):
        """Until the evening is over and another day has begun, and now and then through that one too."""
        night = 7 * HOUR
        while day_of(self.table.clock + night) == day_of(self.table.clock):
            night += 7 * HOUR
        self.table.wait(night + DAY * (self.rng.random() < 0.1))

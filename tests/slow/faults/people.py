"""What the players do apart from their table: the day's riddle, their records, and erasing."""

from core.games.bob.calendar import word_of_day
from tests.slow.faults import phrases
from tests.slow.faults.model.days import DAY, HOUR, day_of


class People:
    def __init__(self, table):
        self.table, self.rng, self.names = table, table.rng, table.record.players
        self.have_tried = set()
        self.late_starters = []

    def start_records(self, late_share):
        """A fourth player keeps none."""
        for name in self.names[:3]:
            if self.rng.random() < late_share:
                self.late_starters.append(name)
            else:
                self.table.say([(name, phrases.START_RECORD)], is_private=True)

    def start_a_late_record(self):
        if self.late_starters:
            name = self.late_starters.pop()
            self.table.say([(name, phrases.START_RECORD)], is_private=True)
            self.read_records([name])

    def read_records(self, names):
        for name in names:
            self.table.ask_for_record(name)

    def start_afresh(self):
        """Someone drops their record and starts another. Returns the events that are still on their way."""
        table, rng = self.table, self.rng
        name, day = rng.choice(self.names[:3]), day_of(table.clock + HOUR)
        # Blocking would also erase their go at the riddle.
        may_block = self.have_tried.isdisjoint({(name, day), (name, day - 1)})
        how = rng.choice((phrases.STOP_RECORD, phrases.BLOCKS if may_block else phrases.STOP_RECORD))
        start, stop = (
            table.type_only(name, text, is_private=True, counts="at once")
            for text in (phrases.START_RECORD, how)
        )
        is_overtaken_by_a_game = rng.random() < 0.5
        if not is_overtaken_by_a_game:
            for event in rng.sample([start, stop], 2):
                table.arrive(event)
            self.read_records([name])
        table.say([(name, phrases.START_RECORD)], is_private=True)
        return rng.sample([start, stop], 2) if is_overtaken_by_a_game else []

    def erase(self):
        """With a message from before it that arrives after, or a topic from after it that arrives before."""
        table, (writer, other, *_) = self.table, self.names
        first, second = (f"{phrases.ADD_TOPIC} {topic}" for topic in phrases.OWN_TOPICS)

        def typed(name, text, **details):
            return table.type_only(name, text, counts="never", **details)

        table.arrive(typed(writer, phrases.ADD_TOPIC))
        table.arrive(typed(writer, first, is_private=True))
        late = typed(other, self.rng.choice((phrases.BASKET, phrases.ADD_TOPIC, phrases.TODAY)))
        how = table.record.erased_by = self.rng.choice((phrases.REMOVES_THE_BOT, phrases.CONFIRM_ERASURE))
        if how == phrases.CONFIRM_ERASURE:
            table.arrive(typed(other, phrases.ERASE))
        erasure = typed(other, how)
        for event in self.rng.sample([erasure, late, typed(writer, second, is_private=True)], 3):
            table.arrive(event)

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

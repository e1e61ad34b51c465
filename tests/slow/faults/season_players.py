"""What the players do between games: ask 順位, start a record late, switch 毎日ボブ, and let days pass."""

from tests.slow.faults import phrases
from tests.slow.faults.boards import Won
from tests.slow.faults.model.days import HOUR, day_of, start_of
from tests.slow.faults.model.state import MINUTE

# From one visit to the next, in days. Most come on a win's last day in the week, and on the day after.
ABSENCES = ((1,), (1, 1), (3,), (6, 1), (1, 5, 1), (1, 1, 4, 1, 1), (6, 1, 2))
# In the night, just before the morning's card is due, in the day, and in time to play through midnight.
HOURS = (2 * HOUR, 7 * HOUR - 20_000, 7 * HOUR - 20_000, 9 * HOUR, 19 * HOUR, 24 * HOUR - 12 * MINUTE)


class SeasonPlayers:
    def __init__(self, table, people, twisting, finish_the_game):
        self.table, self.people, self.rng, self.twisting = table, people, table.rng, twisting
        self.names, self.finish_the_game = table.record.players, finish_the_game

    def ask_for_the_ranking(self, name=None):
        """Not just before midnight, when Redis forgets the day by its own clock and not the chat's."""
        if day_of(self.table.clock + 5 * MINUTE) == day_of(self.table.clock):
            self.table.ask(name or self.rng.choice(self.names), phrases.RANKING)

    def switch_mornings(self):
        if not self.table.is_solo and self.rng.random() < 2 * self.twisting:
            wish = self.rng.choices((phrases.MORNINGS, phrases.STOP_MORNINGS), (5, 1))[0]
            self.table.say([(self.rng.choice(self.names), wish)])

    def after_a_game(self):
        rng = self.rng
        if rng.random() < 0.6:
            self.people.start_a_late_record()
        self.ask_for_the_ranking()
        if rng.random() < self.twisting:
            self.close_a_lobby()
        self.switch_mornings()
        # A chat that is behind is about to be erased.
        if not self.table.record.was_behind and rng.random() < 1.5 * self.twisting:
            for days in rng.choice(ABSENCES):
                self.come_back_after(days)

    def close_a_lobby(self):
        """With no table left, someone may then leave the group."""
        if not self.table.is_solo:
            opener, other, *_ = self.names
            for said in ((opener, phrases.BASKET), (other, phrases.JOIN), (opener, phrases.END)):
                self.table.say([said])
            if not isinstance(self.table.look(), Won | None):
                # A failover has taken back the last game's end.
                self.finish_the_game()
                return
            if self.rng.random() < 0.4:
                self.table.say([(self.rng.choice(self.names), phrases.LEAVES_THE_GROUP)])
            self.ask_for_the_ranking()

    def come_back_after(self, days):
        """One by one, so that the ranking grows as they come."""
        table, rng = self.table, self.rng
        day = day_of(table.clock + MINUTE) + days
        table.wait_until(start_of(day) + rng.choice(HOURS))
        if not table.is_solo:
            if rng.random() < 0.6:
                table.say([(rng.choice((phrases.ONLOOKER, *self.names)), rng.choice(phrases.SMALL_TALK))])
            if rng.random() < 0.4:
                self.people.try_the_riddle()
            if rng.random() < 0.1:
                self.close_a_lobby()
        for name in rng.sample(self.names, min(len(self.names), rng.choice((1, 2, 4)))):
            self.ask_for_the_ranking(name)

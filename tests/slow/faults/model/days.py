"""The day's riddle, and the run of days on which it was solved."""

from dataclasses import dataclass

from tests.slow.faults import phrases

HOUR = 3_600_000
DAY = 24 * HOUR
CLUES = 3


def day_of(timestamp):
    """In Japan."""
    return (timestamp + 9 * HOUR) // DAY


def start_of(day):
    return day * DAY - 9 * HOUR


@dataclass
class Riddle:
    word: str
    clue: int = 1
    # As the group is to show it, once it is over.
    mark: str = ""

    @property
    def is_solved(self):
        return self.mark[:1].isdigit()

    def hear(self, text):
        if text == self.word:
            self.mark = f"{self.clue}/{CLUES}"
        elif text == phrases.PASS or (text in phrases.WRONG_ANSWERS and self.clue == CLUES):
            self.mark = f"×/{CLUES}"
        elif text in (*phrases.WRONG_ANSWERS, phrases.HINT):
            self.clue = min(self.clue + 1, CLUES)


def run_of_days(riddles, today):
    """`riddles` is one person's, by day. Until today's is over, a run that reached yesterday stands."""
    marks = {day: riddle.mark for day, riddle in riddles.items() if riddle.mark}
    last = day = today if today in marks else today - 1
    while marks.get(day, "×")[0] != "×":
        day -= 1
    return last - day

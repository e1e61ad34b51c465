"""The topic of each day. Every game that deals topics needs it, so as not to give it away.

calendar.txt is a fixed round of 1,201 days, apart from the list of topics, so adding a topic moves no day.
To bring a new topic in, put it in the place of another; never add or remove a line.
"""

from functools import cache
from importlib.resources import files

from . import data


def word_of_day(day: int) -> str:
    words = _calendar()
    return words[day % len(words)]


@cache
def _calendar() -> list[str]:
    return (files(data) / "calendar.txt").read_text("utf-8").split()

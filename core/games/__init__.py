"""Every game that the bot hosts. Each is a folder here, whose `family` function lists its ways to play."""

from collections.abc import Iterable
from importlib import import_module

from core.capabilities import check_opt_ins
from core.game import Games
from core.topics.built_in import Topic, built_in_topics

# In the order of the menu.
FOLDERS = ("word_basket", "bob")


def load_games(hosts_topics: Iterable[Topic] = ()) -> Games:
    topics = tuple({topic.word: topic for topic in (*built_in_topics(), *hosts_topics)}.values())
    families = (import_module(f"{__name__}.{folder}").family(topics) for folder in FOLDERS)
    games = Games(families, dict.fromkeys(topic.category for topic in topics if topic.category))
    for rules in games.values():
        check_opt_ins(rules)
    return games

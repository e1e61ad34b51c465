"""A week in two groups, while Redis's clock keeps pace. Every key is read after every message."""

from random import Random

import pytest

from core.games.bob.calendar import word_of_day
from core.moves import DAY, day_of
from tests.conversations.harness import NAMES, everything_in, typed_by
from webhook.chat import key_of

FIVE = (*NAMES, "れん")
_READERS = {b"string": "get", b"hash": "hgetall", b"zset": "zscan"}


class Week:
    def __init__(self, group, seed):
        self.rng, self.line, self.redis = Random(seed), group.line, group.stage.redis
        self.groups = (group.another(FIVE), group.another(FIVE[:3]))
        self.others_keys, self.clock = set(self.redis.keys()), self.line.now()
        # When each person last spoke in each group, or used its card.
        self.last_here, self.links, self.ties = {}, {}, set()

    def stored(self):
        return set(self.redis.keys()) - self.others_keys

    def wait(self, seconds):
        self.line.skip(seconds)
        passed, self.clock = self.line.now() - self.clock, self.line.now()
        for key in self.stored():
            self.redis.pexpire(key, self.redis.pttl(key) - passed)

    def say(self, group, name, text, *, private=False, is_here=False):
        self.wait(2)
        group.say(name, text, private=private, gap=0)
        if is_here or not private:
            self.last_here[group.key, name] = self.clock
        if "1対1で答える" in everything_in(*group.shown):
            self.links[group.key] = typed_by("1対1で答える", *group.shown)
        self.check()

    def check(self):
        for key in self.stored():
            content = getattr(self.redis, _READERS[self.redis.type(key)])(key)
            text, lasts_until = f"{key} {content}", self.clock + self.redis.pttl(key)
            assert lasts_until >= self.clock, f"{key} never expires"
            for group in (each for each in self.groups if each.key in text or each.chat.id in text):
                for name, person in group.people.items():
                    if any(mark in text for mark in (person.id, key_of(person.id), str(name.encode())[2:-1])):
                        assert lasts_until - self.last_here[group.key, name] < DAY, (name, key)
                        self.ties.add(key.decode().partition("}:")[2].rstrip("0123456789"))

    def do_something(self):
        group, word = self.rng.choice(self.groups), word_of_day(day_of(self.clock))
        name, rival = self.rng.sample(sorted(group.people), 2)
        match self.rng.choice(
            ["talk", "talk", "link", "link", "straight", "ask", "win", "win", "topic", "again"]
        ):
            case "talk":
                self.say(group, name, "おはよう")
            case "link" if group.key in self.links:
                self.say(group, name, self.links[group.key] + word, private=True, is_here=True)
            case "straight":
                self.say(group, name, word, private=True)
            case "ask":
                self.say(group, name, self.rng.choice(["今日のボブ", "/順位", "/戦績"]))
            case "win":
                for who, text in ((name, "ワーバス"), (rival, "参加"), (name, "開始")):
                    self.say(group, who, text)
                group.rig_cards("き", {group[name].id: "う", group[rival].id: "い"})
                self.say(group, name, "きょうりゅう")
            case "again":
                for text in ("/もう一回", "/毎日ボブ やめる", "/毎日ボブ"):
                    self.say(group, name, text)
            case "topic":
                self.say(group, name, "ボブジテン")
                self.say(group, name, typed_by("お題を足す", *group.shown) + "ヤマダカー", private=True)
                self.say(group, rival, "/終了")


@pytest.mark.parametrize("seed", range(2))
def test_nothing_ties_a_person_to_a_group_for_a_day_after_they_were_last_there(group, seed):
    week = Week(group, seed)
    for name in FIVE[1:]:
        week.say(week.groups[0], name, "/戦績 はじめる", private=True)
    for each in week.groups:
        week.say(each, "あおい", "/毎日ボブ")
    ends_at = week.clock + 7 * DAY
    while week.clock < ends_at:
        week.wait(week.rng.choice((60, 1500, 2 * 3600, 7 * 3600)))
        week.do_something()
    assert week.ties >= {"table", "table:", "today", "today:", "chats:", "writing"}

    week.wait(24 * 3600)
    lasting = [key.decode().partition("}:")[2] for key in week.stored()]
    assert set(lasting) <= {"notebook", "morning", "record"} and lasting.count("record") == 4

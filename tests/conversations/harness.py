"""Conversations as transcripts: signed webhooks in, a real Redis, and the SDK talking to the stand-in.

あおい> きんこ           she says it in the group, two seconds after the last message
あおい(1:1)> お題        or in her own chat with the bot
あおい> [sticker]
bot> 場：こ              the reply contains this
bot/> 優勝               and does not contain this
(silence)                no reply, which is also what no `bot>` line means
(30 s later)             or min, or h

Each line waits until the bot has finished with it, so a slow reply cannot pass for silence.
"""

import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import dedent
from typing import Any
from urllib.parse import unquote

from msgspec.structs import replace

from core.games.bob.jiten.state import PileCard
from core.games.word_basket.deck import DECK, in_order
from core.games.word_basket.state import Hand
from core.table.subjects import split_subject
from core.topics.built_in import Topic, spellings_of
from tests.support.line import StandIn
from tests.support.steady import PATIENCE_SECONDS
from webhook.app import create_app
from webhook.chat import key_of
from webhook.settings import Settings
from webhook.store.connection import connect
from webhook.store.layout import Change

NAMES = ("あおい", "はると", "みお", "そら")
_SAID = re.compile(r"(?P<name>.+?)(?P<private>\(1:1\))?> (?P<text>.*)")
_PAUSE = re.compile(r"\((\d+) (s|min|h) later\)")


def everything_in(*shown):
    """Text, altText, buttons and links, as one string."""
    return json.dumps([each.message for each in shown], ensure_ascii=False)


def mentioned_in(message):
    """The user ID that a message object mentions, if any."""
    return message["substitution"]["person"]["mentionee"]["userId"] if "substitution" in message else ""


def buttons_of(shown):
    """The command that each button sends, without its subject."""
    return [split_subject(text)[0] for _, text in _buttons(shown)]


def button(label, *shown):
    """What the last button with this label sends."""
    return dict(_buttons(*shown))[label]


def typed_by(label, *shown):
    """The text that the last link with this label types in the 1:1 chat, or shares."""
    links = dict(re.findall(r'"label": "([^"]+)", "uri": "[^"?]+\?(?:text=)?([^"]+)"', everything_in(*shown)))
    return unquote(links[label])


def _buttons(*shown):
    return re.findall(r'"label": "([^"]+)", "text": "(/[^"]+)"', everything_in(*shown))


@dataclass
class Stage:
    line: StandIn
    post: Any
    redis: Any = None
    bot: Any = None
    client: Any = None
    is_holding: bool = False

    def wait(self):
        """Until the bot has finished, which `post` does not wait for. Another process cannot be asked."""
        if self.bot and not self.is_holding:
            assert self.bot.outbox.wait_until_idle(2 * PATIENCE_SECONDS), "The bot never finished"

    @contextmanager
    def holding(self, endpoint, then=None):
        """LINE sits on the next call to this endpoint until the block ends, and `then` is its fault.

        Meanwhile nothing waits for the bot to finish, so silence proves nothing.
        """
        first, released = threading.Lock(), threading.Event()

        def hold(call):
            if call.endpoint == endpoint and first.acquire(blocking=False):
                released.wait()
                return then
            return None

        self.line.fault, self.is_holding = hold, True
        try:
            yield
        finally:
            released.set()
            self.is_holding = False
        self.wait()


@contextmanager
def bot_in_process(redis_url, **overrides):
    with StandIn(quota=None) as line:
        settings = Settings(
            **{
                "line_channel_secret": line.secret,
                "line_channel_access_token": line.token,
                "line_api_url": line.url,
                "redis_url": redis_url,
                "race_window_ms": 0,
            }
            | overrides
        )
        app = create_app(settings)
        bot = app.extensions["kotobako"]

        client = app.test_client(use_cookies=False)

        def post(events):
            body, signature = line.webhook(events)
            return client.post("/callback", data=body, headers={"X-Line-Signature": signature}).status_code

        with connect(settings) as redis:
            stage = Stage(line, post, redis, bot, client)
            stage.wait()
            yield stage
    bot.outbox.close()
    bot.line.close()


class Group:
    def __init__(self, stage, names=NAMES, kind="group"):
        self.stage, self.line = stage, stage.line
        self.people = {name: self.line.person(name) for name in names}
        self.chat = getattr(self.line, kind)(self.people.values())
        self.key = key_of(self.chat.id)
        self.last_event = None

    def __getitem__(self, name):
        if name not in self.people:
            self.people[name] = self.line.person(name)
            self.chat.members.append(self.people[name])
        return self.people[name]

    def another(self, names):
        """A second group, with some of the same people."""
        other = Group(self.stage, names=())
        other.people = {name: self[name] for name in names}
        other.chat.members += other.people.values()
        return other

    def typed(self, name, text, *, private=False, gap=2, **details):
        """The event, not yet delivered."""
        self.line.skip(gap)
        person = self[name]
        chat = person.chat if private else self.chat
        if text == "[sticker]":
            return self.line.sticker(chat, person)
        return self.line.text(chat, person, text, **details)

    def deliver(self, *events, chat=None):
        """What the bot shows in answer, as text."""
        chat = chat or self.chat
        seen = len(chat.from_bot)
        assert self.stage.post(list(events)) == 200
        self.stage.wait()
        self.last_event = events[-1]
        self.shown = chat.from_bot[seen:]
        return "\n".join(shown.text for shown in self.shown)

    def say(self, name, text, *, private=False, **details):
        event = self.typed(name, text, private=private, **details)
        return self.deliver(event, chat=self[name].chat if private else self.chat)

    def expect(self, transcript):
        reply, said, checked = "", "", True
        for row in [*dedent(transcript).strip().splitlines(), "(0 s later)"]:
            if row.startswith("bot> "):
                assert row[5:] in reply, f"{said}\n{row}\nbut the bot said:\n{reply}"
                checked = True
            elif row.startswith("bot/> "):
                assert row[6:] not in reply, f"{said}\n{row}\nbut the bot said:\n{reply}"
            elif row and row != "(silence)":
                assert checked or not reply, f"{said}\n(silence)\nbut the bot said:\n{reply}"
                if pause := _PAUSE.fullmatch(row):
                    self.line.skip(int(pause[1]) * {"s": 1, "min": 60, "h": 3600}[pause[2]])
                    reply = ""
                else:
                    match = _SAID.fullmatch(row)
                    reply = self.say(match["name"], match["text"], private=bool(match["private"]))
                said, checked = row, False

    def start(self, game, names):
        self.say(names[0], game)
        for name in names[1:]:
            self.say(name, "参加")
        return self.say(names[0], "開始")

    def deal(self, field, hands, game="ワーバス"):
        """Start Word Basket with these cards, each hand a string of them with spaces between."""
        self.start(game, list(hands))
        self.rig_cards(field, {self[name].id: cards for name, cards in hands.items()})

    def rig_cards(self, field, hands):
        held = {player: Hand(in_order(cards.split())) for player, cards in hands.items()}
        rest = list(DECK)
        for card in (card for hand in held.values() for card in hand.cards):
            rest.remove(card)
        top = field if field in rest else rest[0]
        rest.remove(top)
        self.rig(pile=tuple(rest), basket=(top,), field=field, hands=held)

    def explain(self, topic, *, guest=None, players=NAMES[:3], cards_left=35):
        """Start Bob Jiten with the first player explaining this topic."""
        self.say(players[0], "ボブジテン")
        self.say(players[0], "親友")
        for name in players[1:]:
            self.say(name, "参加")
        self.say(players[0], "開始")
        pile = tuple(PileCard(card.back) for card in self.game.pile[:cards_left])
        self.rig(pile=pile, discarded=35 - cards_left)
        self.set_topic(topic, guest)

    def set_topic(self, word, guest=None):
        topic = Topic(word, spellings_of(word)[1:])
        self.rig(round=replace(self.game.round, topic=topic, card=PileCard(1, guest)))

    def rig(self, **changes):
        chats = self.stage.bot.chats
        before = chats.peek(self.key)
        table = replace(before.chat.table, game=replace(before.chat.table.game, **changes))
        assert (
            chats.write(self.key, f"rig {before.revision}", before, Change(before.chat.with_table(table)))
            == 0
        )

    @property
    def state(self):
        return self.stage.bot.chats.peek(self.key).chat

    @property
    def game(self):
        return self.state.table.game

    def hand(self, name):
        return self.game.hands[self[name].id].cards

    def stored(self, *line_ids):
        """Everything in Redis under these IDs, by default the group's, as {part: text}."""
        redis, found = self.stage.redis, {}
        for line_id in line_ids or [self.chat.id]:
            for key in redis.keys(f"*{key_of(line_id)}*"):
                read = {b"hash": redis.hvals, b"string": lambda k: [redis.get(k)]}.get(redis.type(key))
                values = read(key) if read else redis.zrange(key, 0, -1)
                found[key.decode().partition("}:")[2]] = b"\n".join(values).decode()
        return found

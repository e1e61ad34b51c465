"""What one chat takes in Redis, late in a long game at a full table."""

from functools import reduce
from typing import Any

from msgspec.structs import replace

from core.games import load_games
from core.games.bob.deal import mark_of
from core.games.word_basket.plays import CHAIN_KEPT
from core.notebook import Notebook
from core.topics.built_in import built_in_topics
from tools.benchmarks.server import processes
from tools.benchmarks.server.groups import TYPING_TIME, BasketGroup, Group, JitenGroup
from tools.benchmarks.server.line import LOOPBACK, NAMES, MockLine
from tools.benchmarks.server.report import Plan, Row
from webhook.chat import key_of
from webhook.settings import Settings
from webhook.store.chats import Chats
from webhook.store.connection import connect
from webhook.store.layout import Change
from webhook.store.marks import EVENTS_KEPT

MOST_KB = 16


async def per_game(line: MockLine, _: Plan) -> list[Row]:
    async with processes.bot(line, RACE_WINDOW_MS="0") as bot:
        basket = BasketGroup(line, bot.port, len(NAMES))
        for _play in range(CHAIN_KEPT):
            await basket.get_ready(may_win=False)
            await basket.play()
        jiten = JitenGroup(line, bot.port, len(NAMES))
        await jiten.start("ボブジテン")
        while jiten.cards_left > 1:
            await jiten.play_topic()

        with connect(Settings(redis_url=f"redis://{LOOPBACK}:{bot.redis.port}")) as redis:
            return [
                *_rows(f"Word Basket after {CHAIN_KEPT} words", redis, basket),
                *_rows("Bob Jiten at its last topic", redis, jiten),
            ]


def _rows(game: str, redis: Any, group: Group) -> list[Row]:
    new = _sizes(redis, group)
    _see_every_topic(redis, group)
    return [
        _row(f"Redis per game: {game}, {len(group.people)} players", new),
        _row("The same in a chat that has seen every topic", _sizes(redis, group)),
    ]


def _row(measure: str, sizes: dict[str, float]) -> Row:
    total, parts = sum(sizes.values()), ", ".join(f"{part} {kb:.1f}" for part, kb in sizes.items())
    return Row(measure, f"{total:.1f} KB ({parts})", f"{MOST_KB} KB", total <= MOST_KB)


def _see_every_topic(redis: Any, group: Group) -> None:
    chats = Chats(redis, load_games())
    before = chats.peek(key_of(group.id))
    marks = (mark_of(topic.word) for topic in built_in_topics())
    notebook = reduce(Notebook.having_seen, marks, before.chat.notebook)
    written = chats.write(key_of(group.id), "seen", before, Change(replace(before.chat, notebook=notebook)))
    assert written is not None, "nobody else writes to this chat"


def _sizes(redis: Any, group: Group) -> dict[str, float]:
    """KB by kind of key, the players' own keys and Redis's overhead included."""
    sizes: dict[str, float] = {}
    for owner in (group.id, *group.people):
        for key in sorted(redis.keys(f"*{key_of(owner)}*")):
            part = key.decode().rpartition(":")[2]
            if part == "events":
                # The game was played in seconds. At a typist's pace, the older IDs would have expired.
                redis.zremrangebyrank(key, 0, -EVENTS_KEPT // TYPING_TIME - 1)
            sizes[part] = sizes.get(part, 0) + redis.memory_usage(key, samples=0) / 1024
    return sizes

"""Stored formats 1 and 2 to today's, as plain JSON values.

They knew a game or a happening by its class's name, to which format 2 added its folder. A chat had one table,
and its `today` key was a second chat whose table held the riddle and everyone who had played that day.
"""

from collections.abc import Container
from itertools import chain, repeat
from typing import Any

from core.news import MAIN

Fields = dict[str, Any]

_FOLDERS_OF_FORMAT_1 = ("table", "word_basket", "bob_jiten")
_RIDDLE = "daily"


def upgraded_chat(record: Fields, tags: Container[str]) -> Fields:
    chat = record["chat"]
    if (table := chat.pop("table", None)) is None:
        return {"chat": chat}
    table["moved_at"] = table.pop("quiet_since")
    table["taps"] = [[*tap.split(" ", 1), at] for tap, at in table.pop("last_commands", {}).items()]
    slot = _RIDDLE if table["kind"] == _RIDDLE else MAIN
    if slot == _RIDDLE:
        chat["people_today"] = {} if record["game"] else table["people"]
        table["people"] = {who: table["people"][who] for who in table["seats"]}
    chat["tables"] = {slot: table} if table["people"] or slot == MAIN else {}
    games = {slot: _tagged(record["game"], record.get("folder", ""), tags)} if record["game"] else {}
    return {"chat": chat, "games": games}


def upgraded_news(record: Fields, tags: Container[str]) -> Fields:
    folders = chain(record.pop("folders", ()), repeat(""))
    news = (_tagged(each, folder, tags) for each, folder in zip(record["news"], folders, strict=False))
    riddle_shown = {"type": "table.Recapped", "slot": _RIDDLE}
    return record | {"news": [riddle_shown if each["type"] == "table.TodayShown" else each for each in news]}


def _tagged(value: Fields, folder: str, tags: Container[str]) -> Fields:
    folders = (folder.removeprefix("core."),) if folder else _FOLDERS_OF_FORMAT_1
    candidates = [f"{each}.{value['type']}" for each in folders]
    return value | {"type": next((tag for tag in candidates if tag in tags), candidates[0])}

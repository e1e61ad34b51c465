"""Earlier stored formats to today's, as plain JSON values.

Formats 1 and 2 knew a game or a happening by its class's name, to which format 2 added its folder. A chat had
one table, and its `today` key was a second chat whose table held the riddle and everyone who had played.
Up to format 3, a table had no history: each game kept what it needed for an objection or a late award.
Up to format 4, a table kept the evening's wins, and crowned a game that had no rival.
"""

from collections.abc import Collection
from itertools import chain, repeat
from typing import Any

from core.moves import ROBOT
from core.news import MAIN
from core.record import game_id

Fields = dict[str, Any]

_FOLDERS_OF_FORMAT_1 = ("table", "word_basket", "bob_jiten")
_RIDDLE = "daily"
_ASKED_AGAIN, _RECAPPED = {"type": "table.Requested", "serial": 0}, {"type": "table.Recapped"}
RETIRED_NEWS: dict[str, Fields] = {
    "table.EndAsked": _ASKED_AGAIN,
    "word_basket.Objected": _ASKED_AGAIN,
    "word_basket.TakenBack": _RECAPPED,
    "bob_jiten.CallUnheard": _RECAPPED,
    "table.TodayShown": _RECAPPED | {"slot": _RIDDLE},
}


def upgraded_chat(record: Fields, tags: Collection[str]) -> Fields:
    version = record["version"]
    record = _with_slots(record, tags) if version < 3 else record
    if (table := record["chat"].get("tables", {}).get(MAIN)) is not None:
        if version < 4:
            _add_history(record, table)
        _add_games_today(record, table)
    return record


def _add_games_today(record: Fields, table: Fields) -> None:
    game, at = record.get("games", {}).get(MAIN, {}), table["moved_at"]
    if table["kind"] == "duo" or len(game.get("scores", ())) < 2:
        game.pop("winners", None)
    wins = (who for who, count in table.pop("wins", {}).items() for _ in range(count))
    games = {str(number): [who] for number, who in enumerate(wins)}
    if winners := [game["winner"]] if game.get("winner") else game.get("winners"):
        games[game_id(table["opened_at"])] = winners
    people = {who: table["people"][who] for each in games.values() for who in each if who in table["people"]}
    record["chat"]["people_today"] = people
    record["chat"]["games_today"] = {
        name: [at, [who for who in each if who in (*people, ROBOT)]] for name, each in games.items()
    }


def _add_history(record: Fields, table: Fields) -> None:
    if ending := table.pop("end_request", None):
        wish = "start_over" if ending.get("starts_over") else "end"
        table["request"] = {
            "player": ending["player"],
            "wish": wish,
            "at": ending["at"],
            "kind": table.get("next_kind", ""),
        }
    elif table.get("next_kind") and table["seats"]:
        table["request"] = {
            "player": table["seats"][0],
            "wish": "open",
            "at": table["moved_at"],
            "kind": table["next_kind"],
        }
    game = record.get("games", {}).get(MAIN, {})
    # Not a word whose player has been forgotten.
    has_a_word = game.get("latest") and game["chain"][-1][0] in game["hands"]
    if has_a_word or game.get("appealable"):
        change, before = _last_word(table, game) if has_a_word else _closing_miss(game)
        table |= {"history": [change | {"serial": 1, "seats": table["seats"]}], "serial": 1}
        record["earlier"] = [before]


def _last_word(table: Fields, game: Fields) -> tuple[Fields, Fields]:
    """Word Basket's latest play as a change, and the game before it."""
    latest, (player, word, _, card, *rest) = game.pop("latest"), game["chain"][-1]
    game["field_is_played"], message_id = True, "".join(rest)
    if objectors := latest.get("objectors"):
        table.setdefault("request", {"player": objectors[0], "wish": "object", "at": latest["at"]})
    # A card that has been drawn since stays drawn.
    hand = latest["hand_before"] | {"cards": [*game["hands"][player].get("cards", ()), card]}
    before = game | {
        "basket": game["basket"][:-1],
        "field": latest["field_before"],
        "field_is_played": False,
        "hands": game["hands"] | {player: hand},
        "chain": game["chain"][:-1],
        "words_played": game["words_played"] - 1,
        "winner": None,
    }
    deed = {"what": "言葉", "player": player, "word": word, "message_id": message_id, "moves_on": True}
    deed["is_disputable"] = not latest["is_common"]
    return {"deed": deed, "at": latest["at"], "message_id": message_id}, before


def _closing_miss(game: Fields) -> tuple[Fields, Fields]:
    """Likewise for the miss that closed Bob Jiten's previous topic."""
    closed, drawn = game.pop("appealable"), game["round"]
    before = game | {
        "pile": [drawn["card"], *game["pile"]],
        "round": closed,
        "draws": game["draws"] - 1,
        "discarded": game["discarded"] - 1,
        "entries": game["entries"][:-1],
    }
    deed = {"what": "降参", "player": closed["spent"][-1], "moves_on": True}
    if closed.get("answers"):
        player, message_id, *_ = closed["answers"].pop()
        return {
            "deed": deed | {"what": "はずれ", "player": player},
            "at": drawn["drawn_at"],
            "message_id": message_id,
        }, before
    return {"deed": deed, "at": drawn["drawn_at"]}, before


def _with_slots(record: Fields, tags: Collection[str]) -> Fields:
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


def upgraded_news(record: Fields, tags: Collection[str]) -> Fields:
    news = record["news"]
    if record["version"] < 3:
        folders = chain(record.pop("folders", ()), repeat(""))
        news = [
            _tagged(each, folder, {*RETIRED_NEWS, *tags}) for each, folder in zip(news, folders, strict=False)
        ]
    return record | {"news": [RETIRED_NEWS.get(each["type"], each) for each in news]}


def _tagged(value: Fields, folder: str, tags: Collection[str]) -> Fields:
    folders = (folder.removeprefix("core."),) if folder else _FOLDERS_OF_FORMAT_1
    candidates = [f"{each}.{value['type']}" for each in folders]
    return value | {"type": next((tag for tag in candidates if tag in tags), candidates[0])}

"""Reads a ライブ table out of Redis, with its players by the names that the run gave them."""

import json

from tests.slow.faults.live.record import LOBBY, OVER, PLAYING, Stored, Throw
from tests.slow.faults.phrases import COMPUTER


def stored_table(deployment, chat_id, people):
    state = json.loads(deployment.read("hget", chat_id, "table", "state") or "{}")
    if not (table := state.get("chat", {}).get("tables", {}).get("")):
        return Stored()
    names = {person.id: person.name for person in people} | {"computer": COMPUTER}
    lobby = Stored(LOBBY, tuple(names[who] for who in table["seats"]), clock=state["chat"]["clock"])
    if not (game := state.get("games", {}).get("")):
        return lobby
    hands, request = {names[who]: hand for who, hand in game["hands"].items()}, table.get("request")
    return lobby._replace(
        phase=OVER if table.get("is_over") else PLAYING,
        hands={name: tuple(hand.get("cards", ())) for name, hand in hands.items()},
        field=game["field"],
        words_played=game.get("words_played", 0),
        asker=names[request["player"]] if request and not request.get("is_doubted") else "",
        chain=tuple(Throw(names[who], *throw[:3]) for who, *throw in game.get("chain", ())),
        declared=frozenset(name for name, hand in hands.items() if hand.get("declared")),
        other_cards=(*game["pile"], *game["basket"]),
    )

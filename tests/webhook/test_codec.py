import json
from pathlib import Path

import pytest
from msgspec import Struct

from core.chat.state import Chat
from core.formats import RETIRED_NEWS
from core.game import Game
from core.games import load_games
from core.news import Happening
from core.table.news import Joined, Recapped
from core.table.state import Person, Table, Tap
from webhook.store.codec import Codec, Unshown, by_tag

load_games()
CODEC = Codec()
TAGS = Path(__file__).parents[1] / "conversations" / "stored" / "tags.txt"


def test_every_tag_that_has_been_stored_is_still_known():
    assert (
        set(TAGS.read_text().split()) - by_tag(Game).keys() - by_tag(Happening).keys() - RETIRED_NEWS.keys()
        == set()
    )


@pytest.mark.parametrize("options", [{}, {"tag": True}, {"tag": "game.First"}])
def test_a_kind_without_a_literal_tag_of_its_own_is_refused_by_name(options):
    class Base(Struct):
        pass

    class First(Base, tag="game.First"):
        pass

    class Second(Base, **options):
        pass

    with pytest.raises(TypeError, match="Second needs a tag of its own"):
        by_tag(Base)


def test_an_alias_replaces_its_player_everywhere_and_no_text_that_begins_like_them():
    people = {"U1": Person("", 1), "U2": Person("U1 の友だち", 2)}
    chat = Chat().with_table(
        Table("kind", 1, ("U1", "U2"), people, 2, last_winners=("U1",), taps=(Tap("U1", "join", 1),))
    )
    raw = CODEC.encode_chat(chat, {"U1": "alias"})
    assert raw.count(b"U1") == 1 and "U1 の友だち" in raw.decode()
    assert CODEC.decode_chat(raw, {"alias": "U1"}) == chat

    unshown = Unshown("event", 1, (Joined("U1"),))
    raw = CODEC.encode_unshown(unshown, {"U1": "alias"})
    assert b"U1" not in raw
    assert CODEC.decode_unshown(raw, "event", False, {"alias": "U1"}) == unshown


def test_format_2s_riddle_card_is_shown_at_its_side_table():
    raw = b'{"version":2,"at":1,"news":[{"type":"TodayShown"}],"folders":["core.table"]}'
    assert CODEC.decode_unshown(raw, "event", True).news == (Recapped(slot="daily"),)


@pytest.mark.parametrize("seats", [[], ["U1"]])
def test_format_2s_day_in_a_group_keeps_those_who_asked_and_those_who_played(seats):
    people = {"U1": ["あおい", 1], "U2": ["はると", 2]}
    table = {"kind": "daily", "opened_at": 1, "seats": seats, "people": people, "quiet_since": 2}
    chat = CODEC.decode_chat(json.dumps({"version": 2, "chat": {"table": table}, "game": None}).encode())
    assert chat.people_today == {"U1": Person("あおい", 1), "U2": Person("はると", 2)}
    assert [list(table.seats) for table in chat.tables.values()] == ([seats] if seats else [])

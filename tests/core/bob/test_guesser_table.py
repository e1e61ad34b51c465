from hypothesis import given, settings
from hypothesis import strategies as st

from core.games.bob.guesser.table import Table
from tools.study import by_weight, table_text

WORDS = st.text("a1!*あ鳥𠮷", min_size=1, max_size=3)


def table_of(rows):
    return Table(table_text(rows).encode().splitlines(keepends=True))


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(WORDS, WORDS, min_size=40), WORDS)
def test_it_finds_what_a_dict_would(rows, other):
    table = table_of(rows)
    for key in (*rows, other, "", "\ud800"):
        assert table.get(key) == rows.get(key, "")


def test_a_member_under_several_keys_keeps_its_best_weight():
    table = table_of({"鳥": by_weight({"1": 1.0, "2": 0.5}), "魚": by_weight({"2": 0.8, "3": 0.8})})
    assert table.best_weights({"鳥": 1, "魚": 0.5, "虫": 1}) == {"1": 1.0, "2": 0.5, "3": 0.4}

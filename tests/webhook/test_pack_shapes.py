"""Lists as hosts lay them out. The files in pack_shapes.tsv are model-written, one to a row.

`topics` is the right reading, `reads` says whether all of it must load, and `causes` names the doubts.
"""

import csv
import re
from itertools import permutations
from pathlib import Path

import pytest

from core.japanese.kana import normalize
from core.topics.built_in import Topic, built_in_topics
from webhook.packs import causes, read_packs

_LINES = Path(__file__).with_name("pack_shapes.tsv").read_text("utf-8").splitlines()
SHAPES = list(csv.DictReader(_LINES, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "pack.txt").write_text(text, "utf-8-sig")
        (pack,) = read_packs([tmp_path / "pack.txt"])
        return pack

    return read


@pytest.mark.parametrize("shape", SHAPES, ids=[f"line {at}" for at, _ in enumerate(SHAPES, start=2)])
def test_nothing_wrong_loads_and_a_line_left_out_has_its_cause(read, shape):
    text = shape["file"].replace("\\n", "\n").replace("\\t", "\t")
    pack = read(text)
    topics = (re.split("(?<![A-Z])/", topic) for topic in shape["topics"].split(" | ") if topic)
    right = {word: others for word, *others in topics}
    loaded = {topic.word: list(topic.others) for topic in pack.topics}
    assert all(word in right and set(others) <= set(right[word]) for word, others in loaded.items())
    if shape["reads"] == "all":
        assert list(loaded.items()) == list(right.items())
    reported = normalize(" ".join(text.splitlines()[problem.line - 1] for problem in pack.problems))
    assert all(word in loaded or word in reported for word in right)
    doubts = {name for name, cause in vars(causes).items() if cause in [each.cause for each in pack.problems]}
    assert doubts == set(shape["causes"].split())


def test_our_own_topics_load_whole_from_a_table_with_no_header(read):
    rows = (
        f"{each.word},{'、'.join(each.others)},{each.level},{each.category}" for each in built_in_topics()
    )
    pack = read("\n".join(rows))
    assert (pack.topics, pack.cautions) == (built_in_topics(), ())


@pytest.mark.parametrize(
    ("row", "topic"),
    [
        ("りんご,,1,果物", Topic("リンゴ", (), 1, "果物")),
        ("ゲーム,,3,パーティー", Topic("ゲーム", (), 3, "パーティー")),
    ],
)
def test_the_usual_order_holds_for_a_topic_that_does_not_look_like_one(read, row, topic):
    assert read(row).topics == (topic,)


def test_tables_side_by_side_keep_their_own_levels_and_share_a_category(read):
    pack = read("分類,お題,難しさ,お題,難しさ\n夏,プール,1,カヌー,3\n")
    assert pack.topics == (Topic("プール", (), 1, "夏"), Topic("カヌー", (), 3, "夏"))


def test_a_file_of_joined_names_is_not_cut_where_two_happen_to_be_alike(read):
    words = ["テニス", "ゴルフ", "ピザ", "ギター", "バス", "カメラ", "ホテル"]
    names = ["・".join(pair) for pair in permutations(words, 2)]
    assert [topic.word for topic in read("\n".join(names)).topics] == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("サンダル\nピザ、パスタ、ドリア\n", causes.LIST),
        ("サンダル\nピザ,食べ物\n", causes.UNUSED),
        ("サンダル\nピザ,3\n", causes.UNUSED),
    ],
)
def test_the_host_is_told_what_to_check(read, text, cause):
    assert [(caution.line, caution.cause) for caution in read(text).cautions] == [(2, cause)]


@pytest.mark.parametrize("mark", [",", "\t", "、", " ", "・", "／", "："])
def test_hints_never_load_as_topics(read, mark):
    pack = read("ピザ チーズ イタリア\nカレー スパイス インド\n".replace(" ", mark))
    assert (pack.topics, [problem.line for problem in pack.problems]) == ((), [1, 2])


@pytest.mark.parametrize(
    "text", ["No.1,ピザ\nNo.2,バス", "お題1,ピザ\nお題2,バス", "No.,アイデア\n1,ピザ\n2,バス"]
)
def test_a_numbered_row_is_told_from_a_header(read, text):
    assert read(text).topics == (Topic("ピザ"), Topic("バス"))


def test_a_word_that_fills_a_column_is_named_once(read):
    pack = read("ピザ,food\nカレー,food\nバス,vehicle\n")
    assert [(caution.line, caution.word) for caution in pack.cautions] == [(1, "food"), (3, "vehicle")]

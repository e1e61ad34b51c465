"""Lists as hosts lay them out. The files in pack_shapes.tsv are model-written, one to a row."""

import csv
from itertools import permutations
from pathlib import Path

import pytest

from core.topics.built_in import Topic, built_in_topics
from webhook.packs import read_packs
from webhook.packs.choice import Doubt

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
def test_the_right_topics_load_and_a_line_left_out_has_its_cause(read, shape):
    pack = read(shape["file"].replace("\\n", "\n").replace("\\t", "\t"))
    assert " | ".join("/".join(topic.spellings) for topic in pack.topics) == shape["topics"]
    assert {problem.cause for problem in pack.problems} == {
        Doubt[name].value for name in shape["doubt"].split()
    }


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


def test_a_level_may_follow_its_topic_at_once(read):
    assert [topic.level for topic in read("ピザ,かんたん\nテニス,★★★\n").topics] == [1, 3]


def test_a_file_of_joined_names_is_not_cut_where_two_happen_to_be_alike(read):
    words = ["テニス", "ゴルフ", "ピザ", "ギター", "バス", "カメラ", "ホテル"]
    names = ["・".join(pair) for pair in permutations(words, 2)]
    assert [topic.word for topic in read("\n".join(names)).topics] == names


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("サンダル\nピザ・パスタ\n", "1 つのお題として読みました"),
        ("サンダル\nピザ、パスタ、ドリア\n", "別のお題として読みました"),
        ("サンダル\nピザ,食べ物\n", "この列は使いません"),
    ],
)
def test_the_host_is_told_what_was_guessed(read, text, said):
    (caution,) = read(text).cautions
    assert caution.line == 2
    assert said in caution.cause

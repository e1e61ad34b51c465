import json
import random

import pytest
from click.testing import CliRunner

from webhook.hosting import main

KINDS = ["word", "clue", "tony", "guess", "bob"]


def judge(*arguments, stdin=None):
    result = CliRunner().invoke(main, ["judge", *arguments], input=stdin, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout.splitlines()


@pytest.mark.parametrize(
    ("kind", "line", "ruling"),
    [
        ("word", "金庫", {"noun": True, "readings": ["きんこ"]}),
        ("word", "食べる", {"noun": False, "readings": ["たべる"]}),
        ("clue", "苦い珈琲", {"foul": True, "words": ["珈琲"]}),
        ("clue", "苦い飲み物", {"foul": False, "words": []}),
        ("clue", "ラッキー", {"foul": False, "words": []}),
        ("clue", "海老の天ぷら", {"foul": False, "words": [], "doubtful": ["天ぷら"]}),
        ("tony", "中国の動物", {"foul": True, "words": ["の"]}),
        ("tony", "中国 動物", {"foul": False, "words": []}),
        ("guess", "ビール\tびーるかな", {"verdict": "correct"}),
        ("guess", "スマートフォン\tスマホ", {"verdict": "correct"}),
        ("guess", "ビール\tワイン", {"verdict": "wrong"}),
        ("guess", "パフェ\t抹茶パフェ", {"verdict": "wrong", "near": True}),
        ("guess", "ビール\tわからないなあ", {"verdict": "chat"}),
    ],
)
def test_json_from_an_argument_or_a_line_of_input(kind, line, ruling):
    assert list(map(json.loads, judge(kind, "--json", line))) == [ruling]
    assert list(map(json.loads, judge(kind, "--json", stdin=f"\ufeff{line}\r\n{line}"))) == [ruling, ruling]


def test_a_topic_and_its_answers_may_be_separate_arguments():
    assert judge("guess", "ビール", "ビール", "ワイン") == ["○ 正解：ビール", "× はずれ：ワイン"]


def test_bob_gives_his_first_three_or_none():
    described, vague = map(json.loads, judge("bob", "--json", "大人の麦の飲み物", "えーっと"))
    assert (described["guesses"][0], len(described["guesses"])) == ("ビール", 3)
    assert vague == {"guesses": []}
    assert judge("bob", "大人の麦の飲み物")[0].startswith("ボブの答え：ビール、")


def test_plain_output_explains_in_japanese():
    assert judge("word", "金庫") == ["○ 名詞です：金庫（きんこ）"]
    (line,) = judge("clue", "苦い珈琲")
    assert line.startswith("× アウト：")
    assert "コーヒー" in line


@pytest.mark.parametrize("options", [[], ["--json"]])
@pytest.mark.parametrize("kind", KINDS)
def test_any_bytes_get_one_line_for_each_line(kind, options):
    noise = random.Random(1)
    lines = [
        b"",
        b"\0",
        b"\xff\xfe",
        b"\t\t",
        "パン\tパ\u2028ン\r\x0bパン\x85".encode(),
        "ア".encode() * 5000,
    ]
    lines += [noise.randbytes(40).replace(b"\n", b"") for _ in range(20)]
    assert len(judge(kind, *options, stdin=b"\n".join(lines) + b"\n")) == len(lines)
    assert len(judge(kind, *options, "\udcff一\n二")) == 1

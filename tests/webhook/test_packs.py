import logging
import zipfile

import pytest
from click.testing import CliRunner

from core.japanese.guesses import Verdict, judge_guess
from core.topics.built_in import Topic
from core.topics.own import TopicProblem
from tests.support.server import ROOT
from webhook import packs
from webhook.hosting import main
from webhook.packs import load_packs, read_packs

HEADER = "お題,別の書き方,難しさ,分類\n"
ROWS = "スマートフォン,スマホ、スマフォ,1,道具\nビール,,,\nバックパック,,3,旅\n"
TOPICS = (
    Topic("スマートフォン", ("スマホ", "スマフォ"), 1, "道具"),
    Topic("ビール"),
    Topic("バックパック", (), 3, "旅"),
)


@pytest.fixture
def save(tmp_path):
    def save(content, name="pack.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.fixture
def read(save):
    def read(content):
        (pack,) = read_packs([save(content)])
        return pack

    return read


def check(*arguments):
    return CliRunner().invoke(main, ["topics", "check", *map(str, arguments)], catch_exceptions=False)


SAME_TABLE = {
    "header": HEADER + ROWS,
    "no header": ROWS,
    "Shift_JIS": (HEADER + ROWS).replace("\n", "\r\n").encode("cp932"),
    "BOM": ROWS.encode("utf-8-sig"),
    "Excel's Unicode text": (HEADER + ROWS).replace(",", "\t").encode("utf-16"),
    "old Mac line ends": ROWS.replace("\n", "\r"),
    "semicolons": "sep=;\n" + (HEADER + ROWS).replace(",", ";"),
    "a line for Excel and no header": "sep=,\n" + ROWS,
    "full-width commas": ROWS.replace(",", "，"),
    "title": "わが家のお題,,,\n作成日,2026/8/1,,\n,,,\n" + HEADER + ROWS,
    "title that is a column's name": "お題\n" + HEADER + ROWS,
    "title and no header": "夏合宿のお題リスト,,,\n" + ROWS,
    "empty rows and comments": "\n# メモ\n" + HEADER + ",,,\n\u3000\n" + ROWS.replace("\n", "\n\n"),
    "half-width": ROWS.replace("ビール", "ﾋﾞｰﾙ").replace("スマホ", "ｽﾏﾎ").replace("3", "３").encode("cp932"),
    "spaces": ROWS.replace(",", " ,\u3000"),
    "quotes": '"スマートフォン" , "スマホ,\nスマフォ","1","道具"\n"ビール"\n"バックパック","","3","旅"',
    "named levels": ROWS.replace("1", "簡単").replace("3", "むずかしい"),
    "starts at B2": "\n" + "".join(f",{row}\n" for row in ROWS.splitlines()),
    "notes": ROWS.replace("ビール", "ビール（生、瓶）").replace("スマフォ", "スマフォ ※たまに 使う"),
    "header repeated": HEADER + ROWS.replace("ビール", HEADER + "ビール"),
    "other columns": "#,Level,ジャンル,単語（必須）,別名1,別名2,メモ\n"
    "1,1,道具,スマートフォン,スマホ,スマフォ,あとで\n2,,,ビール\n3,3,旅,バックパック\n4,,,\n",
}


@pytest.mark.parametrize("content", SAME_TABLE.values(), ids=SAME_TABLE)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    pack = read(content)
    assert (pack.topics, pack.problems) == (TOPICS, ())


@pytest.mark.parametrize(
    "content",
    [
        "スープ\nワード",
        "ｽｰﾌﾟ\r\nﾜｰﾄﾞ\r\n".encode("cp932"),
        "お題\nワード\nスープ\n",
        "忘年会2026\n\nスープ\nワード\n",
        "【わが家】\n・ワード\n・スープ\n",
        "1. ワード\n2) スープ\n",
        "スープ\t\n\nワード\t\n",
    ],
)
def test_one_topic_to_a_line(read, content):
    pack = read(content)
    assert (set(pack.topics), pack.problems) == ({Topic("ワード"), Topic("スープ")}, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("word", ["パン", "ｽｰﾌﾟ"])
def test_the_encoding_of_a_single_word_is_recognised(read, encoding, word):
    assert [topic.word for topic in read(word.encode(encoding)).topics] in (["パン"], ["スープ"])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("林檎", TopicProblem.NOT_KATAKANA.value),
        ("red apple", TopicProblem.NOT_KATAKANA.value),
        ("アイ" * 50, TopicProblem.TOO_LONG.value),
        (",,1", TopicProblem.EMPTY.value),
        ("スタート", "コマンド"),
        ("ﾋﾞｰﾙ", "1 行目と同じ"),
        ("ワイン,,激ムズ", "難しさは"),
        ("ワイン,,1," + "酒" * 21, "分類は"),
        ("ワイン、ジュース", "1 行に 1 つ"),
        ("ワイン・ジュース", "1 行に 1 つ"),
        ("**ワイン**", "記号"),
        ("\x1b[1mワイン", "記号"),
        ("2,ワイン", "列の順"),
        (",スマホ,1", "列の順"),
        ('"ワイン', "引用符"),
        ("バス 乗り物", TopicProblem.SEVERAL_WORDS.value),
        ("※ワインはあとで", "メモなら"),
        ("ワインはあとで考える", "文のようです"),
    ],
)
def test_a_bad_line_is_named_and_costs_no_other(read, row, cause):
    pack = read(f"ビール,ビア\n\n{row}\nスープ\n")
    assert [topic.word for topic in pack.topics] == ["ビール", "スープ"]
    ((line, said),) = [(problem.line, problem.cause) for problem in pack.problems]
    assert line == 3
    assert cause in said


def test_a_stray_quote_on_every_line_is_reported_on_every_line(read):
    pack = read('ワイン","ビール\n' * 300)
    assert [problem.line for problem in pack.problems] == list(range(1, 301))


@pytest.mark.parametrize(
    "row",
    [
        *("ピザ,パスタ", "スキー,スノーボード", "パン,パンダ", "メロンパン,メロン", "タコライス,タコス"),
        *("ハンモック,ハンモックカフェ", "チョコバナナ,チョコ"),
    ],
)
def test_with_no_header_two_loanwords_are_left_out(save, row):
    result = check(save(f"ビール\n{row}\n"))
    assert f"× 2 行目「{row}」：どの列がお題か" in result.output
    assert "お題は 1 個です。直すところが 1 件あります" in result.output


@pytest.mark.parametrize("row", ["ピザ,寿司", "タコライス,food"])
def test_with_no_header_another_word_in_the_second_column_never_wins(read, save, row):
    word, other = row.split(",")
    _, topic = read(f"ビール\n{row}\n").topics
    assert topic == Topic(word)
    assert judge_guess(other, topic.spellings).verdict is not Verdict.CORRECT
    result = check(save(f"ビール\n{row}\n"))
    assert f"△ 2 行目「{other}」：" in result.output
    assert "お題は 2 個です。確かめるところが 1 件あります" in result.output
    assert result.exit_code == 0


def test_a_header_vouches_for_any_spelling_but_a_known_word_gets_a_caution(read):
    pack = read(
        "お題,別の書き方\nジーンズ,デニム\nタナカスペシャル,例のアレ\nアイスクリーム,ice cream、なし\n"
    )
    assert [topic.others for topic in pack.topics] == [("デニム",), ("例のアレ",), ("ice cream",)]
    assert [caution.word for caution in pack.cautions] == ["デニム"]


@pytest.mark.parametrize(
    "row",
    [
        "ヴィオラ,ビオラ",
        "コーヒー,珈琲",
        "ファミリーレストラン,ファミレス",
        "ハヤシライス,ハヤシ",
        "タナカスペシャル,タナスペ",
        "ユーエスビー,USB",
        "ピザ,pizza",
        "ヘラクレスオオカブト,ヘラクレス",
    ],
)
def test_another_spelling_counts_with_no_header(read, row):
    pack = read(row)
    assert ([topic.spellings for topic in pack.topics], pack.cautions) == ([tuple(row.split(","))], ())


def test_a_bad_first_line_is_not_taken_for_a_title(read):
    assert [problem.line for problem in read("林檎\nビール\n").problems] == [1]


def test_a_column_name_in_mid_list_does_not_turn_topics_into_titles(read):
    pack = read("ビール\nお題\nスープ\n")
    assert [topic.word for topic in pack.topics] == ["ビール", "スープ"]


def test_lines_are_counted_across_a_cell_with_line_breaks(read):
    assert [problem.line for problem in read('ビール,"ビア\nビヤ"\n林檎\n').problems] == [3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "お題がありません"),
        (HEADER, "お題がありません"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\xff", "読めません"),
        (b"a" * (packs.MAX_BYTES + 1), "1 MB"),
        ("パン\n" * (packs.MAX_ROWS + 1), "5,000 個"),
        ("パン\n" + "ピザ," * packs.MAX_LINE_LENGTH, "2 行目が長すぎます"),
    ],
    ids=["empty", "only a header", "a picture", "too large", "too many rows", "too wide"],
)
def test_a_file_that_cannot_be_used_says_why(read, content, cause):
    (problem,) = read(content).problems
    assert cause in problem.cause


def test_a_workbook_is_told_how_to_become_csv(tmp_path):
    with zipfile.ZipFile(tmp_path / "お題.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    result = check(tmp_path)
    assert result.exit_code == 1
    assert "「CSV UTF-8」を選んで" in result.output


def test_the_limit_over_all_packs(save, monkeypatch):
    monkeypatch.setattr(packs, "MAX_TOPICS_IN_ALL", 3)
    first, second = read_packs([save(ROWS), save("スープ", "more.txt")])
    assert (first.topics, second.topics) == (TOPICS, ())
    assert "合わせて 3 個" in second.problems[0].cause


def test_loading_skips_what_is_bad_and_logs_no_topic(save, tmp_path, caplog, monkeypatch):
    save(ROWS + "極秘,ゴクヒ\n", "a.csv")
    save("ビール\nスープ\n", "b.TXT")
    save("ワイン", "~$a.csv")
    save("ワイン", "notes.md")
    monkeypatch.setattr(logging.getLogger("kotobako"), "handlers", [caplog.handler])
    monkeypatch.setattr(logging.getLogger("kotobako"), "propagate", False)
    assert load_packs([tmp_path / "absent.csv", tmp_path]) == (*TOPICS, Topic("スープ"))
    logged = [record.fields for record in caplog.records if record.levelno == logging.WARNING]
    places = [(each["path"], each["line"]) for each in logged]
    assert places == [(str(tmp_path / "absent.csv"), None), (str(tmp_path / "a.csv"), 4)]
    assert "極秘" not in str(logged)
    assert "ゴクヒ" not in str(logged)


def test_check_counts_the_example_pack():
    result = check(ROOT / "docs" / "example-topics.csv")
    assert result.exit_code == 0
    assert "お題は 8 個です。問題はありません" in result.output


def test_check_names_each_problem_and_can_list_what_it_read(save):
    result = check(save("お題リスト\n" + ROWS + "林檎\x1b[2J\n"), "--list")
    assert result.exit_code == 1
    assert "1 行目は見出し" in result.output
    assert "○ スマートフォン、スマホ、スマフォ [かんたん] 道具" in result.output
    assert "× 5 行目「林檎 [2J」：" in result.output
    assert "お題は 3 個です。直すところが 1 件" in result.output

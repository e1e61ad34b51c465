import pytest

from core.japanese.clues.loanwords import find_loanwords
from core.japanese.findings import Finding, Reason
from core.japanese.kana import to_hiragana
from core.topics.built_in import built_in_topics


def fouls(text, ignoring=()):
    return [finding.word for finding in find_loanwords(text, ignoring) if finding.sure]


DOUBTFUL = [
    ("天ぷら", "天ぷら", Reason.NATURALISED),
    ("かるたみたいな遊び", "かるた", Reason.NATURALISED),
    ("旦那が好き", "旦那", Reason.NATURALISED),
    ("かつ丼の上", "かつ丼", Reason.NATURALISED),
    ("ポン酢の色", "ポン酢", Reason.NATURALISED),
    ("カボチャの色", "カボチャ", Reason.NATURALISED),
    ("ラーメンの仲間", "ラーメン", Reason.NATURALISED),
    ("タイみたいに赤い魚", "タイ", Reason.NAME),
    ("ピカチュウの色", "ピカチュウ", Reason.UNKNOWN),
    ("U字の管", "U", Reason.LATIN),
    ("甘いやつ🍫", "🍫", Reason.PICTURE),
]


@pytest.mark.parametrize(("text", "word", "reason"), DOUBTFUL)
def test_what_fair_people_dispute_is_doubtful(text, word, reason):
    assert find_loanwords(text) == (Finding(word, reason, sure=False),)


@pytest.mark.parametrize(
    ("text", "reason", "source"),
    [
        ("ゲーム", Reason.LOANWORD, ""),
        ("珈琲", Reason.ATEJI, "コーヒー"),
        ("げーむ", Reason.HIRAGANA, "ゲーム"),
        ("TV", Reason.LATIN, ""),
        ("消しゴム", Reason.MIXED, "ゴム"),
        ("タピる", Reason.MIXED, "タピオカ"),
        ("アメリカ", Reason.NAME, ""),
    ],
)
def test_a_finding_says_why(text, reason, source):
    assert find_loanwords(text) == (Finding(text, reason, sure=True, source=source),)


def test_each_word_is_named_once_and_in_order():
    assert fouls("てれびでゲーム、ゲームと珈琲") == ["てれび", "ゲーム", "珈琲"]


@pytest.mark.parametrize(
    ("text", "ignoring", "left"),
    [
        ("さっきのパンに似てる", ["パン"], []),
        ("さっきのぱんに似てる", ["パン"], []),
        ("パンダの色", ["パン"], ["パンダ"]),
        ("Mary Janeが好きなケーキ", ["Mary Jane"], ["ケーキ"]),
        ("ボブスレーみたい", [], ["ボブスレー"]),
        ("ゲーム", ["", " "], ["ゲーム"]),
    ],
)
def test_only_whole_ignored_words_are_excused(text, ignoring, left):
    assert fouls(text, ignoring) == left


def test_nearly_every_topic_is_caught_in_hiragana():
    topics = [to_hiragana(topic.word) for topic in built_in_topics()]
    missed = [word for word in topics if not fouls(f"大きな{word}を使う")]
    assert len(missed) < 0.03 * len(topics), missed

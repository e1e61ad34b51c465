import pytest

from core.japanese.guesses import Verdict, judge_guess
from core.notebook import Notebook
from core.topics.built_in import Topic
from core.topics.own import TopicProblem, make_topic, without_topic


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "バス(乗り物)",
            "バス（のりもの",
            "【乗り物】バス",
            "バス「乗り物」",
            "バス<乗り物>",
            "ばす [乗り物]",
        ),
        *("バス※大きいほう", "バス：乗り物", "バス→乗り物", "バス…乗り物", "バス - 乗り物", "バス #乗り物"),
        *("【バス】", "「バス」(乗り物)", "バス🚌", "★バス？"),
    ],
)
def test_a_note_is_dropped(typed):
    assert make_topic(typed) == Topic("バス")


def test_a_note_is_dropped_from_another_spelling():
    assert make_topic("スマートフォン", ["スマホ(略)", "※よく使う"]).others == ("スマホ",)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("バス 乗り物", TopicProblem.SEVERAL_WORDS),
        ("バス〜乗り物", TopicProblem.SEVERAL_WORDS),
        ("乗り物(バス)", TopicProblem.NOT_KATAKANA),
        ("(バス)", TopicProblem.EMPTY),
        ("ドンマイ", TopicProblem.UNANSWERABLE),
    ],
)
def test_what_cannot_be_a_topic_is_refused_with_the_reason(typed, problem):
    assert make_topic(typed) is problem


@pytest.mark.parametrize(
    "word", ["ヨシダ", "ボブカット", "ハリー・ポッター", "Tシャツ", "Re:ゼロ", "東京 タワー"]
)
def test_a_topic_that_is_taken_can_be_answered(word):
    assert make_topic(word) == Topic(word)
    assert judge_guess(word, [word]).verdict is Verdict.CORRECT


@pytest.mark.parametrize("word", ["ヘア・アイロン", "トム&ジェリー", "ちびまる・コロッケ"])
def test_a_joined_word_is_taken_without_a_slow_ruling(word, monkeypatch):
    monkeypatch.delattr("core.topics.own.judge_guess")
    assert make_topic(word) == Topic(word)


@pytest.mark.parametrize("typed", ["バス", "バス(乗り物)"])
def test_a_topic_that_was_stored_with_its_note_can_be_removed(typed):
    assert without_topic(Notebook(own_topics=(("バス(乗り物)",),)), typed).own_topics == ()

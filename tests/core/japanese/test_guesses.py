import pytest

from core.japanese.guesses import Guess, Verdict, judge_guess, mentions_word, spelling_key
from core.japanese.kana import to_hiragana
from core.topics.built_in import built_in_topics


def verdict(case):
    """A case is `topic:message`, or a message about ビール."""
    topic, _, text = case.rpartition(":")
    return judge_guess(text, [topic or "ビール"]).verdict


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("もしかしてﾋﾞｰﾙかな？", Guess(Verdict.CORRECT, "ﾋﾞｰﾙ")),
        ("あ、わいんやろ", Guess(Verdict.WRONG, "わいん")),
        ("答えはたぶん日本酒です", Guess(Verdict.WRONG, "日本酒")),
        ("うーん", Guess(Verdict.CHAT, "")),
    ],
)
def test_the_answer_comes_unwrapped(text, guess):
    assert judge_guess(text, ["ビール"]) == guess


@pytest.mark.parametrize(
    "case",
    ["パン:ぴーたー・ぱん", "ロック:しゃーろっく・ほーむず", "ロック:しゃーろっく", "チェス:ちぇすと"],
)
def test_a_longer_word_too_rare_to_charge_for_still_never_wins(case):
    assert verdict(case) is not Verdict.CORRECT


@pytest.mark.parametrize("text", ["ちょこばなな", "ちょこばなな！"])
def test_a_compound_of_the_topic_is_named_whole(text):
    assert judge_guess(text, ["チョコ"]) == Guess(Verdict.WRONG, "ちょこばなな", near=True)


def test_listed_spellings_count():
    assert judge_guess("デニムかな", ["ジーンズ"]).verdict is Verdict.WRONG
    assert judge_guess("デニムかな", ["ジーンズ", "デニム"]).verdict is Verdict.CORRECT


def test_with_no_topic_every_answer_is_wrong():
    assert judge_guess("ビールかな", []) == Guess(Verdict.WRONG, "ビール")


@pytest.mark.parametrize("text", ["ワインかー", "わいん", "答えはワインね"])
def test_the_previous_topic_is_talk(text):
    assert judge_guess(text, ["ビール"], ignoring=["ワイン"]).verdict is Verdict.CHAT


def test_the_topic_wins_even_if_it_is_a_players_name():
    assert judge_guess("ミント", ["ミント"], ignoring=["みんと"]).verdict is Verdict.CORRECT


@pytest.mark.parametrize(
    ("text", "ruling"),
    [
        ("はると、わかる？", Verdict.CHAT),
        ("はるとは？", Verdict.CHAT),
        ("ハルト！", Verdict.CORRECT),
        ("もしかしてはるとかな", Verdict.CORRECT),
    ],
)
def test_calling_a_player_does_not_win_the_topic_of_that_name(text, ruling):
    assert judge_guess(text, ["ハルト"], ignoring=["はると"]).verdict is ruling


def test_every_topic_is_recognised_wrapped_and_in_hiragana():
    missed = [
        text
        for topic in built_in_topics()
        for text in (f"あ、{topic.word}やんけ", f"もしかして{to_hiragana(topic.word)}かな？")
        if judge_guess(text, topic.spellings).verdict is not Verdict.CORRECT
    ]
    assert missed == []


def test_no_topic_answers_for_one_that_it_contains():
    topics = built_in_topics()
    accepted = [
        (topic.word, text)
        for topic in topics
        for other in topics
        if other is not topic and topic.word.rstrip("ー") in other.word
        for text in (other.word, to_hiragana(other.word))
        if judge_guess(text, topic.spellings).verdict is Verdict.CORRECT
    ]
    assert accepted == []


@pytest.mark.parametrize(
    ("clue", "topic", "slip"),
    [
        ("朝のぱん", "パン", "ぱん"),
        ("ﾊﾟﾝだよ", "パン", "ﾊﾟﾝ"),
        ("食パンのこと", "パン", "パン"),
        ("苦い珈琲", "コーヒー", "珈琲"),
        ("ぱんぱんにふくらむ", "パン", None),
        ("パンダの色", "パン", None),
        ("のびるやつ", "ビル", None),
        ("ビールの仲間", "ビル", None),
        ("おつかれー", "カレー", None),
        ("毎日使いますからね", "マスカラ", None),
        ("苦い泡(beer)", "ビール", None),
        ("ちょこちょこ動く", "チョコレート", None),
    ],
)
def test_a_clue_lets_the_topic_slip_only_as_a_word(clue, topic, slip):
    assert mentions_word(clue, [topic]) == slip


@pytest.mark.parametrize(
    "pair",
    [
        "ヴァイオリン/バイオリン",
        "コンピュータ/コンピューター",
        "ボウリング/ぼーりんぐ",
        "ｽﾊﾟｹﾞｯﾃｨ/スパゲティー",
        "イヤフォン/イヤホン",
    ],
)
def test_spellings_of_one_word_share_a_key(pair):
    assert len(set(map(spelling_key, pair.split("/")))) == 1


@pytest.mark.parametrize(
    "pair", ["ビル/ビール", "ドラマ/ドラマー", "バレエ/バレー", "ホーム/フォーム", "パン/バン"]
)
def test_different_words_have_different_keys(pair):
    assert len(set(map(spelling_key, pair.split("/")))) == 2

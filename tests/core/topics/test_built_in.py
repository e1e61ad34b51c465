"""The built-in topics and Bob's clues, each held to the referee that rules on the players."""

import re
from collections import Counter, defaultdict

import pytest

from core.games import load_games
from core.games.bob.ladder import bobs_clues
from core.hearing.lexicon import command_named
from core.house import LEVELS
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.reactions import is_reaction
from core.japanese.guesses import Verdict, judge_guess, mentions_word, spelling_key
from core.japanese.kana import fold, to_hiragana
from core.topics.built_in import Topic, built_in_topics, categories, spellings_of

TOPICS = built_in_topics()
SPELLINGS = [(topic, spelling) for topic in TOPICS for spelling in topic.spellings]
CLUES = [(topic, clue) for topic in TOPICS for clue in bobs_clues().get(topic.word, ())]

# The group reads these while a topic is still secret.
BOTS_OWN_WORDS = (
    "カード ボタン ゲーム グループ トーク タップ メニュー メッセージ ライン カタカナ アメリカ ワシントン "
    "ボブジテン ワードバスケット トニー クリス エミリー コンピューター"
)


def verdict(text, topic):
    return judge_guess(text, topic.spellings).verdict


def test_there_are_topics_for_months_of_play():
    assert len(TOPICS) >= 1150


def test_every_level_fills_many_games():
    sizes = Counter(topic.level for topic in TOPICS)
    assert sizes.keys() == LEVELS.keys()
    assert sizes[1] >= 350
    assert min(sizes.values()) >= 200


def test_every_category_fills_a_game_and_has_every_level():
    assert len(categories()) == 12
    for category in categories():
        levels = [topic.level for topic in TOPICS if topic.category == category]
        assert len(levels) >= 60, category
        assert set(levels) == LEVELS.keys(), category


def test_category_and_level_names_hold_no_loanword():
    assert [name for name in (*categories(), *LEVELS.values()) if find_loanwords(name)] == []


def test_topics_are_written_in_katakana():
    assert [topic.word for topic in TOPICS if not re.fullmatch("[ァ-ヴー]{2,}", topic.word)] == []


def test_no_spelling_is_listed_twice():
    counts = Counter(fold(spelling) for _, spelling in SPELLINGS)
    assert [spelling for spelling, count in counts.items() if count > 1] == []


def test_no_two_topics_are_the_same_word():
    owners = defaultdict(set)
    for topic, spelling in SPELLINGS:
        owners[spelling_key(spelling)].add(topic.word)
    assert [words for words in owners.values() if len(words) > 1] == []


def test_the_bots_own_words_give_no_topic_away():
    assert [topic.word for topic in TOPICS if topic.word in BOTS_OWN_WORDS] == []


def test_no_answer_is_a_command():
    games = load_games()
    assert [spelling for _, spelling in SPELLINGS if command_named(spelling, games)] == []


def test_no_topic_is_a_reaction():
    assert [topic.word for topic in TOPICS if is_reaction(topic.word)] == []


def test_every_topic_is_surely_a_loanword():
    assert [t.word for t in TOPICS if not any(found.sure for found in find_loanwords(t.word))] == []


def test_every_spelling_is_a_right_answer_bare_in_hiragana_and_wrapped():
    answers = [
        (topic, text)
        for topic, spelling in SPELLINGS
        for text in (
            spelling,
            to_hiragana(spelling),
            f"もしかして{spelling}？",
            f"{to_hiragana(spelling)}かな",
        )
    ]
    assert [text for topic, text in answers if verdict(text, topic) is not Verdict.CORRECT] == []


def test_every_topic_is_a_wrong_answer_to_another():
    beer, panda = Topic("ビール"), Topic("パンダ")
    rulings = {t.word: verdict(t.word, panda if t.word == beer.word else beer) for t in TOPICS}
    assert [word for word, ruling in rulings.items() if ruling is not Verdict.WRONG] == []


def test_no_topic_wins_for_one_that_looks_like_it():
    # All pairs would take minutes, so try those where one word holds the other or they differ by a kana.
    alike = defaultdict(set)
    for topic, spelling in SPELLINGS:
        for cut in range(len(spelling) + 1):
            alike[spelling[:cut] + spelling[cut + 1 :]].add((topic, spelling))
    groups = [*alike.values()]
    groups += [{(a, a.word), (b, b.word)} for a in TOPICS for b in TOPICS if a.word in b.word]
    pairs = {(text, b) for group in groups for a, text in group for b, _ in group if a != b}
    assert len(pairs) > 1000
    by_topic = sorted(pairs, key=lambda pair: pair[1].word)
    assert [(text, topic.word) for text, topic in by_topic if verdict(text, topic) is Verdict.CORRECT] == []


def test_spellings_start_with_the_topic():
    assert Topic("テレビ", ("TV",)).spellings == ("テレビ", "TV")


@pytest.mark.parametrize("word", ["スマートフォン", "スマホ", "すまほ", "ｽﾏﾎ"])
def test_any_spelling_finds_the_others(word):
    spellings = spellings_of(word)
    assert spellings[0] == word
    assert {"スマートフォン", "スマホ", "スマフォ"} <= set(spellings)
    assert len(spellings) == len(set(spellings))


def test_a_word_off_the_list_is_its_only_spelling():
    assert spellings_of("ポチョムキン") == ("ポチョムキン",)


def test_bob_has_three_clues_for_every_topic_in_the_topics_order():
    assert list(bobs_clues()) == [topic.word for topic in TOPICS]
    assert [word for word, clues in bobs_clues().items() if not all(clues)] == []


def test_no_clue_is_used_twice():
    assert [clue for clue, count in Counter(clue for _, clue in CLUES).items() if count > 1] == []


def test_clues_are_short_and_in_hiragana_and_kanji():
    assert [clue for _, clue in CLUES if not re.fullmatch("[ぁ-んー一-鿿々、。！？「」]{5,30}", clue)] == []


def test_bob_never_uses_a_loanword_even_a_doubtful_one():
    assert [(clue, found) for _, clue in CLUES if (found := find_loanwords(clue))] == []


def test_bob_never_says_the_topic():
    assert [clue for topic, clue in CLUES if mentions_word(clue, topic.spellings)] == []

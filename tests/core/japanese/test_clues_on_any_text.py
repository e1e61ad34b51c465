"""Bob Jiten's rulings hold for any text, at any length, from any number of threads."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.games.bob.ladder import bobs_clues
from core.japanese.clues.colours import find_colours
from core.japanese.clues.loanwords import find_loanwords
from core.japanese.clues.particles import find_particles
from core.japanese.clues.reactions import is_reaction
from core.japanese.clues.word_count import find_extra_words
from core.japanese.guesses import Verdict, judge_guess, mentions_word, repeats_word, spelling_key

FINDERS = (find_loanwords, find_particles, find_extra_words, find_colours)
WORDS = "ビール びーる ぱん パン の は かな じゃない 答えは 赤 色 珈琲 サボる TV"
BITS = [*WORDS.split(), *"ﾊﾟﾞ゛ー〜っッ・wİ㌔ﷺ🍺「」？@ \x00\ud800\u200b\n"]
ANY_CHARACTER = st.characters(exclude_categories=())
TEXT = st.lists(st.sampled_from(BITS) | ANY_CHARACTER, max_size=12).map("".join)


def rulings(text, word="ビール"):
    return (
        [finder(text, [word]) for finder in FINDERS],
        judge_guess(text, [word]),
        mentions_word(text, [word]),
        repeats_word(text, word),
        is_reaction(text),
        spelling_key(text),
    )


def assert_quotes_only_what_was_typed(text, word):
    findings, guess, slip, *_ = rulings(text, word)
    assert all(finding.word and finding.word in text for found in findings for finding in found)
    assert guess.word in text
    assert bool(guess.word) == (guess.verdict is not Verdict.CHAT)
    assert slip is None or (slip and slip in text)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(TEXT, st.just("ビール") | TEXT)
def test_any_text_gets_a_ruling_that_quotes_it(text, word):
    assert_quotes_only_what_was_typed(text, word)


@pytest.mark.parametrize("unit", ["あ", "ッ", "アー", "ぱん", "ビールか", "a", "答えは"])
def test_the_longest_message_gets_a_ruling_even_on_a_topic_like_it(unit):
    assert_quotes_only_what_was_typed((unit * 5000)[:4999] + "ヌ", unit * 8 + "ン")


def test_a_loanword_is_found_at_the_end_of_the_longest_message():
    assert [finding.word for finding in find_loanwords("丸い、" * 1665 + "げーむ")] == ["げーむ"]


def test_32_threads_rule_as_one_does():
    clues = random.Random(4).sample([clue for three in bobs_clues().values() for clue in three], 150)
    texts = [clue + ending for clue in clues for ending in ("、びーるかな", "とすまほ")]
    with ThreadPoolExecutor(32) as pool:
        together = list(pool.map(rulings, texts))
    assert together == [rulings(text) for text in texts]

from collections import Counter
from random import Random

import pytest

from core.game import Context
from core.games.bob.calendar import word_of_day
from core.games.bob.deal import card_front, mark_of
from core.games.bob.jiten import turns
from core.games.bob.jiten.pile import shuffled_pile
from core.games.bob.jiten.prefectures import km_to_america
from core.games.bob.jiten.rules import BobJiten
from core.games.bob.jiten.state import Jiten, PileCard
from core.games.bob.state import Guest
from core.moves import day_of
from core.notebook import Notebook
from core.topics.built_in import Topic, built_in_topics


def context(seed=0, notebook=None):
    return Context(0, Random(seed), ("a", "b", "c"), {}, notebook or Notebook())


def test_the_pile_has_36_cards_with_numbers_on_their_backs_and_four_of_tonys():
    pile = shuffled_pile(Random(1))
    assert Counter(card.back for card in pile) == dict.fromkeys(range(1, 7), 6)
    assert Counter(card.guest for card in pile) == {None: 32, Guest.TONY: 4}


@pytest.mark.parametrize("back", range(1, 7))
def test_the_back_of_the_next_card_picks_one_of_six_topics(back):
    front = card_front(built_in_topics(), "", context())
    game = Jiten((PileCard(3), PileCard(back), PileCard(2)), scores={})
    drawn = turns.draw(game, "a", built_in_topics(), context()).state
    assert len(set(front)) == 6
    assert drawn.round.topic == front[back - 1]


def test_on_an_empty_pile_the_number_is_random():
    topics, game = built_in_topics()[:10], Jiten((PileCard(3),), scores={})
    numbers = {turns.draw(game, "a", topics, context(seed)).state.round.number for seed in range(60)}
    assert numbers == {1, 2, 3, 4, 5, 6}


def test_without_a_best_friend_anyone_may_explain_first():
    rules = BobJiten(built_in_topics()[:10])
    assert {rules.start(context(seed)).state.round.explainer for seed in range(30)} == {"a", "b", "c"}


def test_a_chat_meets_no_repeat_until_it_has_seen_every_topic_and_never_these_days_riddles():
    topics, notebook, met = built_in_topics(), Notebook(), []
    for seed in range(len(topics) + 100):
        met.append(card_front(topics, "", context(seed, notebook))[seed % 6])
        notebook = notebook.having_seen(mark_of(met[-1].word))
    riddles = " ".join(word_of_day(day_of(context().now) + days) for days in (-1, 0, 1))
    others = {topic for topic in topics if topic.word not in riddles}
    assert set(met[: len(others)]) == set(met) == others
    assert len(set(met[-400:])) == 400


def test_a_topic_that_can_be_read_in_the_last_one_waits():
    topics = [Topic("パン"), Topic("ピアノ")]
    assert {topic.word for topic in card_front(topics, "フライパン", context())} == {"ピアノ"}


def test_prefectures_by_distance_to_america():
    names = [
        "北海道",
        "あおもり",
        "宮城県",
        "東京都です",
        "京都",
        "大阪やで",
        "福岡に住んでます",
        "オキナワ！",
    ]
    distances = [km_to_america(name) for name in names]
    assert distances == sorted(set(distances))
    assert 10_800 < km_to_america("東京") < 11_000


@pytest.mark.parametrize(
    "text", ["アメリカ", "みえない", "ならば", "北海道が有利", "東京タワー", "", "\ud800"]
)
def test_talk_names_no_prefecture(text):
    assert km_to_america(text) is None

"""In every game, a change and its taking back leave it as it was, and a stale button changes nothing."""

from collections import Counter
from copy import copy

import pytest

from core.chat.respond import respond
from core.games.bob.jiten.state import Jiten
from core.games.bob.lesson.state import Lesson
from core.games.bob.quiz.state import Quiz
from core.games.word_basket.deck import kana_of
from core.games.word_basket.state import Basket
from core.moves import MINUTE, SECOND, Command, Said
from core.news import Notice
from core.table.news import TableNote, TookBack
from core.table.requests import voters
from tests.core.random_evening import GAMES, KINDS, PEOPLE, RandomEvening


def as_players_see_it(table):
    """All but clocks, open questions, the order of the pile and the secret."""
    match game := table.game:
        case Basket():
            hands = {who: (hand.cards, hand.declared, hand.last_word) for who, hand in game.hands.items()}
            facts = (game.field, hands, Counter(game.pile), game.basket, game.chain, game.barred, game.winner)
        case Jiten():
            turn = game.round and (game.round.explainer, game.round.card)
            facts = (game.scores, Counter(game.pile), game.discarded, game.entries, game.winners, turn)
            facts += (game.passes_running, game.tie and game.tie.players)
        case Quiz():
            facts = (game.scores, game.entries, game.winners, game.question and game.question.shown)
        case Lesson():
            facts = (game.score, game.entries, game.attempt)
        case None:
            facts = ()
    return table.seats, table.is_over, facts


def spent(table):
    turn = getattr(table.game, "round", None) or getattr(table.game, "question", None)
    return turn and turn.spent


def changes_of(kind, seed, moves=250):
    """The evening just after each change that a message makes, and its table and secret just before."""
    evening = RandomEvening(kind, seed)
    for _ in range(moves):
        if not (evening.table and evening.table.is_running):
            evening.begin()
            continue
        before, topic = evening.table, evening.topic()
        evening.act_at_random()
        after = evening.table
        if (
            after
            and after.history
            and after.history[-1].serial > before.serial
            and after.number == before.number
        ):
            yield copy(evening), before, topic


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_a_change_and_its_taking_back_leave_the_game_as_it_was(kind, seed):
    undone = set()
    for evening, before, topic in changes_of(kind, seed):
        was_revealed, change = evening.topic() != topic, evening.table.history[-1]
        for player in sorted(voters(evening.table))[:2]:
            evening.now += 6 * SECOND
            evening.apply(Said(player=player, typed_at=evening.now, text="今のなし"))
            if TookBack(change.deed) in evening.news:
                break
        assert TookBack(change.deed) in evening.news
        assert as_players_see_it(evening.table) == as_players_see_it(before)
        if evening.topic() == topic:
            assert spent(evening.table) == spent(before)
        assert not (topic and was_revealed and evening.topic() == topic)
        undone.add(change.deed.what)
    assert len(undone) >= 2, undone


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_a_button_of_an_earlier_game_or_topic_changes_nothing(kind, seed):
    evening, old_taps, tried = RandomEvening(kind, seed), {}, 0
    for _ in range(200):
        (evening.act_at_random if evening.table and evening.table.is_running else evening.begin)()
        if not (table := evening.table) or not table.is_running or getattr(table.game, "tie", None):
            continue
        secret = table.secrets(GAMES)[0].word if table.secrets(GAMES) else evening.topic()
        for tap in (each for each in evening.taps if "回" in each):
            # おまけで正解 is for the topic that has just closed, and 参加 for the whole game.
            lasts = tap.startswith(("/正解", "/認める", "/参加", "/こども")) or "確認" in tap
            old_taps.setdefault(tap, (table.number, None if lasts else secret))
        stale = [
            tap
            for tap, (number, was) in old_taps.items()
            if number != table.number or was not in (None, secret)
        ]
        for tap in evening.rng.sample(stale, min(len(stale), 2)):
            said = Said(player=evening.rng.choice(table.seats), typed_at=evening.now + MINUTE, text=tap)
            step = respond(evening.chat, said, GAMES, 0, is_private=evening.is_private)
            assert (step.state.table.game, step.state.table.seats) == (table.game, table.seats), tap
            assert step.news[-1] == Notice(TableNote.STALE), tap
            tried += 1
        if evening.moves % 40 == 0:
            for player in table.seats[:2]:
                evening.say(player, command=Command.END, is_explicit=True)
    assert tried > 20


def test_the_days_riddle_cannot_be_taken_back_nor_given_up_by_yesterdays_button():
    evening = RandomEvening("daily", 0)
    evening.is_private = True
    evening.say(PEOPLE[0], text="今日のボブ")
    yesterdays = evening.taps
    evening.now += 24 * 60 * MINUTE
    evening.say(PEOPLE[0], text="今日のボブ")
    evening.now += MINUTE
    evening.say(PEOPLE[0], text="ヒント")
    riddle = evening.chat.tables["daily"].game
    for text in (*yesterdays, "今のなし"):
        evening.now += MINUTE
        evening.say(PEOPLE[0], text=text)
        assert [each.about for each in evening.news] in ([TableNote.STALE], [TableNote.SEEN_IS_SEEN])
    assert len(yesterdays) == 2 and riddle.shown == 2 and evening.chat.tables["daily"].game == riddle


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["word_basket", "computer_weak"])
def test_every_card_is_accounted_for_however_objections_seats_and_takings_back_interleave(kind, seed):
    evening, undone = RandomEvening(kind, seed), set()
    rng = evening.rng
    for _ in range(40):
        if not (evening.table and evening.table.is_running):
            evening.begin()
        (player, other), game = rng.sample(evening.table.seats * 2, 2), evening.table.game
        ending = kana_of(rng.choice(game.hands[player].cards))[:1] or "た"
        evening.say(player, text=f"{kana_of(game.field)[0]}ぬぽへ{ending}")
        evening.say(other, text="認める")
        for command in ("異議", "今のなし"):
            visitor = rng.choice(PEOPLE)
            for text in rng.choice([(), (), ("/参加",), ("/抜ける",), ("/参加", "/抜ける")]):
                evening.say(visitor, text=text)
            for voter in (
                [each for each in evening.table.seats if each != player][:2] if evening.table else ()
            ):
                evening.say(voter, text=f"/{command}")
                undone |= {each.undone.what for each in evening.news if isinstance(each, TookBack)}
    assert {"言葉", "異議"} <= undone

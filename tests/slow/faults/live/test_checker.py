"""The ライブ checker, on a short game written out by hand: clean, then with one fault planted at a time."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from tests.slow.faults import phrases
from tests.slow.faults.checker import LOST, TWICE, UNEXPLAINED, Verdict
from tests.slow.faults.live import checker, leaks
from tests.slow.faults.live.record import (
    GONE,
    LOBBY,
    OVER,
    PLAYING,
    Answer,
    Link,
    LiveRecord,
    LiveTurn,
    Move,
    Stored,
    Throw,
)
from tests.slow.faults.model.cards import DECK, ending
from tests.slow.faults.record import Seen, Typed

AOI, HARUTO, MIO = phrases.NAMES[:3]
LINKS = {name: Link(name, letter * 80, 3) for name, letter in ((AOI, "a"), (HARUTO, "h"), (MIO, "m"))}
LINE_ID = f"U{'0f' * 16}"
HANDS = {AOI: "か こ す た ら", HARUTO: "つ ね め ら行 5", MIO: "あ い う え お"}


class Game:
    """Every page is right, and every move is acknowledged, until a test changes the record."""

    def __init__(self):
        self.record, self.turns, self.table = LiveRecord("chat"), {}, Stored()
        self.add("open", [typed(AOI, phrases.LIVE)], phase=LOBBY, seats=(AOI,))
        self.add("second", [typed(HARUTO, phrases.SURELY_JOIN)], seats=(AOI, HARUTO))
        self.add("third", [typed(MIO, phrases.SURELY_JOIN)], seats=(AOI, HARUTO, MIO))
        self.add("links", []).seen = [
            Seen(f"#{link.token}", "", "asked", name) for name, link in LINKS.items()
        ]
        hands = {name: tuple(cards.split()) for name, cards in HANDS.items()}
        self.add("deal", [on_page(AOI, phrases.SURELY_START)], phase=PLAYING, hands=hands, field="き")
        self.play("race", "きんこ", typed(HARUTO, "きつね"))
        self.add("blunder", [on_page(HARUTO, "こばん")], hands=self.holding(HARUTO, "つ ね め わ ら行 5"))
        self.add("leave", [typed(MIO, phrases.SURELY_LEAVE)], seats=(AOI, HARUTO))
        self.add("rejoin", [typed(MIO, phrases.SURELY_JOIN)], seats=(AOI, HARUTO, MIO))
        for word in ("こあら", "らくだ", "たんか"):
            self.play(word, word)
        self.play("win", "かすたむす", phase=OVER)
        self.add("talk", [typed(phrases.ONLOOKER, phrases.NUDGE)]).seen = [
            Seen(f"優勝：{AOI}", answers="talk")
        ]
        self.add("more talk", [typed(phrases.ONLOOKER, phrases.NUDGE)])

    def play(self, label, word, *rivals, **changes):
        card, table = ending(word), self.table
        hands = self.holding(AOI, " ".join(each for each in table.hands[AOI] if each != card))
        chain = (*table.chain, Throw(AOI, word, word, card))
        moves = [on_page(AOI, word), *rivals]
        self.add(label, moves, hands=hands, field=card, chain=chain, words_played=len(chain), **changes)

    def holding(self, name, cards):
        return self.table.hands | {name: tuple(cards.split())}

    def add(self, label, moves, **changes):
        self.table = whole(self.table._replace(**changes))
        self.record.turns.append(turn := LiveTurn(moves, self.table))
        self.turns[label], at = turn, len(self.record.turns) - 1
        turn.typed = [Typed(label, move.sender, move.text, at) for move in moves if not move.link]
        turn.answers = [ruled(move, "") for move in moves if move.link]
        for link in (each for each in LINKS.values() if each.turn < at):
            turn.screens[link] = GONE if self.record.is_void(link, at) else page_of(link.owner, self.table)
            if turn.screens[link] != GONE:
                turn.answers.append(shown(link.owner, turn.screens[link]))
        return turn

    def end_with(self, label, **changes):
        """The table is stored so after this turn, which becomes the last."""
        turn = self.turns[label]
        del self.record.turns[self.record.turns.index(turn) + 1 :]
        turn.stored, turn.screens = whole(turn.stored._replace(**changes)), {}

    @property
    def kinds(self):
        return {problem.kind for problem in checker.check([self.record], Verdict()).problems}


def typed(name, text):
    return Move("", name, text)


def on_page(name, text):
    return Move(text, name, text, link=LINKS[name])


def ruled(move, ruling):
    return Answer(move.link, 200, json.dumps({"ruling": ruling}), move)


def shown(name, page):
    return Answer(LINKS[name], 200, json.dumps({"page": page}))


def whole(table):
    held = Counter(card for cards in table.hands.values() for card in cards)
    return table._replace(other_cards=tuple((DECK - held).elements()))


def page_of(owner, table):
    return {
        "phase": table.phase,
        "lines": [f"場：{table.field}", *[f"優勝：{table.winner}"] * bool(table.winner)],
        "field": table.field,
        "hand": list(table.hands[owner]),
        "seats": [
            {"cards": len(table.hands[name]), "badge": "", "is_mine": name == owner} for name in table.seats
        ],
        "words": [
            {"text": each.word, "card": each.card, "is_mine": each.player == owner} for each in table.chain
        ],
        "questions": [],
    }


@pytest.fixture
def game():
    return Game()


def test_a_clean_game_passes_and_is_counted(game):
    verdict = checker.check([game.record], Verdict())
    assert verdict.problems == []
    assert verdict.games == {phrases.LIVE_GAME: 1}
    assert verdict.played["live: word on a page"] == 4


def test_a_penalty_that_is_drawn_twice(game):
    hands = game.turns["blunder"].stored.hands
    game.end_with("blunder", hands=hands | {HARUTO: (*hands[HARUTO], "ろ")})
    assert TWICE in game.kinds


def test_a_late_copy_that_is_acknowledged_again(game):
    game.turns["leave"].answers.append(ruled(game.turns["blunder"].moves[0], ""))
    assert game.kinds == {TWICE}


def test_an_acknowledged_move_that_changed_nothing(game):
    game.end_with("blunder", hands=game.turns["race"].stored.hands)
    assert LOST in game.kinds


def test_a_race_that_was_acknowledged_to_its_loser_too(game):
    race, loser = game.turns["race"], on_page(HARUTO, "きつね")
    race.moves[1] = loser
    race.answers.append(ruled(loser, "おしい"))
    assert not game.kinds
    race.answers[-1] = ruled(loser, "")
    assert game.kinds == {LOST}


def test_a_field_that_no_move_leads_to(game):
    game.end_with("blunder", field="ぬ")
    assert UNEXPLAINED in game.kinds


@pytest.mark.parametrize("screen", ["behind", GONE, None])
def test_a_page_that_comes_to_rest_on_anything_but_its_table(game, screen):
    behind = game.turns["race"].screens[LINKS[AOI]]
    game.turns["blunder"].screens[LINKS[AOI]] = behind if screen == "behind" else screen
    assert game.kinds == {checker.WRONG_PAGE}


def test_a_link_that_shows_the_table_again_once_its_owner_has_rejoined(game):
    game.turns["rejoin"].screens[LINKS[MIO]] = page_of(MIO, game.turns["rejoin"].stored)
    assert game.kinds == {checker.LINK_OUTLIVED}


def test_a_move_that_is_heard_through_a_leavers_link(game):
    game.turns["rejoin"].answers.append(ruled(on_page(MIO, phrases.RESET), "だめ"))
    assert game.kinds == {checker.LINK_OUTLIVED}


@pytest.mark.parametrize(
    ("extra", "kind"),
    [
        ({"hand": HANDS[HARUTO].split()}, leaks.CARDS_LEAKED),
        ({"pile": ["ぬ"]}, leaks.CARDS_LEAKED),
        ({"notes": [f"{HARUTO}は「ら行」を持っているよ"]}, leaks.CARDS_LEAKED),
        ({"players": {LINE_ID: 5}}, leaks.ID_LEAKED),
        ({"notes": [f"ここ\n{LINKS[AOI].token}"]}, leaks.LINK_LEAKED),
    ],
)
def test_a_page_that_is_sent_too_much(game, extra, kind):
    deal = game.turns["deal"]
    deal.answers.append(shown(AOI, deal.screens[LINKS[AOI]] | extra))
    assert game.kinds == {kind}


def test_a_ruling_that_names_anothers_cards(game):
    game.turns["race"].answers.append(ruled(game.turns["race"].moves[0], HANDS[HARUTO]))
    assert game.kinds == {leaks.CARDS_LEAKED}


@pytest.mark.parametrize(
    ("text", "reader", "kind"),
    [
        (HANDS[HARUTO], None, leaks.CARDS_LEAKED),
        (HANDS[HARUTO], AOI, leaks.CARDS_LEAKED),
        ("「ね」は手札にないよ", None, leaks.STRANGE_CARDS),
        (LINE_ID, None, leaks.ID_LEAKED),
        *((f"#{LINKS[AOI].token}", reader, leaks.LINK_LEAKED) for reader in (None, HARUTO, phrases.ONLOOKER)),
    ],
)
def test_a_message_that_holds_too_much_behind_its_text(game, text, reader, kind):
    game.turns["race"].seen.append(Seen("場：こ", json.dumps({"contents": [{"text": text}]}), "race", reader))
    assert game.kinds == {kind}


@pytest.mark.parametrize(
    ("field", "kinds"),
    [
        ("5", []),
        (HANDS[AOI], [leaks.CARDS_LEAKED]),
        (LINE_ID, [leaks.ID_LEAKED]),
        (f"Bearer {LINKS[AOI].token}", [leaks.LINK_LEAKED]),
    ],
)
def test_a_log_is_searched_whether_or_not_it_is_json(field, kinds):
    log = f"{json.dumps({'event': 'seen', 'what': field})}\n[INFO] {field}"
    assert [problem.kind for problem in leaks.leaks_in_the_log(log)] == kinds * 2


def test_a_page_move_that_posts_to_the_group(game):
    game.turns["blunder"].seen.append(Seen("場：こ"))
    assert game.kinds == {checker.POSTED}


def test_a_result_that_the_group_never_hears_even_if_a_reply_failed(game):
    game.turns["talk"].seen.clear()
    game.record.disturbed.add("talk")
    assert game.kinds == {checker.RESULT_UNTOLD}


def test_a_result_may_wait_for_a_later_message_only_after_a_fault(game):
    game.turns["more talk"].seen.append(replace(game.turns["talk"].seen.pop(), answers="more talk"))
    assert game.kinds == {checker.RESULT_UNTOLD}
    game.record.disturbed.add("talk")
    assert not game.kinds

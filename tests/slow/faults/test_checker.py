"""The checker, on two short games written out by hand: clean, then with one fault planted at a time."""

import ast
import json
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.slow.faults import checker, phrases, topic_checks
from tests.slow.faults.model.cards import DECK
from tests.slow.faults.record import Record, Seen, Turn, Typed

PLAYERS = ("あおい", "はると", "みお")


def basket(field, aoi, haruto="つ ね め 5 ら行"):
    return f"場：{field}\nあおい：{aoi}\nはると：{haruto}"


def jiten(explainer, pile, *scores):
    lines = (f"{name}：{score}点" for name, score in zip(PLAYERS, scores, strict=True))
    return "\n".join([f"出題：{explainer}", f"残り：{pile}枚", *lines])


def duo(explainer, number, right, points=0):
    return f"出題：{explainer}\n第{number}問 / 10\nふたりで：{right}問\nいま{points}点"


def push(reader, topic):
    return Seen(f"お題：{topic}", reader=reader)


# Each turn is a list of (sender, text, the reply), and of what else appeared meanwhile.
BASKET = {
    "open": [("あおい", phrases.BASKET, "")],
    "join": [("はると", phrases.JOIN, "")],
    "deal": [("あおい", phrases.START, basket("き", "こ ら た か す"))],
    "race": [("あおい", "きんこ", basket("こ", "ら た か す")), ("はると", "きつね", "")],
    "blunder": [("はると", "こばん", basket("こ", "ら た か す", "つ ね め 5 ら行 わ"))],
    "unshown": [("あおい", "こあら", "")],
    "look": [("はると", phrases.STATUS, basket("ら", "た か す", "つ ね め 5 ら行 わ"))],
    "third": [("あおい", "らくだ", basket("た", "か す", "つ ね め 5 ら行 わ"))],
    "reach": [("あおい", "たんか リーチ", basket("か", "す リーチ", "つ ね め 5 ら行 わ"))],
    "win": [("あおい", "かすたむす", "優勝：あおい")],
}
JITEN = {
    "open": [("あおい", phrases.JITEN, "")],
    "join": [("はると", phrases.JOIN, ""), ("みお", phrases.JOIN, "")],
    "draw": [("あおい", phrases.START, jiten("あおい", 35, 0, 0, 0)), push("あおい", "ビール")],
    "clue": [("あおい", phrases.CLUE, "")],
    "race": [
        ("はると", "ビール", f"お題は「ビール」\n{jiten('はると', 33, 1, 1, 0)}"),
        ("みお", "ビール", ""),
    ],
    "told": [push("はると", "パンダ")],
    "second clue": [("はると", phrases.CLUE, "")],
    "misses": [
        ("あおい", phrases.WRONG_ANSWER, "ざんねん"),
        ("みお", phrases.WRONG_ANSWER, f"お題は「パンダ」\n{jiten('はると', 32, 1, 1, 0)}"),
    ],
}
DUO = {
    "open": [("あおい", phrases.DUO, "")],
    "join": [("はると", phrases.JOIN, "")],
    "draw": [("あおい", phrases.START, duo("あおい", 1, 0)), push("あおい", "ビール")],
    "pass": [("あおい", phrases.PASS, f"お題は「ビール」\n{duo('はると', 2, 0)}"), push("はると", "パンダ")],
}


def record_of(game, **planted):
    record = Record("chat", PLAYERS)
    for at, entries in enumerate((game | planted).values()):
        turn = Turn([], [entry for entry in entries if isinstance(entry, Seen)])
        for order, (sender, text, reply) in enumerate(each for each in entries if isinstance(each, tuple)):
            turn.typed.append(Typed(f"{at}.{order}", sender, text, at * 6000 + order))
            turn.seen += [Seen(reply, answers=f"{at}.{order}")] if reply else []
        record.turns.append(turn)
    return record


def first_problem(game, **planted):
    return checker.check([record_of(game, **planted)]).problems[0].kind


def test_clean_games_pass():
    verdict = checker.check([record_of(BASKET)])
    assert verdict.problems == []
    assert verdict.games == {"Word Basket": 1}
    assert [is_fair for _, is_fair in verdict.races] == [True]
    assert [problem.kind for problem in checker.check([record_of(JITEN)]).problems] == [checker.UNFINISHED]


def test_a_race_won_by_the_later_message_is_valid_but_unfair():
    race = [("はると", "きつね", ""), BASKET["race"][0]]
    verdict = checker.check([record_of(BASKET, race=race)])
    assert verdict.problems == []
    assert [is_fair for _, is_fair in verdict.races] == [False]


@pytest.mark.parametrize(("winner", "is_right"), [("あおい", True), ("はると", False)])
def test_a_new_lobby_may_repeat_the_last_result(winner, is_right):
    again = {f"{name} again": turn for name, turn in BASKET.items()}
    again["open again"] = [("あおい", phrases.BASKET, f"優勝：{winner}")]
    assert (checker.check([record_of(BASKET, **again)]).problems == []) is is_right


def test_a_lost_move():
    look = [("はると", phrases.STATUS, BASKET["blunder"][0][2])]
    assert first_problem(BASKET, look=look) == checker.LOST


def test_a_lost_answer():
    misses = [(sender, text, "ざんねん") for sender, text, _ in JITEN["misses"]]
    look = [("みお", phrases.STATUS, jiten("はると", 33, 1, 1, 0))]
    problems = checker.check([record_of(JITEN, misses=misses, look=look)]).problems
    assert (problems[0].kind, problems[0].moves) == (checker.LOST, 1)


@pytest.mark.parametrize(
    ("voices", "is_undone"),
    [(["はると"], False), (["はると", "はると"], False), (["はると", "あおい"], True)],
)
@pytest.mark.parametrize("shown", ["blunder", "race"])
def test_it_takes_two_to_take_a_penalty_back(voices, is_undone, shown):
    game = {name: BASKET[name] for name in ("open", "join", "deal", "race", "blunder")}
    game |= {f"voice {at}": [(name, phrases.TAKE_BACK, "")] for at, name in enumerate(voices)}
    game["look"] = [("はると", phrases.STATUS, BASKET[shown][0][2])]
    assert (first_problem(game) == checker.UNFINISHED) is (is_undone == (shown == "race"))


def test_a_win_that_is_taken_back_is_no_finished_game():
    back = [("あおい", phrases.TAKE_BACK, ""), ("はると", phrases.TAKE_BACK, BASKET["reach"][0][2])]
    verdict = checker.check([record_of(BASKET, back=back)])
    assert [problem.kind for problem in verdict.problems] == [checker.UNFINISHED]
    assert verdict.games.total() == 0


def test_a_game_for_two_that_skips_topics():
    look = [("はると", phrases.STATUS, duo("はると", 4, 0))]
    assert first_problem(DUO) == checker.UNFINISHED
    assert first_problem(DUO, look=look) == checker.UNEXPLAINED


@pytest.mark.parametrize(("misses", "points"), [(0, 3), (1, 2), (2, 1)])
@pytest.mark.parametrize("shown", [1, 2, 3])
def test_a_partner_has_three_answers_and_each_miss_costs_a_point(misses, points, shown):
    game = {name: DUO[name] for name in ("open", "join", "draw")} | {"clue": JITEN["clue"]}
    game |= {text: [("はると", text, "")] for text in phrases.WRONG_ANSWERS[:misses]}
    game["answer"] = [("はると", "ビール", duo("はると", 2, 1, shown))]
    assert (first_problem(game) == checker.UNFINISHED) is (shown == points)


@pytest.mark.parametrize(("ending", "is_right"), [("称号は「歩く辞典」", True), ("優勝：あおい", False)])
def test_a_solo_game_ends_with_a_title_and_no_winner(ending, is_right):
    game = {"open": [("あおい", phrases.QUIZ, "")]} | {at: [("あおい", "パンダ", "")] for at in range(9)}
    game["last"] = [("あおい", "パンダ", f"{ending}\nあおい：30点")]
    assert (checker.check([record_of(game)]).problems == []) is is_right


def test_topics_that_end_after_a_lost_move_are_not_leaks():
    after = {
        "look": [("はると", phrases.STATUS, duo("あおい", 1, 0))],
        "again": [("あおい", phrases.PASS, duo("はると", 2, 0)), push("はると", "コアラ")],
        "next": [("はると", phrases.PASS, f"お題は「コアラ」\n{duo('あおい', 3, 0)}")],
    }
    again = {"stop": [("あおい", phrases.END, ""), ("はると", phrases.END, "")]}
    again |= {f"{name} again": DUO[name] for name in ("open", "join")}
    again["draw again"] = [("あおい", phrases.START, duo("あおい", 1, 0))]
    problems = checker.check([record_of(DUO, **after, **again)]).problems
    assert [problem.kind for problem in problems] == [checker.LOST, checker.UNFINISHED]


@pytest.mark.parametrize(("talk", "turns"), [("", []), ("ビール", [3])])
def test_the_topic_of_an_explainer_with_no_name_is_secret_until_it_ends(talk, turns):
    draw = [("あおい", phrases.START, duo("名無し", 1, 0)), push("あおい", "ビール")]
    game = {name: DUO[name] for name in ("open", "join")}
    game |= {"draw": draw, "clue": [("あおい", phrases.CLUE, talk)], "pass": DUO["pass"]}
    problems = checker.check([record_of(game)]).problems
    assert [problem.turn for problem in problems if problem.kind == topic_checks.LEAKED] == turns


def test_a_move_applied_twice():
    blunder = [("はると", "こばん", basket("こ", "ら た か す", "つ ね め 5 ら行 わ ゆ"))]
    assert first_problem(BASKET, blunder=blunder) == checker.TWICE


@pytest.mark.parametrize(
    ("game", "second_winner"),
    [
        (BASKET, ("はると", "きつね", basket("ね", "こ ら た か す", "つ め 5 ら行"))),
        (JITEN, ("みお", "ビール", jiten("みお", 33, 1, 0, 1))),
    ],
)
def test_two_winners_of_one_race(game, second_winner):
    assert first_problem(game, race=[game["race"][0], second_winner]) == checker.TWO_WINNERS


def test_a_card_that_changes_in_the_hand():
    race = [("あおい", "きんこ", basket("こ", "ら た か ゆ"))]
    assert first_problem(BASKET, race=race) == checker.UNEXPLAINED


def test_a_slow_reply_must_show_a_table_that_existed():
    true, false = basket("ら", "た か す", "つ ね め 5 ら行 わ"), basket("ら", "た か す")
    verdict = checker.check([record_of(BASKET, reach=[*BASKET["reach"], Seen(true, answers="5.0")])])
    assert verdict.problems == []
    assert first_problem(BASKET, reach=[*BASKET["reach"], Seen(false, answers="5.0")]) == checker.UNEXPLAINED


def test_a_card_in_two_hands():
    blunder = [("はると", "こばん", basket("こ", "ら た か す", "つ ね め 5 ら行 た"))]
    assert first_problem(BASKET, blunder=blunder) == checker.CARDS


@pytest.mark.parametrize(
    ("missing", "kinds"), [(0, []), (1, [checker.CARDS, checker.CARDS])], ids=["whole", "short"]
)
def test_a_card_missing_from_the_pile(missing, kinds):
    record, deck = record_of(BASKET), list(DECK.elements())
    record.stored_games = [
        {"pile": deck[missing:50], "basket": deck[50:55], "hands": {"あおい": {"cards": deck[55:]}}},
        {"pile": [[1]] * (30 - missing), "scores": {"あおい": 4}, "discarded": 2},
    ]
    assert [problem.kind for problem in checker.check([record]).problems] == kinds


def test_a_game_with_no_end():
    assert first_problem(BASKET, win=[]) == checker.UNFINISHED


@pytest.mark.parametrize(
    ("stray", "kind"),
    [
        (Seen("答えはパンダだよ", answers="4.1"), topic_checks.LEAKED),
        (Seen("", json.dumps({"label": "パンダ"}), answers="4.1"), topic_checks.LEAKED),
        (Seen("", json.dumps({"uri": f"line://?{quote('パンダ')}"}), answers="4.1"), topic_checks.LEAKED),
        (push("みお", "パンダ"), topic_checks.LEAKED),
        (push("みお", "コアラ"), topic_checks.LEAKED),
        (push("はると", "パンダ"), topic_checks.CHARGED_TWICE),
    ],
)
def test_a_topic_leaked_or_charged_twice(stray, kind):
    problems = checker.check([record_of(JITEN, told=[*JITEN["told"], stray])]).problems
    assert [problem.kind for problem in problems] == [checker.UNFINISHED, kind]


def test_a_topic_leaked_by_the_reply_that_drew_it():
    race = [("はると", "ビール", f"{JITEN['race'][0][2]}\nパンダ")]
    assert checker.check([record_of(JITEN, race=race)]).problems[-1].kind == topic_checks.LEAKED


@pytest.mark.parametrize(("clue", "kinds"), [("白黒の熊", []), ("パンダのこと", [topic_checks.LEAKED])])
def test_bob_giving_his_own_topic_away(clue, kinds):
    record = record_of({"ask": [("あおい", phrases.QUIZ, f"{clue}\n出題：ボブ\n残り：9枚\nあおい：0点")]})
    record.bobs_topics = [(0, "パンダ")]
    assert [problem.kind for problem in checker.check([record]).problems] == [checker.UNFINISHED, *kinds]


def test_the_checker_shares_no_code_with_the_bot():
    todo, done = ["tests.slow.faults.checker", "tests.slow.faults.live.checker"], set()
    while todo:
        done.add(module := todo.pop())
        assert module.split(".")[0] not in ("core", "webhook")
        path = Path(__file__).parents[3] / f"{module.replace('.', '/')}.py"
        for node in ast.walk(ast.parse(path.read_text())) if path.exists() else ():
            if isinstance(node, ast.ImportFrom):
                todo += {f"{node.module}.{name.name}" for name in node.names} - done | {node.module} - done
            elif isinstance(node, ast.Import):
                todo += {name.name for name in node.names} - done
    assert {"tests.slow.faults.model.basket", "tests.slow.faults.topic_checks"} <= done

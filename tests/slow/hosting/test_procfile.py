"""The Procfile's server, over real HTTP: whole games played from the messages alone, and bad input."""

import json
import re
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from core.games.word_basket.deck import cards_for, kana_of
from core.japanese.vocabulary import everyday_words
from tests.conversations.harness import NAMES, Group, Stage, everything_in
from tests.support import steady
from tests.support.installed import credentials
from tests.support.line import StandIn
from tests.support.server import WAIT_SECONDS, procfile_command, running_server
from tests.support.steady_server import steady_server

MEGABYTE = 1024 * 1024


@pytest.fixture(scope="module")
def line():
    with pytest.MonkeyPatch.context() as monkeypatch, StandIn() as line:
        steady.stop_the_clock(monkeypatch)
        yield line
        assert line.rejected == []


def serving(line, redis_url, **settings):
    return steady_server(*procfile_command()[1:], redis_url=redis_url, **credentials(line), **settings)


@pytest.fixture(scope="module")
def server(line, redis_url):
    with serving(line, redis_url, race_window_ms=10, metrics_token="sesame") as server:
        yield server


@pytest.fixture
def group(line, server):
    return Group(Stage(line, lambda events: line.deliver(events, server.callback_url)))


def request(server, method, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=WAIT_SECONDS)) as connection:
        connection.request(
            method, path, body, {name.replace("_", "-"): value for name, value in headers.items()}
        )
        response = connection.getresponse()
        return response.status, response.read().decode()


def labelled(reply):
    return dict(line.split("：") for line in reply.splitlines() if "：" in line)


def next_move(board, played):
    for name in NAMES[:3]:
        hand = board[name].removesuffix(" リーチ").split()
        for word in (word for kana in kana_of(board["場"]) for word in everyday_words(kana)):
            is_long_enough = len(word.reading) > 3 or len(hand) > 1
            if word.reading not in played and is_long_enough and set(cards_for(word.reading)) & set(hand):
                played.add(word.reading)
                return name, word.text + (" リーチ" if len(hand) == 2 else "")
    return NAMES[0], "/リセット"


def test_a_game_of_word_basket_across_a_second_process_costs_no_push(group, line, redis_url):
    pushes, played = line.pushes_used, set()
    board = labelled(group.start("ワードバスケット", NAMES[:3]))
    with ExitStack() as stack:
        second = stack.enter_context(serving(line, redis_url))
        posts = [group.stage.post, lambda events: line.deliver(events, second.callback_url)]
        for move in range(200):
            group.stage.post = posts[move % 2]
            board = labelled(group.say(*next_move(board, played), gap=6))
            if "優勝" in board:
                break
    assert board["優勝"] in NAMES
    assert line.pushes_used == pushes


def test_a_game_of_bob_jiten_costs_one_push_a_topic_and_leaks_none(group, line):
    pushes, topics = line.pushes_used, 0
    turn = labelled(group.start("ボブジテン", NAMES[:3]))
    while "出題" in turn:
        explainer, topics = turn["出題"], topics + 1
        topic = labelled(group[explainer].chat.from_bot[-1].text)["お題"]
        others = [person.chat for name, person in group.people.items() if name != explainer]
        assert topic not in everything_in(*group.shown)
        assert not any(f"お題：{topic}\n" in shown.text for chat in others for shown in chat.from_bot)
        assert group.say(explainer, "有名、人気") == ""
        turn = labelled(group.say("はると" if explainer == "あおい" else "あおい", f"{topic}かな"))
    if "同点" in turn:
        group.say("あおい", "青森")
        turn = labelled(group.say("はると", "鹿児島"))
    assert turn["優勝"] == "あおい"
    assert sum(int(turn[name].removesuffix("点")) for name in NAMES[:3]) == 36
    assert line.pushes_used - pushes == topics == 18


@pytest.mark.parametrize("signature", [None, "", "AAAA", "é"])
def test_a_missing_or_wrong_signature_gets_400_and_changes_nothing(group, line, server, signature):
    body, _ = line.webhook(group.typed("あおい", "ワーバス"))
    headers = {} if signature is None else {"X_Line_Signature": signature}
    assert request(server, "POST", "/callback", body, **headers)[0] == 400
    assert group.chat.from_bot == []
    assert group.say("はると", "参加") == ""


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"not json", 400),
        (b"\xff\xfe", 400),
        (b"[]", 400),
        (b"{}", 400),
        (b'{"events": {}}', 400),
        (b"[" * 100_000, 400),
        (b'{"events": []}', 200),
        (b'{"events": [{"type": "somethingNew"}, 7]}', 200),
        (b'{"events": []}'.ljust(MEGABYTE), 200),
        (b'{"events": []}'.ljust(MEGABYTE + 1), 413),
    ],
    ids=lambda value: str(value)[:30],
)
def test_signed_bodies(line, server, body, status):
    assert request(server, "POST", "/callback", body, X_Line_Signature=line.sign(body))[0] == status


@pytest.mark.parametrize(
    "text", ["\ud800", "き\x00こ", "/判定 \ud800\x00", "/設定 {0}%s", "\u202e" * 5000, ""]
)
def test_any_text_at_all_gets_200_and_no_error(group, line, server, text):
    group.start("ワーバス", NAMES[:2])
    for private in (False, True):
        event = group.typed("あおい", "…", private=private)
        event["message"]["text"] = text
        body = json.dumps({"destination": line.bot_id, "events": [event]}).encode()
        assert request(server, "POST", "/callback", body, X_Line_Signature=line.sign(body))[0] == 200
    assert '"level": "error"' not in server.log


def test_metrics_are_behind_their_token(group, server):
    group.say("あおい", "おはよう")
    assert request(server, "GET", "/metrics")[0] == 401
    assert request(server, "GET", "/metrics", Authorization="Bearer wrong")[0] == 401
    status, text = request(server, "GET", "/metrics", Authorization="Bearer sesame")
    assert status == 200
    assert re.search(r'kotobako_events_total{result="chatter"} [1-9]', text)
    assert all(name in text for name in ("webhook_seconds_bucket", "failed_sends_total", "pushes_total"))


def test_with_redis_down_it_answers_503_and_has_no_metrics_route_by_default(line, tmp_path):
    with running_server(redis_url=f"unix://{tmp_path}/absent.sock", **credentials(line)) as server:
        group = Group(Stage(line, None))
        assert line.deliver(group.typed("あおい", "ワーバス"), server.callback_url) == 503
        assert server.health() == 503
        assert request(server, "GET", "/metrics")[0] == 404

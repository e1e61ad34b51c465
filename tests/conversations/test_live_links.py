"""A link: where it points, whom it is good for, when it ends, and the limits of its routes."""

import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from redis.exceptions import TimeoutError as RedisTimeoutError

from tests.conversations.harness import buttons_of
from tests.conversations.pages import ADDRESS, LiveGroup, Page, links_in
from tests.support.line import Fault
from tests.support.steady import PATIENCE_SECONDS
from webhook.bot.batch import TRY_AGAIN_LATER
from webhook.links import pages_beside, pages_under
from webhook.pages import limits, routes, watching

HANDS = {"あおい": "こ ま", "はると": "め ろ", "みお": "は む"}


@pytest.fixture
def aoi(live):
    return live.deal_live("き", HANDS)[0]


@pytest.mark.parametrize(
    ("webhook", "pages"),
    [
        ("https://a.example/callback", "https://a.example/live/"),
        ("https://a.example:8443/bot/callback/", "https://a.example:8443/bot/live/"),
        ("https://me:secret@a.example/hook?key=1", "https://a.example/live/"),
        ("https://a.example", "https://a.example/live/"),
    ],
)
def test_pages_lie_beside_the_webhook(webhook, pages):
    assert pages_beside(webhook) == pages


@pytest.mark.parametrize("ending", ["", "/", "/callback", "/live/"])
def test_the_setting_may_be_pasted_with_a_path(ending):
    assert pages_under(f"https://a.example/bot{ending}") == "https://a.example/bot/live/"


def test_a_link_follows_the_webhook_to_a_new_tunnel(live, aoi):
    assert aoi.link.startswith(f"{ADDRESS}/live/#")
    live.line.webhook_url = "https://new.example/callback"
    assert live.page_of("あおい").link == f"https://new.example/live/#{aoi.token}"


def test_the_setting_comes_before_the_webhook(own_stage, monkeypatch):
    group = LiveGroup(own_stage(public_url="https://own.example"), monkeypatch)
    group.line.webhook_url = f"{ADDRESS}/callback"
    group.say("あおい", "/ライブ")
    assert group.page_of("あおい").link.startswith("https://own.example/live/#")


def test_with_no_address_the_ordinary_game_is_offered(group):
    assert "「ライブ」はできないよ" in group.say("あおい", "/ライブ")
    assert (buttons_of(group.shown[0]), group.state.table) == (["/ワードバスケット"], None)
    group.say("あおい", "/ライブ つよい", private=True)
    assert buttons_of(group.shown[0]) == ["/ロボ対戦 つよい"]


def test_when_line_does_not_tell_the_address_the_last_one_serves(own_stage, monkeypatch):
    group = LiveGroup(own_stage(), monkeypatch)
    group.line.webhook_url = f"{ADDRESS}/callback"

    def outage(call):
        return Fault(error=(500, "Internal error")) if call.endpoint == "get_webhook" else None

    group.line.fault = outage
    assert "集まれ" in group.say("あおい", "/ライブ")
    assert "もう一度「手札」" in group.say("あおい", "手札", private=True)
    group.line.fault = None
    link = group.page_of("あおい").link
    group.line.fault = outage
    assert group.page_of("あおい").link == link


def test_someone_with_no_seat_is_told_how_to_get_one(live, aoi):
    assert "「参加」してから" in live.say("そら", "手札", private=True)
    assert links_in(*live.shown) == []


@pytest.mark.parametrize("text", ["てふだ", "/手札", "手札を見る", "手札見せて", "手札は？"])
def test_a_link_is_asked_for_in_ones_own_words(live, aoi, text):
    live.say("あおい", text, private=True)
    assert links_in(*live.shown) == [aoi.link]


def test_someone_at_two_tables_has_a_link_for_each(live, aoi):
    live.say("あおい", "ライブ", private=True)
    assert "はると、みお との" in live.say("あおい", "手札", private=True)
    assert len({aoi.link, *links_in(*live.shown)}) == len(links_in(*live.shown)) == 2


def test_a_link_serves_all_evening(live, aoi):
    haruto = live.page_of("はると")
    live.say("あおい", "終了")
    live.say("みお", "終了")
    live.say("あおい", "ボブジテン", gap=6)
    assert aoi.text == "いまは「ボブジテン」。LINEのトークで遊んでね"
    assert aoi.send("開始") == "それはLINEのトークで送ってね"
    assert haruto.status == 410
    live.say("はると", "参加")
    live.say("はると", "/ライブ")
    aoi.tap("開始")
    assert "はると：5枚" in haruto.text


@pytest.mark.parametrize(
    "end",
    [
        lambda live, page: live.say("あおい", "抜ける"),
        lambda live, page: page.send("抜ける"),
        lambda live, page: live.deliver(live.line.member_left(live.chat, live["あおい"])),
        lambda live, page: (live.say("みお", "/データ削除"), live.say("みお", "/データ削除 はい")),
        lambda live, page: live.deliver(live.line.leave(live.chat)),
        lambda live, page: [live.say("あおい", f"/データ削除 {each}", private=True) for each in ("", "はい")],
        lambda live, page: live.deliver(live.line.unfollow(live["あおい"])),
        lambda live, page: live.wait(23 * 3600),
    ],
    ids=[
        "leaving",
        "leaving on the page",
        "leaving the group",
        "erasure",
        "removal",
        "1:1 erasure",
        "block",
        "a day",
    ],
)
def test_a_link_ends_with_its_seat(live, aoi, end):
    end(live, aoi)
    assert (aoi.status, aoi.post("きんこ").status_code) == (410, 410)


def test_a_link_serves_the_next_morning(live, aoi):
    for name in ("あおい", "はると"):
        live.say(name, "終了")
    live.say("はると", "/ライブ", gap=12 * 3600)
    live.say("あおい", "参加")
    assert "参加者は はると、あおい" in aoi.text


def test_one_who_comes_back_has_a_new_link(live, aoi):
    live.say("あおい", "抜ける")
    live.say("あおい", "参加")
    assert "手札：こ ま" in live.page_of("あおい").text
    assert aoi.status == 410


def test_no_change_to_a_link_makes_another(live, aoi):
    token = aoi.token
    altered = [token[:at] + "AB"[token[at] == "A"] + token[at + 1 :] for at in range(len(token))]
    others = ["", token[:-1], token + "A", "é" * len(token)]
    assert {Page(live, f"#{each}").status for each in (*altered, *others)} == {401}


def test_a_link_is_in_no_log_and_not_in_redis(live, logs):
    aoi, *_ = live.deal_live("き", HANDS)
    aoi.send("きんこ")
    assert "line_call" in logs.getvalue()
    assert [each for each in (aoi.token, "きんこ") if each in logs.getvalue()] == []
    assert aoi.token not in str(live.stored(live.chat.id, live["あおい"].id))


@pytest.mark.parametrize("path", ["", "static/page.js", "state"])
def test_every_answer_has_a_strict_policy(aoi, path):
    with aoi.request("GET", path) as response:
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in policy
        assert (response.status_code, response.headers["Referrer-Policy"]) == (200, "no-referrer")


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"", 400), (b"[" * 1500, 400), (b'{"text": 1}', 400), (b"\xff", 400), (b" " * 3000, 413)],
)
def test_a_bad_move_is_refused_in_words(aoi, body, status):
    response = aoi.request("POST", "moves", data=body)
    assert (response.status_code, bool(response.json["ruling"])) == (status, True)


def test_a_long_text_is_refused(aoi):
    assert [aoi.post("あ" * length).status_code for length in (100, 101)] == [200, 413]


def test_a_flood_from_one_link_stops_nobody_else(live, aoi, monkeypatch):
    monkeypatch.setattr(routes.time, "monotonic_ns", lambda: 0)
    haruto = live.page_of("はると")
    assert [aoi.post("たぬき").status_code for _ in range(limits.MOVES.burst + 1)][-2:] == [200, 429]
    assert "場：こ" in live.say("あおい", "きんこ")
    assert haruto.send("こころ") == ""


@pytest.fixture
def waiting(monkeypatch):
    """Starts a page waiting for a change, which only word from Redis can tell it of."""
    monkeypatch.setattr(routes, "WAIT_SECONDS", PATIENCE_SECONDS)
    for name in ("REREAD_SECONDS", "REREAD_SECONDS_WHEN_DEAF"):
        monkeypatch.setattr(watching, name, 2 * PATIENCE_SECONDS)
    is_waiting = threading.Semaphore(0)
    asked = watching.Watch.seconds_until_reread

    def about_to_wait(watch):
        if not watch._reading.locked():
            is_waiting.release()
        return asked(watch)

    monkeypatch.setattr(watching.Watch, "seconds_until_reread", about_to_wait)

    def start(page):
        version = page.request("GET", "state").json["version"]
        answer = pool.submit(page.request, "GET", f"state?version={version}")
        assert is_waiting.acquire(timeout=PATIENCE_SECONDS)
        return answer

    with ThreadPoolExecutor() as pool:
        yield start


def test_a_waiting_page_hears_of_a_play(live, aoi, waiting):
    answer = waiting(aoi)
    live.say("あおい", "きんこ")
    assert answer.result().json["page"]["field"] == "こ"


def test_a_waiting_page_hears_of_an_erasure(live, aoi, waiting):
    answer = waiting(aoi)
    live.deliver(live.line.leave(live.chat))
    assert answer.result().status_code == 410


def test_past_the_limit_a_page_is_answered_at_once_and_asks_again(live, aoi, waiting, monkeypatch):
    monkeypatch.setattr(limits, "IN_A_PROCESS", limits.IN_A_PROCESS._replace(waiting=1))
    mio, first = live.page_of("みお"), waiting(aoi)
    version = mio.request("GET", "state").json["version"]
    second = mio.request("GET", f"state?version={version}").json
    assert (second["page"], second["pause"] >= 700) == (None, True)
    live.say("あおい", "きんこ")
    assert first.result().json["pause"] == 0


def test_however_many_are_turned_away_they_come_back_at_one_rate(monkeypatch):
    monkeypatch.setattr(limits.time, "monotonic", lambda: 0)
    turns = limits.Turns()
    assert [turns.seconds_until_next() for _ in range(301)][::100] == pytest.approx([0.7, 1.7, 2.7, 3.7])


@pytest.mark.parametrize("workers", [1, 2, 7])
@pytest.mark.parametrize("address", ["https://some-words.trycloudflare.com/live/", None])
def test_pages_leave_a_quarter_of_a_quick_tunnel_for_line(address, workers):
    assert 100 < sum(limits.most_at_once(address, workers)) * workers <= 150


def test_a_table_whose_shard_is_down_is_tried_once_for_all_its_pages(monkeypatch):
    monkeypatch.setattr(watching, "FAILURE_KEPT_SECONDS", PATIENCE_SECONDS)
    read = Mock(side_effect=RedisTimeoutError)
    watch = watching.Watch(read, lambda: 0)
    for _ in range(4):
        with pytest.raises(TRY_AGAIN_LATER):
            watch.read()
    assert read.call_count == 1

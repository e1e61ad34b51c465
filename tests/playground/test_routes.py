"""The playground's routes: who may call them, and what they refuse."""

from datetime import datetime
from functools import partial

import pytest

from tests.support.steady import PATIENCE_SECONDS
from webhook.playground.feed import MAX_ENTRIES_SHOWN

ROUTES = [
    ("GET", "/"),
    ("GET", "/playground/static/app.js"),
    ("GET", "/playground/state"),
    ("GET", "/playground/rich-menu.png"),
    ("POST", "/playground/actions"),
]


@pytest.fixture
def client(puppet):
    puppet.line.deliver = partial(puppet.line.deliver, timeout=PATIENCE_SECONDS)
    return puppet.app.test_client()


def act(client, do, **fields):
    return client.post("/playground/actions", json={"do": do, **fields})


def say(client, person, text, **fields):
    return act(client, "say", player=person.id, place="group", text=text, **fields)


def test_these_tests_know_every_route(puppet):
    rules = [rule for rule in puppet.app.url_map.iter_rules() if rule.endpoint.startswith("playground.")]
    assert len(rules) == len(ROUTES)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.invalid:8000"},
        {"Host": "localhost.rebound.invalid"},
        {"Host": "tunnel.invalid", "Origin": "http://tunnel.invalid", "Sec-Fetch-Site": "same-origin"},
        {"Origin": "https://other.invalid"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_is_refused_everywhere(client, puppet, headers):
    for method, path in [*ROUTES, ("OPTIONS", "/playground/actions")]:
        response = client.open(path, method=method, json={"do": "open"}, headers=headers)
        assert response.status_code == 403
        assert "Access-Control-Allow-Origin" not in response.headers
    assert puppet.events == []


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_its_own_page_is_let_in_and_cannot_be_framed(client, puppet, host):
    puppet.install_menu()
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    for method, path in ROUTES:
        with client.open(path, method=method, json={"do": "open"}, headers=headers) as response:
            assert response.status_code == 200
            assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("body", "content_type", "status"),
    [
        ('{"do": "open"}', "text/plain", 415),
        ("do=open", "application/x-www-form-urlencoded", 415),
        ("{", "application/json", 400),
        ('{"do": "dance"}', "application/json", 400),
        ('{"do": "skip", "seconds": -1}', "application/json", 400),
        (b'{"do": "add", "name": "\xff"}', "application/json", 400),
        pytest.param('{"x":' + "[" * 50_000, "application/json", 400, id="deep"),
        pytest.param('{"do": "open"}' + " " * 64_000, "application/json", 413, id="large"),
    ],
)
def test_only_a_small_well_formed_action_is_read(client, puppet, body, content_type, status):
    assert client.post("/playground/actions", data=body, content_type=content_type).status_code == status
    assert puppet.events == []


def test_the_bot_is_invited_once_however_often_the_page_opens(client, puppet):
    assert puppet.events == []
    act(client, "open")
    act(client, "open")
    assert [event["type"] for event in puppet.events] == ["join"]


def test_limits_are_named_when_they_are_passed(client, puppet):
    aoi = puppet.people["あおい"]
    assert say(client, aoi, "あ" * 5000).status_code == 200
    assert "5000文字" in say(client, aoi, "あ" * 5001).text
    assert "20文字" in act(client, "add", name="あ" * 21).text
    assert "20文字" in act(client, "add", name="　").text
    assert [act(client, "add", name="れん").status_code for _ in range(9)] == [200] * 9
    assert "12人" in act(client, "add", name="れん").text


def test_what_could_not_happen_in_line_is_refused(client, puppet):
    aoi, mio = puppet.people["あおい"], puppet.people["みお"]
    say(client, aoi, "きんこ")
    said = puppet.group.log[0].id
    assert act(client, "unsend", player=mio.id, place="group", message=said).status_code == 422
    assert say(client, mio, "それ", quote="1").status_code == 422
    assert act(client, "sticker", player="U0", place="group").status_code == 422
    act(client, "membership", player=mio.id, member=False)
    assert "退会" in say(client, mio, "やあ").text
    assert [event["type"] for event in puppet.events] == ["message", "memberLeft"]


def test_typing_a_name_after_an_at_sign_mentions_them(client, puppet):
    say(client, puppet.people["あおい"], "@ことばこ @みお @だれか")
    mentionees = puppet.events[0]["message"]["mention"]["mentionees"]
    assert [each["userId"] for each in mentionees] == [puppet.line.bot_id, puppet.people["みお"].id]


def test_a_bot_that_fails_is_reported(client, puppet):
    puppet.status = 503
    response = say(client, puppet.people["あおい"], "やあ")
    assert response.status_code == 502
    assert "503" in response.text


def test_the_state_holds_only_what_is_new(client, puppet):
    say(client, puppet.people["あおい"], "一")
    cursor = client.get("/playground/state").json["cursor"]
    say(client, puppet.people["あおい"], "二")
    entries = client.get(f"/playground/state?cursor={cursor}").json["entries"]
    assert [entry["text"] for entry in entries] == ["二"]


def test_a_busy_chat_does_not_push_out_anothers_history(client, puppet):
    aoi = puppet.people["あおい"]
    act(client, "say", player=aoi.id, place="direct", text="お題")
    for number in range(MAX_ENTRIES_SHOWN + 1):
        puppet.line.text(puppet.group, aoi, str(number))
    entries = client.get("/playground/state").json["entries"]
    assert [entry["text"] for entry in entries] == ["お題", *map(str, range(1, MAX_ENTRIES_SHOWN + 1))]


def test_unfriending_sends_unfollow_once(client, puppet):
    mio = puppet.people["みお"]
    for friend in (False, False, True):
        act(client, "friendship", player=mio.id, friend=friend)
    assert [event["type"] for event in puppet.events] == ["unfollow", "follow"]
    assert puppet.events[0]["source"] == {"type": "user", "userId": mio.id}


@pytest.mark.parametrize(
    ("now", "morning"),
    [
        ("03-10T00:30", "03-10"),
        ("03-10T06:59", "03-10"),
        ("03-10T07:00", "03-11"),
        ("03-10T07:05", "03-11"),
        ("03-31T23:59", "04-01"),
    ],
)
def test_the_next_morning_is_japans(client, puppet, now, morning):
    puppet.line.true_time = datetime.fromisoformat(f"2027-{now}+09:00").timestamp
    act(client, "morning")
    expected = datetime.fromisoformat(f"2027-{morning}T07:05+09:00").timestamp() * 1000
    assert client.get("/playground/state").json["now"] == expected


def test_players_are_labelled_as_a_board_would_label_them(client):
    for name in ("あおい", "やまもとこういちろう", "場"):
        act(client, "add", name=name)
    labels = [player["label"] for player in client.get("/playground/state").json["players"]]
    assert labels == ["あおい", "はると", "みお", "あおい(2)", "やまも…いちろう", "場(2)"]

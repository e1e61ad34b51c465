"""The stand-in's webhooks, read by the real SDK's parser."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from linebot.v3 import WebhookParser
from linebot.v3.messaging import ApiException, SetWebhookEndpointRequest

from tests.support.steady import PATIENCE_SECONDS
from tests.webhook.test_standin import aoi, api, group, line  # noqa: F401

# ruff: noqa: F811


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.batches.append(self.server.parser.parse(body, self.headers["x-line-signature"]))
        self.send_response_only(self.server.status)
        self.end_headers()


@pytest.fixture
def bot(line, monkeypatch):
    monkeypatch.setattr("tests.support.line.console.WEBHOOK_TIMEOUT", PATIENCE_SECONDS)
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.parser, server.batches, server.status = WebhookParser(line.secret), [], 200
        server.url = f"http://127.0.0.1:{server.server_port}/callback"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_the_sdk_understands_every_kind_of_event(line, bot, group, aoi):
    said = line.text(group, aoi, "きんこ")
    ren = line.person("れん")
    events = [
        line.join(group),
        said,
        line.sticker(line.room([aoi]), aoi),
        line.sticker(aoi.chat, aoi),
        line.edit(group, said, "きつね"),
        line.unsend(group, said),
        line.unfollow(aoi),
        line.follow(aoi),
        line.member_joined(group, ren),
        line.member_left(group, ren),
        line.leave(group),
    ]
    assert line.deliver(events, bot.url, timeout=PATIENCE_SECONDS) == 200
    (parsed,) = bot.batches
    assert [type(event).__name__.removesuffix("Event") for event in parsed] == [
        *("Join", "Message", "Message", "Message", "MessageEdited", "Unsend"),
        *("Unfollow", "Follow", "MemberJoined", "MemberLeft", "Leave"),
    ]
    assert [event.source.type for event in parsed[1:4]] == ["group", "room", "user"]
    assert parsed[1].message.id == parsed[4].message.id == parsed[5].unsend.message_id
    assert parsed[7].follow.is_unblocked
    assert len({event.webhook_event_id for event in parsed}) == len(events)
    assert (group.log[0].text, group.log[0].unsent) == ("きつね", True)


def test_mentions_are_placed_in_utf16_units(line, group, aoi):
    event = line.text(group, aoi, "🍎@ことばこ 🍎 @あおい @あおい", mentions=[aoi, "bot", aoi])
    mentionees = event["message"]["mention"]["mentionees"]
    assert [(each["index"], each["length"], each["isSelf"]) for each in mentionees] == [
        (2, 5, True),
        (11, 4, False),
        (16, 4, False),
    ]


def test_an_event_can_quote_be_backdated_and_hide_its_sender(line, group, aoi):
    first = line.text(group, aoi, "デニム")
    event = line.text(group, aoi, "正解", quote=first, timestamp=5, anonymous=True)
    assert event["message"]["quotedMessageId"] == group.log[1].quotes == group.log[0].id
    assert event["timestamp"] == 5
    assert event["source"] == {"type": "group", "groupId": group.id}


def test_skipping_time_stamps_later_events(line, group, aoi):
    before = line.sticker(group, aoi)
    line.skip(1800)
    assert line.sticker(group, aoi)["timestamp"] - before["timestamp"] == 1_800_000


def test_what_line_could_not_send_is_refused(line, group, aoi):
    with pytest.raises(ValueError, match="not in this chat"):
        line.text(group, line.person("れん"), "やあ")
    with pytest.raises(ValueError, match="must contain @ことばこ"):
        line.text(group, aoi, "やあ", mentions=["bot"])
    with pytest.raises(ValueError, match="groups only"):
        line.edit(aoi.chat, line.text(aoi.chat, aoi, "やあ"), "よう")


@pytest.mark.parametrize(("status", "reason"), [(200, "OK"), (400, "ERROR_STATUS_CODE")])
def test_the_webhook_test_posts_a_signed_empty_batch(api, bot, status, reason):
    bot.status = status
    api.set_webhook_endpoint(SetWebhookEndpointRequest(endpoint=bot.url))
    result = api.test_webhook_endpoint()
    assert (result.success, result.status_code, result.reason) == (status == 200, status, reason)
    assert bot.batches == [[]]
    assert api.get_webhook_endpoint().endpoint == bot.url


def test_a_webhook_off_this_machine_is_never_contacted(line, api, monkeypatch):
    monkeypatch.setattr(
        "webhook.playground.standin.platform.HTTPConnection", lambda *_, **__: pytest.fail("connected")
    )
    line.webhook_url = "https://bot.example/callback"
    line.remote_webhook_test |= {"success": False, "reason": "COULD_NOT_CONNECT"}
    assert api.test_webhook_endpoint().reason == "COULD_NOT_CONNECT"
    for url in (line.webhook_url, "http://127.0.0.1@bot.invalid/", "http://localhost.invalid/"):
        with pytest.raises(ValueError, match="loopback"):
            line.deliver([], url)


@pytest.mark.parametrize("url", ["https://bot.invalid/callback", "https://New.example:8443/", "https://["])
def test_the_webhook_test_refuses_a_name_that_does_not_resolve(line, api, url):
    line.unresolved_hosts.add("new.example")
    line.webhook_url = url
    with pytest.raises(ApiException, match="Invalid webhook endpoint URL") as refusal:
        api.test_webhook_endpoint()
    assert refusal.value.status == 400


def test_the_webhook_starts_unset_and_must_be_https(api):
    with pytest.raises(ApiException, match="404"):
        api.get_webhook_endpoint()
    with pytest.raises(ApiException, match="https"):
        api.set_webhook_endpoint(SetWebhookEndpointRequest(endpoint="http://bot.invalid/callback"))

"""The page by itself, in front of a puppet bot."""

import threading
from datetime import datetime
from urllib.parse import quote

import pytest
from flask import Flask
from werkzeug.serving import make_server

from tests.slow.browser.browser import PHONE, open_page
from tests.webhook.test_standin_messages import box, bubble, button, card, carousel, flex, link, quick, text

MARKUP = "<img src=x><b>&amp;"


@pytest.fixture
def screen(browser, puppet):
    with open_page(browser, puppet.url, PHONE) as screen:
        yield screen


def show(screen, puppet, *messages):
    """Put the bot's messages in the group. Reloading saves waiting for the next poll."""
    puppet.push(puppet.group, *messages)
    screen.page.reload()
    screen.settle()


def test_enter_sends_except_while_converting(screen, puppet):
    composer = screen.composer()
    composer.focus()
    ime = screen.page.context.new_cdp_session(screen.page)
    ime.send("Input.imeSetComposition", {"text": "きんこ", "selectionStart": 3, "selectionEnd": 3})
    ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    ime.send("Input.insertText", {"text": "金庫"})
    # Safari's order: the composition has ended by the time that its Enter arrives.
    ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    composer.press("Shift+Enter")
    screen.settle()
    assert (puppet.heard, composer.input_value()) == ([], "金庫\n")
    screen.send()
    assert (puppet.heard, composer.input_value()) == (["金庫\n"], "")


def test_markup_stays_text_wherever_it_is_shown(screen, puppet):
    spans = {"type": "text", "contents": [{"type": "span", "text": MARKUP}]}
    screen.add(MARKUP)
    screen.say(MARKUP, MARKUP)
    screen.use_tool(screen.messages().last, "リプライ")
    screen.say(MARKUP, "引用")
    show(screen, puppet, card(text(MARKUP), spans, button(label=MARKUP)), quick(1, label=MARKUP))
    for part in (
        ".notice",
        ".sender",
        ".balloon p",
        ".quote span",
        ".flex-button",
        ".quick-replies",
    ):
        assert MARKUP in "".join(screen.page.locator(part).all_text_contents()), part
    assert screen.chip(MARKUP).locator(".name").text_content() == "<img s…<b>&amp;"
    assert screen.page.locator(".flex").text_content() == MARKUP * 3
    assert screen.page.locator("img").count() == 0


def test_quotes_unsending_stickers_and_leaving_reach_the_bot(screen, puppet):
    screen.say("あおい", "デニム")
    screen.be("はると")
    screen.use_tool(screen.messages().last, "リプライ")
    screen.say("はると", "正解")
    assert screen.page.locator(".mine .quote").text_content() == "あおいデニム"
    screen.be("あおい")
    screen.use_tool(screen.messages().first, "送信取消")
    assert "デニム" not in screen.page.locator("#group").text_content()
    screen.page.click("#group [name=sticker]")
    screen.control("#member")
    assert screen.composer().is_disabled()
    _, said, quoting, unsent, sticker, left = puppet.events
    assert said["message"]["id"] == quoting["message"]["quotedMessageId"] == unsent["unsend"]["messageId"]
    assert sticker["message"]["type"] == "sticker"
    assert left["left"]["members"][0]["userId"] == puppet.people["あおい"].id


def test_a_refused_message_is_explained_and_not_lost(screen):
    screen.say("あおい", "あ" * 5001)
    assert "5000文字" in screen.page.get_by_role("alert").text_content()
    assert screen.composer().input_value() == "あ" * 5001


def test_a_push_is_counted_and_marked_unread_until_it_is_seen(screen, puppet):
    puppet.push(puppet.people["みお"].chat, text("お題：ビール"))
    screen.chip("みお").locator(".badge", has_text="1").wait_for()
    assert screen.page.locator("#pushes").text_content() == "1 / 200通"
    assert screen.from_bot("direct") == []
    screen.be("みお")
    assert screen.page.locator("#direct-unread").text_content() == "1"
    screen.show("direct")
    assert screen.latest("お題", "direct") == "ビール"
    assert screen.page.locator(".badge:visible").count() == 0


def test_a_reload_keeps_the_player_the_unread_marks_and_the_draft(screen, puppet):
    for name in ("はると", "みお"):
        puppet.push(puppet.people[name].chat, text("お題：ビール"))
    screen.chip("みお").locator(".badge", has_text="1").wait_for()
    screen.be("はると")
    screen.show("direct")
    screen.show("group")
    screen.composer().fill("書きかけ")
    screen.page.reload()
    screen.settle()
    assert screen.chip("はると").get_attribute("aria-pressed") == "true"
    assert screen.page.locator(".player .badge").all_text_contents() == ["", "", "1"]
    assert screen.composer().input_value() == "書きかけ"


def test_a_draft_stays_with_whoever_typed_it(screen):
    screen.say("あおい", "デニム")
    screen.use_tool(screen.messages().last, "リプライ")
    screen.composer().fill("書きかけ")
    screen.be("はると")
    assert screen.composer().input_value() == ""
    assert screen.page.locator("#group .replying").is_hidden()
    screen.be("あおい")
    screen.send()
    assert screen.messages().last.locator(".balloon").text_content() == "あおいデニム書きかけ"


def test_a_new_mark_is_scrolled_into_sight(screen, puppet):
    for name in ("れん", "ゆい", "そうた", "さくら"):
        screen.add(name)
    puppet.push(puppet.people["あおい"].chat, text("お題：ビール"))
    mark = screen.chip("あおい").locator(".badge", has_text="1")
    mark.wait_for()
    strip = screen.page.locator("#players").bounding_box()
    assert strip["x"] < mark.bounding_box()["x"] < strip["x"] + strip["width"]


def test_a_day_can_be_skipped(screen, puppet):
    before = puppet.line.now()
    screen.skip(86400)
    assert puppet.line.now() - before >= 86_400_000
    assert screen.page.locator("#group .notice").last.text_content() == "1日たちました"


def test_the_clock_is_japans_wherever_the_browser_is(browser, puppet):
    puppet.line.true_time = datetime.fromisoformat("2027-03-10T23:30+09:00").timestamp
    with open_page(browser, puppet.url, PHONE, timezone_id="America/Los_Angeles") as screen:
        assert screen.page.locator("#now").text_content() == "3月10日(水) 23:30"
        screen.say("あおい", "おやすみ")
        screen.control("#morning")
        screen.say("あおい", "おはよう")
        screen.say("みお", "おはよう")
        assert screen.page.locator("#now").text_content() == "3月11日(木) 7:05"
        assert screen.page.locator("#group .day").all_text_contents() == ["3月10日(水)", "3月11日(木)"]
        assert screen.page.locator("#group time").all_text_contents() == ["23:30", "7:05", "7:05"]


def test_a_sender_name_is_drawn_with_the_accounts_own(screen, puppet):
    show(screen, puppet, text("やあ") | {"sender": {"name": "ボブ"}}, text("どうも"))
    assert screen.page.locator(".bot .sender").all_text_contents() == ["ボブ from 'ことばこ'", "ことばこ"]


def test_a_height_takes_no_share_and_one_side_cancels_padding_all(screen, puppet):
    row = box(box(text("高"), height="30px"), box(text("残")), layout="horizontal")
    show(screen, puppet, flex(bubble(row, box(text("余"), paddingAll="10px", paddingStart="4px"))))
    widths = [screen.page.locator(".flex-text", has_text=each).bounding_box()["width"] for each in "高残余"]
    assert widths == pytest.approx([16, 244, 256], abs=0.1)


def test_links_are_acted_out_and_never_followed(screen, puppet):
    topic, friend = (
        "https://line.me/R/oaMessage/%40123abcde/?%E3%81%8A%E9%A1%8C",
        "https://line.me/R/ti/p/%40a",
    )
    show(screen, puppet, link(topic), link(friend), link("https://other.invalid/"))
    screen.control("#friend")
    screen.tap("あおい", friend)
    assert puppet.events[-1]["type"] == "follow"
    screen.tap("はると", topic)
    assert screen.composer("direct").is_visible()
    screen.send("direct")
    assert puppet.heard == ["お題"]
    assert puppet.events[-1]["source"] == {"type": "user", "userId": puppet.people["はると"].id}
    screen.tap("はると", "https://other.invalid/")
    assert "開けません" in screen.page.get_by_role("alert").text_content()
    assert [page.url for page in screen.page.context.pages] == [f"{puppet.url}/"]


def test_a_share_link_offers_to_send_its_text_to_the_group(screen, puppet):
    shared, address = f"今日のボブ 1/3\n🟩 1+1 100% #1 {MARKUP}", "https://line.me/R/share?text="
    puppet.push(puppet.people["みお"].chat, link(address + quote(shared, safe="+")))
    show(screen, puppet, link(address + "%E3%81"))
    picker = screen.page.get_by_role("dialog", name="送信先を選択")
    screen.tap("みお", address)
    assert "開けません" in screen.page.get_by_role("alert").text_content()
    for choice, heard in [("やめる", []), ("あそび部に送信", [shared])]:
        screen.tap("みお", address, "direct")
        assert picker.locator("p").text_content() == shared
        picker.get_by_role("button", name=choice).click()
        screen.settle()
        assert puppet.heard == heard
    source = puppet.events[-1]["source"]
    assert (source["groupId"], source["userId"]) == (puppet.group.id, puppet.people["みお"].id)
    assert screen.page.locator("#group .mine").is_visible()


def test_a_quick_reply_speaks_for_the_player_and_then_vanishes(screen, puppet):
    show(screen, puppet, quick(2))
    screen.page.locator(".quick-replies button").first.click()
    screen.settle()
    assert puppet.heard == ["/参加"]
    assert screen.page.locator(".quick-replies button").count() == 0


def test_flex_is_laid_out_by_lines_rules(screen, puppet):
    shares = [box(text("固定"), width="40px"), text("一"), text("二", flex=2, margin="xxl")]
    long = "あ" * 24
    kilo = bubble(text("小"), size="kilo")
    page = [
        box(*shares, layout="horizontal", spacing="24px"),
        box(text("下", gravity="bottom", size="10px"), layout="horizontal", height="50px"),
        text(long + "切"),
        text(long + "縮", adjustMode="shrink-to-fit"),
        text(long * 3 + "折", wrap=True, maxLines=2, size="10px"),
        button() | {"height": "sm"},
    ]
    show(screen, puppet, flex(bubble(*page)), carousel(kilo, kilo))

    def measured(words):
        return screen.page.locator(".flex-text", has_text=words).bounding_box()

    def overflows(words):
        return screen.page.locator(".flex-text", has_text=words).evaluate(
            "n => n.scrollWidth > n.clientWidth"
        )

    widths = [each.bounding_box()["width"] for each in screen.page.locator(".flex-bubble").all()]
    assert widths == [300, 260, 260]
    # 260 inside the padding, less 40 fixed and gaps of 24 and 20, shared one to two.
    assert (measured("一")["width"], measured("二")["width"]) == pytest.approx((176 / 3, 352 / 3), abs=0.1)
    assert measured("下")["y"] - (measured("一")["y"] + measured("一")["height"]) == pytest.approx(
        36, abs=0.1
    )
    assert (overflows("切"), overflows("縮")) == (True, False)
    assert measured("折")["height"] == pytest.approx(28, abs=0.1)
    assert screen.page.locator(".flex-button").bounding_box()["height"] == 40


def test_another_sites_page_can_neither_post_nor_frame_it(browser, puppet):
    other = Flask("other")
    other.add_url_rule("/", "page", lambda: f'<iframe src="{puppet.url}/"></iframe>')
    server = make_server("127.0.0.1", 0, other, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    try:
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(f"http://localhost:{server.port}/")
            page.evaluate(
                """url => Promise.allSettled(["no-cors", "cors"].map(mode => fetch(url, {
                    method: "POST", mode, headers: {"Content-Type": "application/json"},
                    body: '{"do":"open"}',
                })))""",
                f"{puppet.url}/playground/actions",
            )
            assert page.frames[1].locator("#group").count() == 0
    finally:
        server.shutdown()
        thread.join()
    assert puppet.events == []

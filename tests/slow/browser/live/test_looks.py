"""One small phone's screen: everything in sight with the keyboard up or down, and readable in the dark."""

import pytest

from tests.slow.browser.live import measures
from tests.slow.browser.live.phone import KEYBOARD_UP, SMALL_PHONE, expect

TRIO = {"あおい": "こ す み か行 5", "はると": "ね ら", "みお": "あ い う え お"}
# The first has reset seven times.
EIGHT = {
    "やまもとこういちろう": "こ す み む め も や ゆ か行 さ行 5 7+",
    "東京大学テニスサークル代表 佐藤太郎": "ね ら",
    "東京大学テニスサークル代表 佐藤花子": "あ い う え お",
    "Alexandria Whitfield": "か く け さ し",
    "WWWWWWWWWWWWWWWWWWWW": "せ そ た ち つ",
    "じゅげむじゅげむごこうのすりきれ": "て と な に ぬ",
    "👨‍👩‍👧‍👦👨‍👩‍👧‍👦 かぞくのアカウント": "の は ひ ふ へ",
    "長谷川・ヴィクトリア・さくら": "ほ ま よ り る",
}


def evening(table, phone_of, hands):
    """Takes the first player's page through each kind of screen. Yields its name, and what it must show."""
    me, rival, third, *_ = hands
    table.gather(list(hands))
    # Nothing is measured in mid-flight.
    phone = phone_of(me, reduced_motion="reduce")
    yield phone, "lobby", [phone.button("開始")]

    table.say(me, "開始")
    table.redeal("き", hands)
    table.say(rival, "きつね リーチ")
    phone.shows("場：ね", f"{rival}：1枚 リーチ")
    expect(phone.cards).to_have_count(len(hands[me].split()))
    counts = phone.page.locator("#seats > *")
    expect(counts).to_have_count(len(hands))
    always = [phone.page.get_by_role("region", name="場").get_by_text("ね", exact=True), counts]
    ruling = phone.text(phone.send("きんこ"))
    expect(ruling).to_be_visible()
    yield phone, "lost race", [*always, phone.words.last, ruling]

    table.say(third, "今のなし")
    expect(phone.answer("今のなし")).to_be_visible()
    yield phone, "question", [*always, phone.page.locator(".question")]

    table.say(me, "そのまま")
    table.say(rival, "ねこじゃらしのてんぷら")
    expect(phone.button("認める")).to_be_visible()
    yield phone, "unknown word", [*always, phone.page.locator(".question")]

    table.say(third, "認める")
    phone.shows(f"優勝：{rival}")
    yield phone, "result", [phone.button("もう一回"), phone.page.get_by_role("heading", level=2)]


def out_of_sight(phone, parts):
    controls = phone.page.get_by_role("button").or_(phone.box)
    faults = phone.page.evaluate(measures.SCROLLING) + controls.evaluate_all(measures.TOO_SMALL_TO_TAP)
    for part in (controls, *parts):
        assert part.count(), part
        faults += part.evaluate_all(measures.OUT_OF_SIGHT)
    return faults


def resize(phone, size):
    phone.page.set_viewport_size(size)
    # The page hears of it with its next frame.
    phone.page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize("hands", [TRIO, EIGHT], ids=["three players", "eight long names and a large hand"])
def test_everything_fits_without_scrolling_with_the_keyboard_down_or_up(table, phone_of, hands):
    faults = []
    for phone, screen, parts in evening(table, phone_of, hands):
        for size in (SMALL_PHONE, KEYBOARD_UP):
            resize(phone, size)
            faults += [f"{screen} at {size['height']} px: {fault}" for fault in out_of_sight(phone, parts)]
    assert not faults, "\n".join(faults)


def test_it_fits_above_a_keyboard_that_covers_the_page_as_on_ios(table, phone_of):
    cover = """height => {
        Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
        visualViewport.dispatchEvent(new Event("resize"));
    }"""
    for phone, screen, parts in evening(table, phone_of, TRIO):
        phone.page.evaluate(cover, KEYBOARD_UP["height"])
        box = phone.box.bounding_box()
        assert box["y"] + box["height"] <= KEYBOARD_UP["height"], screen
        assert out_of_sight(phone, parts) == [], screen
    # The phone is used again.
    phone.page.evaluate("delete visualViewport.height")


def test_dark_mode_is_dark_and_all_text_is_readable_in_either_mode(table, phone_of):
    faults = []

    def read(phone, screen):
        for scheme in ("dark", "light"):
            phone.page.emulate_media(color_scheme=scheme)
            assert (phone.page.evaluate(measures.BRIGHTNESS) < 0.1) == (scheme == "dark")
            faults.extend(f"{screen}, {scheme}: {text}" for text in phone.page.evaluate(measures.FAINT_TEXT))

    for phone, screen, _ in evening(table, phone_of, TRIO):
        read(phone, screen)
    phone.page.context.set_offline(True)
    expect(phone.alert).not_to_be_empty()
    read(phone, "offline")
    phone.page.context.set_offline(False)
    phone.page.goto(phone.page.url[:-10])
    expect(phone.text("「手札」").first).to_be_visible()
    read(phone, "expired")
    assert not faults, "\n".join(faults)

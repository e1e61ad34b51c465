"""The text box, in a race and under a Japanese keyboard."""

import pytest

from tests.slow.browser.live.phone import expect


class Ime:
    """Chromium's own composition, as a keyboard drives it."""

    def __init__(self, phone):
        self._session = phone.page.context.new_cdp_session(phone.page)
        phone.box.tap()

    def compose(self, text):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        self._session.send("Input.imeSetComposition", {"text": text, **caret})

    def confirm(self, text):
        self._session.send("Input.insertText", {"text": text})

    def enter(self):
        """A key that the IME has taken has the code 229."""
        key = {"type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
        self._session.send("Input.dispatchKeyEvent", key)


@pytest.fixture
def aoi(duel, phone_of):
    return phone_of("あおい")


def test_anothers_play_leaves_my_text_my_caret_and_the_focus(duel, aoi):
    aoi.box.fill("ねみ")
    aoi.box.press("ArrowLeft")
    duel.say("はると", "きつね")
    aoi.shows("場：ね")
    expect(aoi.box).to_be_focused()
    aoi.page.keyboard.insert_text("ず")
    expect(aoi.box).to_have_value("ねずみ")


def test_anothers_play_leaves_my_conversion_open(duel, aoi):
    ime = Ime(aoi)
    ime.compose("ねず")
    duel.say("はると", "きつね")
    aoi.shows("場：ね")
    expect(aoi.box).to_have_value("ねず")
    # Had the composition been ended, this would follow ねず instead of replacing it.
    ime.confirm("ネズミ")
    expect(aoi.box).to_have_value("ネズミ")
    aoi.enter()
    aoi.shows("場：み", "あおい：4枚")


def test_the_enter_that_confirms_a_conversion_sends_nothing(aoi):
    ime = Ime(aoi)
    ime.compose("きん")
    ime.enter()
    ime.confirm("金")
    # Safari reports the key only after the composition has ended.
    ime.compose("こ")
    ime.confirm("庫")
    ime.enter()
    expect(aoi.box).to_have_value("金庫")
    aoi.enter()
    aoi.shows("場：こ")
    assert {move["text"] for move in aoi.moves} == {"金庫"}


def test_the_send_button_plays_an_unconfirmed_word_and_leaves_the_box_ready(aoi):
    Ime(aoi).compose("きんこ")
    aoi.tap("出す")
    aoi.shows("場：こ")
    expect(aoi.box).to_be_empty()
    expect(aoi.box).to_be_focused()


def test_a_word_that_lost_the_race_says_to_whom_and_costs_nothing(duel, aoi):
    aoi.box.fill("きんこ")
    duel.say("はると", "きつね")
    aoi.shows("場：ね")
    ruling = aoi.enter()
    assert "はると" in ruling
    expect(aoi.text(ruling)).to_be_in_viewport()
    aoi.shows("場：ね", "あおい：5枚")


def test_whatever_is_typed_gets_a_ruling(aoi):
    for text in ("ありがとう", "おなか すいたなあ", "きもの", "?"):
        ruling = aoi.send(text)
        assert ruling, text
        expect(aoi.text(ruling)).to_be_in_viewport()
    aoi.shows("場：き", "あおい：5枚")

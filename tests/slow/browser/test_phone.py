"""The bot's real cards, measured at a phone's width."""

import pytest

from core.games import load_games
from core.replies.samples import sample_messages
from tests.conversations.harness import Group, bot_in_process
from tests.slow.browser.browser import PHONE, open_page
from tests.support import steady
from webhook.line.flex import draw as as_json

# An 844 px phone, less its keyboard and LINE's own bars.
ABOVE_THE_KEYBOARD = 380
# A 568 px phone, less those bars.
SMALLEST_SCREEN = 450
EIGHT = [
    "やまもとこういちろう",
    "やまもとこういちろう",
    "東京大学テニスサークル代表 佐藤太郎",
    "東京大学テニスサークル代表 佐藤花子",
    "ボブ",
    "👨‍👩‍👧‍👦",
    "Alexandria Whitfield",
    "れん",
]
# A fraction of a pixel too wide is enough to turn さ行 into さ…, and scrollWidth is rounded.
CUT_OFF = """nodes => nodes
    .filter(node => {
        const text = document.createRange();
        text.selectNodeContents(node);
        const room = node.getBoundingClientRect().width + (node.matches(".flex-wrap") ? 4 : 0.05);
        return text.getBoundingClientRect().width > room || node.scrollHeight > node.clientHeight + 4;
    })
    .map(node => node.textContent)"""


@pytest.fixture(scope="module")
def cards(redis_url):
    with pytest.MonkeyPatch.context() as monkeypatch, bot_in_process(redis_url) as stage:
        steady.be_patient(monkeypatch)
        steady.load_the_dice(monkeypatch, "phone")
        players = [str(seat) for seat in range(8)]
        group, cards = Group(stage, players), {}
        for player, name in zip(players, EIGHT, strict=True):
            group[player].name = name
        group.say("0", "ことばこ")
        cards["menu"] = group.shown[-1].message
        group.say("0", "/設定")
        cards["settings"] = group.shown[-1].message
        group.start("ワーバス", players)
        hands = [
            " ".join(kana) for kana in ("あいうえお", "かくけさし", "すせそたち", "つてとなに", "ぬねのはひ")
        ]
        hands += ["ふ へ ほ さ行 7+", "ま み む 5 6", "こ め も や ゆ"]
        group.rig_cards("き", {group[player].id: hand for player, hand in zip(players, hands, strict=True)})
        group.say("7", "きんこ")
        cards["basket"] = group.shown[-1].message
        group.say("0", "終了")
        group.say("1", "終了")
        cards["result"] = group.shown[-1].message
        group.explain("ビール", players=players)
        group.say("2", "ビール")
        group.set_topic("パンダ")
        group.say("2", "状況")
        cards["turn"] = group.shown[-1].message
    return cards


@pytest.fixture
def draw(browser, puppet):
    with open_page(browser, puppet.url, PHONE) as screen:

        def draw(message, width=PHONE["width"]):
            puppet.push(puppet.group, message)
            screen.page.set_viewport_size(PHONE | {"width": width})
            screen.page.reload()
            screen.settle()
            return screen.page.locator(".flex").last

        yield draw


def boxes_in(node):
    if isinstance(node, dict):
        if node.get("type") == "box":
            yield node
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from boxes_in(child)


def test_no_card_depends_on_how_lines_layout_rules_are_read(cards):
    boxes = list(boxes_in([*map(as_json, sample_messages(load_games())), *cards.values()]))
    assert len(boxes) > 100
    for box in boxes:
        assert "height" not in box or "width" in box, box
        sides = {name for name in box if name.startswith("padding")}
        assert sides <= {"paddingAll"} or ("paddingAll" not in sides and len(sides) == 4), box


def test_eight_players_are_told_apart_on_any_phone(cards, draw):
    labels = {"やまも…いちろう", "やまも…ろう(2)", "東京大…佐藤太郎", "東京大…佐藤花子", "ボブ", EIGHT[5]}
    for kind in ("basket", "turn", "result"):
        for width in (320, 390):
            texts = draw(cards[kind], width).locator(".flex-text")
            assert set(texts.all_text_contents()) >= labels, kind
            assert texts.evaluate_all(CUT_OFF) == [], (kind, width)


def test_what_matters_is_above_the_keyboard(cards, draw):
    for kind in ("settings", "basket"):
        assert draw(cards[kind]).bounding_box()["height"] <= ABOVE_THE_KEYBOARD, kind
    turn = draw(cards["turn"])
    whole, scores = turn.bounding_box(), turn.locator(".flex-body .flex-text").first.bounding_box()
    assert whole["y"] + whole["height"] - scores["y"] <= ABOVE_THE_KEYBOARD


def test_the_menu_fits_one_screen_of_the_smallest_phone(cards, draw):
    assert draw(cards["menu"], 320).bounding_box()["height"] <= SMALLEST_SCREEN


def test_buttons_share_their_row(cards, draw):
    buttons = draw(cards["result"]).get_by_role("button").all()
    assert [(each.bounding_box()["width"], round(each.bounding_box()["height"])) for each in buttons] == [
        (138, 36)
    ] * 2

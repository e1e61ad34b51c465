"""ロボ's own clock, which only an open page winds."""

import re

from core.moves import ROBOT
from tests.slow.browser.live.phone import expect


def test_the_robot_plays_by_itself_while_a_page_is_open(table, phone_of):
    table.gather(["あおい"], "/ロボとライブ つよい")
    table.say("あおい", "開始")
    table.rig_cards("き", {table["あおい"].id: "あ い う", ROBOT: "こ ね り か行 さ行"})
    posted = len(table.chat.from_bot)
    aoi = phone_of("あおい")
    expect(aoi.words.first).to_contain_text("ロボ")
    expect(aoi.status).to_contain_text(re.compile("ロボ：[0-4]枚"))
    assert aoi.moves == []
    assert len(table.chat.from_bot) == posted

"""An evening of ライブ on three pages and two servers, with everything going wrong once."""

from tests.slow.browser.live.phone import expect

HANDS = {"あおい": "き こ し み る", "はると": "あ い と ね ら", "みお": "う え お か た"}


def test_three_pages_play_a_game_through_a_restart_and_a_dropped_connection(deployment, table, phone_of):
    table.gather(list(HANDS))
    phones = aoi, haruto, mio = phone_of("あおい"), phone_of("はると", server=1), phone_of("みお", server=1)

    def all_show(*lines):
        for phone in phones:
            phone.shows(*lines)

    in_the_lobby = len(table.chat.from_bot)
    haruto.tap("開始")
    all_show("あおい：5枚", "はると：5枚", "みお：5枚")
    table.redeal("き", HANDS)
    for phone, hand in zip(phones, HANDS.values(), strict=True):
        phone.shows("場：き", f"手札：{hand}")

    aoi.send("きんこ")
    all_show("場：こ", "あおい：4枚")
    haruto.send("コアラ")
    all_show("場：ら", "はると：4枚")
    assert len(table.chat.from_bot) == in_the_lobby

    board = table.say("みお", "らくだ").splitlines()
    assert {"場：た", "あおい：4枚", "はると：4枚", "みお：4枚"} <= set(board)
    all_show("場：た", "みお：4枚")
    after_her_word = len(table.chat.from_bot)

    with deployment.second_server_stopped():
        expect(haruto.alert).not_to_be_empty()
        aoi.send("たまねぎ")
        aoi.shows("場：き")
    all_show("場：き", "あおい：3枚")
    haruto.send("きつね")
    all_show("場：ね", "はると：3枚")

    mio.page.context.set_offline(True)
    expect(mio.alert).not_to_be_empty()
    aoi.lose_the_next_answer()
    aoi.send("ねずみ")
    assert aoi.moves[-2]["text"] == aoi.moves[-1]["text"] == "ねずみ"
    mio.page.context.set_offline(False)
    all_show("場：み", "あおい：2枚")
    expect(aoi.box).to_be_empty()
    expect(mio.words.filter(has_text="ねずみ")).to_have_count(1)

    aoi.send("みそしる")
    aoi.tap("リーチ")
    all_show("場：る", "あおい：1枚 リーチ")
    haruto.send("ルーレット")
    aoi.shows("場：と")
    aoi.send("とうもろこし")
    all_show("優勝：あおい")
    assert len(table.chat.from_bot) == after_her_word

    assert "優勝：あおい" in table.say("みお", "おなかすいた").splitlines()
    assert table.say("はると", "なに食べようか") == ""
    after_the_result = len(table.chat.from_bot)

    mio.glance()
    mio.tap("もう一回")
    expect(aoi.button("開始")).to_be_visible()
    aoi.glance()
    aoi.tap("開始")
    all_show("あおい：5枚", "はると：5枚", "みお：5枚")
    for phone, name in zip(phones, HANDS, strict=True):
        phone.shows(f"手札：{' '.join(table.hand(name))}")
    assert len(table.chat.from_bot) == after_the_result
    assert deployment.line.calls_to("push") == []

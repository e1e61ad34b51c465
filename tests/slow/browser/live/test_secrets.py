"""What stays out of a page, and what stays out of everywhere else."""

from urllib.parse import urlsplit

from tests.slow.browser.live.phone import expect

IMAGE, BOLD = "<img src=//x.test>", "<b>太</b>&amp;"


def test_names_and_words_with_markup_stay_text(table, phone_of):
    table.gather([IMAGE, BOLD])
    phone = phone_of(BOLD)
    expect(phone.status).to_contain_text(IMAGE)
    table.say(IMAGE, "開始")
    table.redeal("き", {IMAGE: "こ す", BOLD: "ね ら"})
    phone.shows(f"{IMAGE}：2枚", f"{BOLD}：2枚")
    table.say(IMAGE, "きんこ")
    phone.shows("場：こ")
    lost_race = phone.send("きつね")
    assert IMAGE in lost_race
    expect(phone.text(lost_race)).to_be_visible()
    for word in ("こ<img src=x>ら", "/<script>alert(1)</script>"):
        expect(phone.text(phone.send(word))).to_be_visible()
    table.say(IMAGE, "こぽぺぽす")
    expect(phone.text(IMAGE).and_(phone.text("こぽぺぽす"))).to_be_visible()
    phone.tap("認める")
    phone.shows(f"優勝：{IMAGE}")
    assert phone.page.locator("body :is(img, script)").count() == 0
    assert phone.page.get_by_text("太", exact=True).count() == 0


def test_the_token_is_in_no_address_referrer_log_or_group_message(deployment, duel, phone_of):
    aoi = phone_of("あおい")
    aoi.send("きんこ")
    duel.say("はると", "コアラ")
    aoi.shows("場：ら")
    token = urlsplit(aoi.page.url).fragment
    assert len(token) > 20
    assert {request.resource_type for request in aoi.finished} >= {"document", "script", "fetch"}
    places = [
        *(request.url for request in aoi.requests),
        *(request.header_value("referer") or "" for request in list(aoi.finished)),
        *(server.log for server in deployment.servers),
        *(shown.encoded for shown in duel.chat.log),
    ]
    assert [place for place in places if token in place] == []


def test_no_answer_holds_anothers_cards_the_pile_or_a_line_id(table, phone_of):
    # Row cards are the ones that cannot turn up in a word by chance.
    table.deal("き", {"あおい": "こ す か行", "はると": "ね さ行 た行"})
    aoi = phone_of("あおい")
    aoi.send("きんこ")
    table.say("はると", "こがね")
    aoi.shows("場：ね")
    aoi.tap("リーチ忘れ")
    seen = "".join(each.response().text() for each in list(aoi.finished) if each.resource_type == "fetch")
    assert "か行" in seen
    secrets = [f"{head}行" for head in "あさたなはまやら"]
    secrets += [table.chat.id, *(person.id for person in table.people.values())]
    assert [secret for secret in secrets if secret in seen] == []

"""Which messages the stand-in takes."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from webhook.playground.standin import message_problems
from webhook.playground.standin.messages import displayed_text
from webhook.playground.standin.world import World

SAY = {"type": "message", "label": "参加", "text": "/参加"}


def text(value="はい", **more):
    return {"type": "text", "text": value, **more}


def box(*contents, layout="vertical", **more):
    return {"type": "box", "layout": layout, "contents": list(contents), **more}


def bubble(*contents, **more):
    return {"type": "bubble", "body": box(*contents), **more}


def flex(contents, alt="場：き", **more):
    return {"type": "flex", "altText": alt, "contents": contents, **more}


def card(*contents):
    return flex(bubble(*contents))


def carousel(*bubbles):
    return flex({"type": "carousel", "contents": list(bubbles)})


def button(**action):
    return {"type": "button", "action": SAY | action}


def quick(count, **action):
    return text(quickReply={"items": [{"type": "action", "action": SAY | action}] * count})


def mention(user_id, template="{who}さん"):
    who = {"type": "mention", "mentionee": {"type": "user", "userId": user_id}}
    return {"type": "textV2", "text": template, "substitution": {"who": who}}


def link(uri):
    return card({"type": "button", "action": {"type": "uri", "label": "開く", "uri": uri}})


# What is just allowed, what is just not, and a part of the reason.
EDGES = {
    "text counts UTF-16": (text("🍎" * 2500), text("🍎" * 2500 + "あ"), "[0]: `text`"),
    "empty text": (text(" "), text(""), "length >= 1"),
    "altText": (flex(bubble(), "あ" * 1500), flex(bubble(), "あ" * 1501), "altText"),
    "quick replies": (quick(13), quick(14), "quickReply.items"),
    "quick reply label": (quick(1, label="か\u3099" * 20), quick(1, label="か" * 21), "label"),
    "button label": (card(button(label="🍎" * 40)), card(button(label="あ" * 41)), "label"),
    "button text": (card(button(text="あ" * 300)), card(button(text="あ" * 301)), "action: `text`"),
    "unlabelled button": (
        card(box(action={"type": "message", "text": "/参加"})),
        card({"type": "button", "action": {"type": "message", "text": "/参加"}}),
        "needs a `label`",
    ),
    "encoded link": (link("https://line.me/R/?%E3%81%8A"), link("https://line.me/R/?お"), "uri"),
    "link scheme": (link("tel:117"), link("javascript:void(0)"), "uri"),
    "quote": (text(quoteToken="q"), flex(bubble(), quoteToken="q"), "unknown field `quoteToken`"),
    "braces": ({"type": "textV2", "text": "{{a}}"}, {"type": "textV2", "text": "a}"}, "doubled"),
    "placeholder": (text("{a}"), {"type": "textV2", "text": "{a}"}, "substitution"),
    "mentions": (mention("U1", "{who}" * 20), mention("U1", "{who}" * 21), "mentions"),
    "bubble size is escaped size": (card(text("あ" * 4900)), card(text("あ" * 5000)), "30 KB"),
    "carousel size": (
        carousel(*[bubble(text("あ" * 4000))] * 2),
        carousel(*[bubble(text("あ" * 4200))] * 2),
        "50 KB",
    ),
    "carousel length": (carousel(*[bubble()] * 12), carousel(*[bubble()] * 13), "length <= 12"),
    "carousel widths": (
        carousel(bubble(), bubble(size="mega")),
        carousel(bubble(), bubble(size="kilo")),
        "different sizes",
    ),
    "blockless bubble": (flex(bubble()), flex({"type": "bubble"}), "block"),
    "empty Flex text": (card(text("a")), card(box(text(""))), "body.contents[0].contents[0].text"),
    "spans": (
        card({"type": "text", "contents": [{"type": "span", "text": "a"}]}),
        card({"type": "text", "contents": []}),
        "Needs `text`",
    ),
    "font size": (card(text(size="13.5px")), card(text(size="huge")), "size"),
    "colour": (card(text(color="#11223344")), card(text(color="#123")), "color"),
    "margin": (card(box(paddingAll="5%")), card(box(margin="5%")), "margin"),
    "flex": (card(text(flex=0)), card(text(flex=True)), "flex"),
    "property of another component": (
        card(box(width="9px")),
        card(text(width="9px")),
        "unknown field `width`",
    ),
    "CSS that Flex lacks": (card(box(alignItems="center")), card(box(alignItems="stretch")), "alignItems"),
    "baseline children": (
        card(box(text(), layout="baseline")),
        card(box(box(), layout="baseline")),
        "only text",
    ),
    "null": (card(box(action=SAY)), card(box(action=None)), "action"),
    "block without a type": (
        flex(bubble()),
        flex(bubble(body={"layout": "vertical", "contents": []})),
        "`type`",
    ),
    "block that is no box": (
        flex(bubble(header=box())),
        flex(bubble(header=text())),
        "must be a relative box",
    ),
    "absolute block": (card(box(position="absolute")), flex(bubble(body=box(position="absolute"))), "block"),
    "nested carousel": (carousel(bubble()), carousel(carousel(bubble())["contents"]), "only bubbles"),
    "bubble in a carousel": (
        carousel(bubble(text("あ" * 4900))),
        carousel(bubble(text("あ" * 5000))),
        "30 KB",
    ),
    "sender": (text(sender={"name": "ボブ"}), text(sender={"name": "LINE係"}), "cannot contain LINE"),
}


@pytest.mark.parametrize(("allowed", "refused", "reason"), EDGES.values(), ids=EDGES)
def test_each_limit_is_where_line_puts_it(allowed, refused, reason):
    assert message_problems([allowed]) == []
    (problem,) = message_problems([refused])
    assert reason in problem


@pytest.mark.parametrize(("count", "allowed"), [(0, False), (1, True), (5, True), (6, False)])
def test_a_request_holds_one_to_five_messages(count, allowed):
    assert (message_problems([text()] * count) == []) is allowed


def test_a_quote_token_works_in_its_own_chat_only():
    world = World()
    here, there = world.group(), world.group()
    quoting = [text(quoteToken=here.quote_token("1"))]
    assert message_problems(quoting, here) == []
    assert "quote token" in message_problems(quoting, there)[0]


def test_only_a_groups_members_can_be_mentioned():
    world = World()
    aoi = world.person("あおい")
    group = world.group([aoi])
    message = mention(aoi.id, "{who} {{優勝}}")
    assert message_problems([message], group) == []
    assert displayed_text(message, group) == "@あおい {優勝}"
    assert "not found" in message_problems([message], world.group())[0]
    assert "only in a group" in message_problems([message], aoi.chat)[0]


WORDS = st.sampled_from(
    ["type", "text", "textV2", "flex", "box", "contents", "layout", "action", "substitution", "bubble"]
)
JUNK = st.recursive(
    st.none() | st.integers() | WORDS,
    lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner),
    max_leaves=8,
)


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(JUNK)
def test_junk_anywhere_is_a_problem_and_not_a_crash(junk):
    wrapped = {"nonsense": junk}
    for message in (wrapped, flex(junk), card(junk, wrapped), card(box(action=junk)), text(quickReply=junk)):
        assert message_problems([message])

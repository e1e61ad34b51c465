"""The net has no hole: the harness sees all that the bot does, and the same on every run."""

import threading

import pytest

from core.moves import HOUR, end_of_day
from tests.conversations.harness import NAMES, Group
from tests.conversations.test_pitfalls import HANDS
from tests.support import steady
from tests.support.line import Fault


@pytest.fixture
def late_line(group, real_deadlines, monkeypatch):
    """Makes LINE take each call to an endpoint only after the webhook has had its 200."""
    answered, post = threading.Event(), group.stage.post

    def post_and_tell(events):
        status = post(events)
        answered.set()
        return status

    def slow_down(endpoint):
        def after_the_answer(call):
            if call.endpoint == endpoint:
                answered.wait(steady.PATIENCE_SECONDS)
                return Fault.delay(0.1)
            return None

        real_deadlines("webhook")
        monkeypatch.setattr(group.stage, "post", post_and_tell)
        group.line.fault = after_the_answer

    return slow_down


def test_a_slow_reply_does_not_pass_for_silence(group, late_line):
    group.deal("き", HANDS)
    late_line("reply")
    with pytest.raises(AssertionError, match=r"(?s)\(silence\).*場：こ"):
        group.expect("""
            あおい> きんこ
            (silence)
        """)
    assert not group.stage.bot.chats.peek(group.key).unshown


def test_a_slow_push_has_landed_before_anyone_speaks_again(group, late_line):
    group.explain("ビール")
    pushed = len(group["あおい"].chat.from_bot)
    late_line("push")
    group.say("あおい", "/パス")
    assert len(group["あおい"].chat.from_bot) == pushed + 1


@pytest.mark.parametrize("run", range(2))
def test_each_test_begins_at_noon_whatever_the_last_one_skipped(group, run):
    assert end_of_day(group.line.now()) - group.line.now() == 12 * HOUR
    group.line.skip(5 * 3600)


def test_the_seed_decides_the_deal(stage, monkeypatch):
    piles = []
    for group in (Group(stage), Group(stage)):
        steady.load_the_dice(monkeypatch, "the same")
        group.start("ワーバス", NAMES)
        piles.append(group.game.pile)
    assert piles[0] == piles[1]

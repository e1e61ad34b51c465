"""ふたりでボブジテン: three answers, and a best to beat."""

import pytest

from tests.conversations.harness import button

TWO = ("あおい", "はると")
WRONG = ("トンネル", "ワイン", "ギター")


def begin(group, *choices):
    group.say("あおい", "/ふたりでボブジテン", gap=10)
    for text in ("親友", *choices):
        group.say("あおい", text)
    group.say("はると", "参加")
    return group.say("あおい", "開始")


def answer(group, *answers):
    """The replies to the partner's answers to ピアノ."""
    group.set_topic("ピアノ")
    explainer, partner = TWO if group.game.round.explainer == group["あおい"].id else TWO[::-1]
    group.say(explainer, "楽器", gap=12)
    return [group.say(partner, text) for text in answers]


@pytest.mark.parametrize("misses", range(3))
def test_an_earlier_answer_earns_more(group, misses):
    begin(group)
    *missed, right = answer(group, *WRONG[:misses], "ピアノ")
    assert missed == ["ちがうよ。答えはあと2回", "ちがうよ。答えはあと1回"][:misses]
    assert {"ふたりで：1問", f"いま{3 - misses}点"} <= set(right.splitlines())


def test_the_same_answer_again_and_a_near_miss_are_not_counted(group):
    begin(group)
    _, again, near, right = answer(group, "ギター", "ぎたー？", "グランドピアノ", "ピアノ")
    assert "もう聞いたよ" in again and "おしい" in near and "（2点）" in right


def test_an_answer_that_is_allowed_earns_what_it_would_have(group):
    begin(group)
    answer(group, "オルガン")
    assert "（3点）" in group.say("あおい", button("おまけで正解", *group.shown))
    assert "お題は「ピアノ」でした" in answer(group, *WRONG)[-1]
    reply = group.say("はると", button("おまけで正解", *group.shown))
    assert "（1点）" in reply and "いま4点" in reply


def test_a_miss_that_is_taken_back_is_given_back(group):
    begin(group)
    answer(group, *WRONG[:2])
    group.say("はると", "今のなし")
    assert "答えはあと2回" in group.say("あおい", "いいよ")
    assert "（2点）" in group.say("はると", "ピアノ")


def test_they_get_a_title_and_a_best_to_beat_but_no_crown_or_handicap(group):
    group.say("あおい", "/設定 ハンデ あり")
    assert "最高" not in begin(group, "1問")
    result = answer(group, "ギター", "ピアノ")[-1]
    assert {"ふたりで：1問", "称号は「いいコンビ」", "次は2点をこえよう"} <= set(result.splitlines())
    assert "優勝" not in result and "きょう：" not in group.say("あおい", "/順位")

    group.line.skip(30 * 24 * 3600)
    assert "このトークの最高は2点" in begin(group, "1問")
    assert "満点" in answer(group, "ピアノ")[-1]
    group.say("はると", "今のなし")
    group.say("あおい", "いいよ")
    assert "このトークの最高は2点" in answer(group, *WRONG)[-1]
    group.start("ワーバス", TWO)
    assert [len(group.hand(name)) for name in TWO] == [5, 5]
    assert group.state.notebook.bests == {"duo 1": 2}


def test_each_length_has_its_own_best(group):
    for length, wrong, line in (
        (2, 2, "次は2点を"),
        (1, 1, "次は2点を"),
        (2, 1, "記録更新！これまでの最高は2点"),
    ):
        begin(group, f"{length}問")
        results = [answer(group, *WRONG[:wrong], "ピアノ")[-1] for _ in range(length)]
        assert line in results[-1]

"""ふたりでボブジテン, and a child at the adults' table."""

from itertools import pairwise

from tests.conversations.harness import buttons_of

TWO = ("あおい", "はると")


def test_two_who_are_short_of_a_third_start_with_one_tap_and_share_a_score(group):
    group.say("あおい", "ボブジテン")
    group.say("はると", "親友")
    group.say("あおい", "開始")
    assert "/開始 ふたりでボブジテン" in buttons_of(group.shown[0])
    reply = group.say("あおい", "/開始 ふたりでボブジテン")
    assert "ふたりで：0問" in reply.splitlines() and "/カタカナ" not in buttons_of(group.shown[-1])
    explainers = []
    for number in range(10):
        explainer, partner = TWO if f"出題：{TWO[0]}" in reply.splitlines() else TWO[::-1]
        explainers.append(explainer)
        group.set_topic("ビール" if number % 2 else "ピアノ")
        word = group.game.round.topic.word
        assert f"お題：{word}" in group.say(explainer, "お題", private=True)
        reply = group.say(explainer, "みんなのドリンク" if number == 0 else "大人が好きなもの")
        if number == 0:
            assert "「ドリンク」はカタカナ語" in reply
        for answer in {0: (), 1: ("トンネル", "ワイン", "ギター")}.get(number, [word]):
            reply = group.say(partner, answer)
    assert all(first != second for first, second in pairwise(explainers))
    assert "ふたりで：8問" in reply.splitlines() and "出題：" not in reply
    assert "参加者は あおい、はると" in group.say("あおい", "もう一回")


def test_a_child_plays_short_words_and_pays_nothing_for_n_while_adults_play_the_box(group):
    group.expect("""
        あおい> ワーバス
        bot> 集まれ
        はると> こどもで参加！
        bot> はるとさんが参加
        bot> はるとさんはこどもルール
        あおい> 開始
        bot> 場：
    """)
    group.rig_cards("く", {group["あおい"].id: "ま い ろ", group["はると"].id: "ま行 こ す"})
    group.expect("""
        あおい> くま
        bot> 3文字以上
        はると> クレヨンしんちゃん
        bot> 「ん」で終わっちゃう
        bot/> 1枚
        あおい> クレヨン
        bot> 1枚引いたよ
        はると> くま
        bot> はると：こ す
    """)


def _with_a_child(group, field, cards):
    group.say("あおい", "ワーバス")
    group.say("はると", "こどもで参加")
    group.say("みお", "参加")
    group.say("あおい", "開始")
    group.rig_cards(field, {group[name].id: hand for name, hand in (cards | {"みお": "も ら"}).items()})


def test_two_kana_that_are_talk_from_an_adult_are_a_childs_word(group):
    _with_a_child(group, "う", {"あおい": "ま い ろ", "はると": "ま行 こ す"})
    assert not group.say("あおい", "うま")
    assert not group.say("はると", "うまっ")
    assert "はると：こ す" in group.say("はると", "うま")


def test_two_kana_of_grammar_from_an_adult_get_no_reply(group):
    _with_a_child(group, "よ", {"あおい": "り い ろ", "はると": "ま こ す"})
    assert not group.say("あおい", "より")


def test_a_childs_pear_is_still_an_objection_where_it_is_no_play(group):
    _with_a_child(group, "ね", {"あおい": "な い ろ", "はると": "ま こ す"})
    group.say("あおい", "ねぬへな")
    group.say("みお", "認める")
    group.say("はると", "なし")
    assert group.state.table.request is not None


def test_a_child_explains_easy_topics_and_whoever_opened_the_lobby_can_be_one(group):
    group.say("あおい", "ボブジテン")
    assert "こどもルール" in group.say("あおい", "/こどもで参加")
    group.start("ボブジテン", ("あおい", "はると", "みお"))
    levels = {True: set(), False: set()}
    for _ in range(34):
        round_ = group.game.round
        levels[round_.explainer == group["あおい"].id].add(round_.topic.level)
        group.say(group.state.table.names[round_.explainer], "パス", gap=6)
    assert levels[True] == {1} and len(levels[False]) > 1


def test_a_partner_who_repeats_a_doubtful_word_opens_no_vote(group):
    group.say("あおい", "/ふたりでボブジテン")
    group.say("あおい", "親友")
    group.say("はると", "参加")
    group.say("あおい", "開始")
    group.set_topic("ビール")
    group.expect("""
        あおい> 天ぷらに合う飲み物
        はると> 天ぷら
        はると> ビール
        bot> ふたりで：1問
    """)


def test_between_two_a_near_miss_earns_another_try(group):
    group.say("あおい", "/ふたりでボブジテン")
    group.say("あおい", "親友")
    group.say("はると", "参加")
    group.say("あおい", "開始")
    group.set_topic("パフェ")
    group.expect("""
        あおい> 背の高い甘いもの
        はると> 抹茶パフェ
        bot> おしい！
        はると> パフェ
        bot> ふたりで：1問
    """)

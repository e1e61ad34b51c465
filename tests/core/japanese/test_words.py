from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.japanese.kana import fold, is_hiragana
from core.japanese.word_lists import read_items, spelling_and_readings
from core.japanese.words import WordKind, judge_word


def table(**kinds):
    return [
        pytest.param(word, id=f"{kind}-{word}") for kind, words in kinds.items() for word in words.split()
    ]


NOUNS = table(
    rules="つくえ コンピューター 聖徳太子 アメリカ スキー らっこ しゅみ",
    endings="バター シチュー いんきょ パーティ ヨーロッパ",
    chains="はっぱ ばんど とんぼ きんこ たたみ きょうりゅう リセット 立方体 リラックス",
    pitfalls="机 市場 ソファー ｼｬﾜｰ みずたま 推し活 ライオン",
    uncounted="しりとり みけねこ ばばぬき きんとれ ひがんばな もちごめ ささみ 艦内",
    also_a_stem="おどり かざり ひかり はさみ かえる きもだめし",
    also_an_adjective="元気 自由 平和",
    loanwords="すまほ かめら ぱそこん",
    new="タイパ おしかつ アクスタ マリトッツォ",
    with_a_suffix="頭痛薬 入館証",
    polite="お箸 おはか おかゆ お味噌汁",
    compounds="東京タワー いちごジャム いちごじゃむ チョコバナナ 体育館シューズ ごみひろい ぞうさん 飲み放題",
    names="おだのぶなが えべれすと くれおぱとら ぴかちゅう 大谷翔平",
    more_names="ちいかわ 鬼滅の刃 表参道 石狩川 ポールマッカートニー",
    not_only_kana="Tシャツ DVD 3輪車",
)
INFLECTED = table(
    verbs="たべる 走る はしった のみたい いきます たべない ねている ないた ころんだ 勉強する",
    adjectives="たのしい すごーい 美しい たかい おいしかった しずか きれいな かんたん 簡単",
    slang="サボる タピる ぐぐる エモい",
)
TALK = table(
    rules="ありがとう ごめん ざんねん おつかれ まじかよー ちょっとまって",
    nouns_to_jmdict="りょうかい 了解 だいじょうぶ さいこう 残念 ドンマイ",
    drawn_out="ありがとー ばいばーい えーまじか ねむー あつっ",
    dialect="なんでやねん しらんけど どげんしたと なまらうまい そうじゃのう ほんまかいな いいべさ",
    slang="わろた やばすぎん りょです ぴえん",
    sentences="おふろはいってくる めがかゆい ねこのえさ 赤い車 誰の番 明日仕事 あるかな",
    adverbs="ゆっくり しかし ときどき そもそも きらきら",
    noise="ーーー 🎉 (love) かかかかか あははは えええ www ！？",
)
UNKNOWN = table(
    nonsense="ねこぷり 猫電庫 きぬへこ たまごぬ ケペロス",
    two_words="冷蔵庫うさぎ 机りんご",
    obscure="たなか 佐藤 ぞくひん",
)


@pytest.mark.parametrize("text", NOUNS)
def test_nouns_are_taken_without_a_vote(text):
    assert judge_word(text).kind is WordKind.NOUN


@pytest.mark.parametrize("text", INFLECTED)
def test_verbs_and_adjectives_are_told_apart(text):
    assert judge_word(text).kind is WordKind.INFLECTED


@pytest.mark.parametrize("text", TALK)
def test_talk_is_no_attempt(text):
    assert judge_word(text).kind is WordKind.TALK


@pytest.mark.parametrize("text", UNKNOWN)
def test_what_is_neither_known_nor_talk_goes_to_the_table(text):
    assert judge_word(text).kind is WordKind.UNKNOWN


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("金庫", "きんこ"),
        ("市場", "いちば しじょう"),
        ("東京", "とうきょう"),
        ("猫", "ねこ"),
        ("氷柱", "つらら ひょうちゅう"),
        ("ｼｬﾜｰ", "しゃわー"),
        ("目玉焼き", "めだまやき"),
        ("えん筆", "えんぴつ"),
        ("清水寺", "きよみずでら"),
        ("苺ジャム", "いちごじゃむ"),
        ("市場（いちば）", "いちば"),
        ("しじょう(市場)", "しじょう"),
        ("東京（とうけい）", "とうきょう"),
        ("金庫（きりん）", "きんこ"),
        ("走る", "はしる"),
        ("猫電庫", "ねこでんこ"),
    ],
)
def test_only_everyday_readings_are_offered(text, readings):
    assert set(judge_word(text).readings) == set(readings.split())


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("ぎゅーにゅー", "ぎゅうにゅう"),
        ("ひこーき", "ひこうき"),
        ("せんせー", "せんせい"),
        ("たいよー", "たいよう"),
        ("こうひい", "こーひー"),
        ("けえき", "けーき"),
        ("みかずき", "みかづき"),
        ("バタ〜", "ばたー"),
        ("スキ-", "すきー"),
        ("ばたーーー", "ばたー"),
    ],
)
def test_a_sound_may_be_typed_either_way(typed, reading):
    word = judge_word(typed)
    assert (word.kind, word.readings[0]) == (WordKind.NOUN, reading)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "金庫",
            "きんこ！",
            "きんこ（金庫）",
            "金庫（きんこ）",
            "きんこ=金庫",
            "「金庫」",
            "【金庫】",
            " キンコ\n",
            "ｷﾝｺ",
        ),
        *(
            "きんこ🔒✨",
            "きんこｗｗ",
            "きんこ笑",
            "きんこ(笑)",
            "きんこ(love)",
            "きんこ(*´ω`*)",
            "きんこ(^^)v",
            "きんこ㊗️",
        ),
        *("きんこっ", "きんこ…？", "きんこ1️⃣"),
    ],
)
def test_dressing_makes_no_difference(typed):
    word = judge_word(typed)
    assert (word.kind, word.readings, word.common) == (WordKind.NOUN, ("きんこ",), True)
    assert fold(word.text) in ("金庫", "きんこ")


@pytest.mark.parametrize("typed", ["きんこー", "きんこ〜", "きんこぉ"])
def test_a_drawn_out_ending_may_be_played_either_way(typed):
    word = judge_word(typed)
    assert (word.text, set(word.readings)) == ("きんこ", {"きんこ", "きんこう"})


def test_a_gloss_says_which_word_was_meant():
    assert judge_word("たかい").kind is WordKind.INFLECTED
    assert judge_word("たかい（他界）").kind is WordKind.NOUN


@pytest.mark.parametrize("typed", ["織田 信長", "レオナルド・ダ・ヴィンチ", "いちご　ジャム"])
def test_a_word_may_have_spaces_in_it(typed):
    assert judge_word(typed).kind is WordKind.NOUN


@pytest.mark.parametrize("typed", ["ねこ いぬ", "あ、いす", "きんこ、たたみ", "", "きんこ" * 1700])
def test_several_words_are_talk(typed):
    assert judge_word(typed).kind is WordKind.TALK


@pytest.mark.parametrize(
    ("text", "common"),
    [("つくえ", True), ("竹馬", True), ("織田信長", False), ("いちごジャム", False), ("風媒花", False)],
)
def test_only_common_dictionary_words_are_beyond_objection(text, common):
    word = judge_word(text)
    assert (word.kind, word.common) == (WordKind.NOUN, common)


@pytest.mark.parametrize("name", ["nouns.txt", "famous_names.txt"])
def test_every_listed_noun_is_taken_in_each_of_its_forms(name):
    for spelling, kanas in map(spelling_and_readings, read_items(name)):
        for reading in map(fold, kanas):
            assert is_hiragana(reading), spelling
            for word in map(judge_word, (spelling, reading)):
                assert word.kind is WordKind.NOUN, spelling
                assert reading in word.readings, spelling


def test_every_listed_phrase_is_talk():
    assert [
        text for text in read_items("chat_phrases.txt") if judge_word(text).kind is not WordKind.TALK
    ] == []


ANY_CHARACTER = st.characters(exclude_categories=())
JAPANESE = st.sampled_from("あいうおごかきこしたなのるんっゃーアイタルンッ猫箱駅笑々𠮷3w（）()=・ 〜")


@settings(derandomize=True, deadline=None, max_examples=600)
@given(
    st.text(ANY_CHARACTER, max_size=40)
    | st.text(JAPANESE | ANY_CHARACTER, max_size=8)
    | st.text(JAPANESE, max_size=14)
)
def test_any_text_gets_a_ruling_that_the_game_can_use(text):
    word = judge_word(text)
    assert all(map(is_hiragana, word.readings))
    assert word.readings or word.kind is not WordKind.NOUN
    assert word.kind is WordKind.NOUN or not word.common
    assert word.text.encode() or word.kind is WordKind.TALK


def test_32_threads_rule_as_one_does():
    texts = [case.values[0] for case in NOUNS + INFLECTED + TALK + UNKNOWN]
    # More texts than the caches hold, so that the threads really share the analyser and the index.
    texts += [first + last for first in texts[::6] for last in texts[::5]]
    with ThreadPoolExecutor(32) as pool:
        together = list(pool.map(judge_word, texts))
    assert together == [judge_word(text) for text in texts]

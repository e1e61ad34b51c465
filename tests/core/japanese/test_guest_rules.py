"""The cards of Bob's friends: Tony's particles, Chris's three words and Emily's colours."""

import pytest

from core.japanese.colours import find_colours
from core.japanese.findings import Finding, Reason
from core.japanese.particles import find_particles
from core.japanese.word_count import find_extra_words
from tests.core.japanese.tables import cases


def sure(findings):
    return [finding.word for finding in findings if finding.sure]


def unmarked(marked):
    """The text without its brackets, and the words that were in them."""
    parts = marked.replace("]", "[").split("[")
    return "".join(parts), parts[1::2]


@pytest.mark.parametrize(
    "marked",
    cases(
        box="中国[の]動物",
        kanji="海[で]|笹[を]食べる|犬[より]大きい|子供[の]頃|足[が]速い|一緒[に]、遊ぶ|焼い[て]食べる",
        hiragana="くび[が]ながい|め[が]おおきい|き[に]のぼる|ゆき[の]やま|そら[から]ふる|かに[の]足|おと[が]でる、はこ",
        final="甘い[よ]|丸い[ねん]|白い[けん]、汚れる",
        set_apart="中国、[の]、動物|笹 [を] 食べる|「赤」[の]反対|🐻[の]仲間",
        sentence="男の子[が]公園[で]遊ぶ道具",
    ),
)
def test_tony_names_each_particle(marked):
    text, particles = unmarked(marked)
    assert sure(find_particles(text)) == particles


def test_a_long_sentence_in_hiragana_is_a_foul():
    text = "さむいときにふゆのやまからくるおおきいくろいどうぶつのなかま"
    assert set(sure(find_particles(text))) == {"に", "の", "から"}


@pytest.mark.parametrize(
    "text",
    cases(
        box="中国、白黒、熊",
        look_like_particles="かに|はと|のみもの、にがい|たけのこ|男の子、人形|絵の具|かたて、もつ|いつも、使う|はな、長い",
        run_together="ちゅうごくしろくろくまどうぶつえんささたべるかわいいまるいおおきい",
        inflected="焼いた、肉|飛べない 鳥|大きな、時計|きれいな、石|食べやすい",
        other="ふわふわ、甘い|えっと、丸い|すまほ、でんわ|白黒熊|熊🐻はな|",
    ),
)
def test_tony_allows_a_row_of_words(text):
    assert find_particles(text) == ()


@pytest.mark.parametrize(
    ("text", "word", "reason"), [("有名です", "です", Reason.SENTENCE), ("は、みがく", "は", Reason.PARTICLE)]
)
def test_tony_leaves_the_unclear_to_the_table(text, word, reason):
    assert find_particles(text) == (Finding(word, reason, sure=False),)


def test_a_name_holds_no_particle():
    assert sure(find_particles("海の男、好物")) == ["の"]
    assert find_particles("海の男、好物", ignoring=["海の男"]) == ()


@pytest.mark.parametrize(
    "text",
    cases(
        particles="中国の白黒の熊|球を足で蹴る|冬、雪、板|くびがながいどうぶつ",
        endings="海で泳いでいる人|甘くない黒い飲み物|犬みたいな大きい動物|勉強するときの机|誕生日に食べる菓子です",
        compounds="男の子が好きなおもちゃ|髪の毛を洗う液体|二十四時間開いている店|お父さんの朝ご飯",
        fillers="えっと、丸くて赤い野菜|丸い赤い野菜www|夏休みの長い宿題(^o^)",
    ),
)
def test_chris_allows_three_words(text):
    assert find_extra_words(text) == ()


@pytest.mark.parametrize(
    "marked",
    cases(four="赤い、丸い、甘い、[果物]|子供が公園で遊ぶ[道具]|あかくてまるくてあまい[くだもの]"),
)
def test_chris_names_the_fourth_word(marked):
    text, [word] = unmarked(marked)
    assert find_extra_words(text) == (Finding(word, Reason.TOO_MANY_WORDS, sure=True),)


def test_chris_leaves_a_long_compound_to_the_table():
    assert [finding.sure for finding in find_extra_words("草原の大型捕食動物")] == [False]


def test_chris_does_not_count_names():
    assert find_extra_words("あおい、赤い、丸い、果物", ignoring=["あおい"]) == ()


@pytest.mark.parametrize(
    "marked",
    cases(
        nouns="[赤]|[白黒]の熊|[茶色]の菓子|[黄色]と[黒]|[ピンク]の鳥|[みどりいろ]|[ﾌﾞﾙｰ]の海",
        adjectives="[きいろい]果物|[赤く]て丸い|[茶色い]菓子|[あかーい]実|[青白い]",
        stressed="[真っ青]な海|[まっしろ]のこな|[薄紫]の花",
        shades="[クリーム色]|[きつね色]に焼く|[虹色]",
    ),
)
def test_emily_names_each_colour(marked):
    text, colours = unmarked(marked)
    assert sure(find_colours(text)) == colours


@pytest.mark.parametrize(
    "text",
    cases(
        kanji="赤ちゃん|面白い|黒板|色々|景色がいい|白菜|青春|告白する|紅茶",
        hiragana="あかちゃん|おもしろい|うしろにある|ふくろにいれる|あかるいへや|早くしろ|おしろにある",
        no_colour_named="七色に光る|色が変わる|きれいな色|シロップ",
    ),
)
def test_emily_allows_words_that_only_hold_a_colour(text):
    assert find_colours(text) == ()


@pytest.mark.parametrize("word", ["オレンジ", "赤信号"])
def test_emily_leaves_a_thing_of_some_colour_to_the_table(word):
    assert find_colours(word) == (Finding(word, Reason.COLOUR, sure=False),)


def test_a_name_is_no_colour():
    assert sure(find_colours("みどりの好物")) == ["みどり"]
    assert find_colours("みどりの好物", ignoring=["ミドリ"]) == ()

import pytest

from core.bob_jiten.topics import built_in_topics
from core.japanese.findings import Finding, Reason
from core.japanese.kana import to_hiragana
from core.japanese.loanwords import find_loanwords
from tests.core.japanese.tables import cases


def fouls(text, ignoring=()):
    return [finding.word for finding in find_loanwords(text, ignoring) if finding.sure]


# The offending word is in brackets.
FOULS = cases(
    box="[ゲーム]|[チョコレート]|[テレビ]|[サラリーマン]|[ペットボトル]|[珈琲]|[煙草]|[アルコール]|麦の[ドリンク]",
    ours="[げーむ]|[TV]|[消しゴム]|[サボる]|[アメリカ]",
    short="[スマホ]で撮る|[バー]で飲む|[パン]と牛乳|[カー]って英語|[プチ]贅沢|[ナン]の仲間|[ホット]で飲む",
    compound="[エビフライ]の尾|[タマゴサンド]|[朝ドラ]の仲間|[合コン]でやる|[筋トレ]の道具|[バス停]で待つ|[Tシャツ]の上",
    new="[タイパ]がいい|[マリトッツォ]みたい|[ヤンニョムチキン]の国|[ワーケーション]|[ガラケー]の次",
    slang="[エモい]写真|[タピる]とき|[ググれ]ば出る|[バズって]る|[ミスった]|[さぼる]とき|[ぐぐる]と出る|[エモすぎ]る",
    names="[ピカソ]の絵|[ナイキ]の靴|[タイ]の酸っぱい汁物|[トム]が追う|[ブエノスアイレス]の踊り|[あめりか]の球技",
    ateji="窓[硝子]を拭く|[型録]を見る|[亜米利加]の街|[檸檬]の仲間|[頁]をめくる",
    latin="[beer]の仲間|[ＴＶ]で見る|[Wi-Fi]を飛ばす|[DVD]を借りる|5[kg]くらい|100[m]を走る",
    typing="[ｹﾞｰﾑ]をする|丸い[ﾎﾞｰﾙ]を打つ|[ゲ〜ム]の一種|[ボーーール]|[ハ゜ン]に塗る|[ゲー\u200bム]",
    hiragana="[すまほ]で見る|[かめら]で撮る|朝に食べる[ぱん]の一種|[ばす]が止まる|[どあ]をたたく|[といれ]にある紙",
    all_hiragana="[ぺんぎん]がいるところ|おとなののむ[びーる]|[ほてる]のへや|[たおる]でふく|[しんでれら]のくつ",
    with_a_rare_twin="[あいす]のかたいやつ|つめたい[あいす]のなかま|[ぐみ]|[ぐみ]よりやわらかい",
    half_converted="[てれビ]|[テれび]でみる|[ゲーむ]する|[かめラ]でとる|[すまホ]|[アめりか]の街",
    clipped="[革ジャン]着て乗る|[海パン]で泳ぐ|[着メロ]が鳴る",
    clipped_and_set_apart="[カツ丼]の上|[串カツ]の仲間",
    slang_with_suru="家で[チル]してる|[チル]する場所|[チル]しよう|手帳を[デコ]する",
    no_place_for_a_verb="[くらす]のおともだち|となりの[くらす]のせんせい|[あいす]とおなじくらいつめたい",
    no_place_for_an_adverb="[ほっと]のほうがすき|[ほっと]をたのむ|[ぴん]でとめる",
    compared_by_size="ほいくえんの[ばす]よりおおきい|えんそくの[ばす]よりせまい",
    split_by_the_analyser="[どれみ]のうた|[どれみ]をならう|[ぱぱ]のかいしゃ",
    shaped_like_a_noise="[サワー]といえばこれ|[ハニー]と同じ甘さ|[パイン]と桃|[オーライオーライ]って誘導する",
    particle_dropped="[ちょこ]たべたい|いっしょに[ごーる]しよう|あした[れっすん]いってる|おりるとき[どあ]おしたい",
    sound_without_its_particle="おりるとき[ぼたん]おしたい|[こーん]たべた",
    before_a_copula="[ぐみ]じゃないよ|まるいよ [ぐみ]じゃないよ",
    nothing_to_lean_on="おふろのあと[まま]がふく|[まま]のかばん|きょうは[まま]とねる",
    one_letter="[W杯]で寝不足|[X線]で撮る|[Z世代]が使う",
    clipped_ending="大学の[飲みサー]といえば|[魔女コス]で歩く",
    vegetable="[オクラ]の仲間",
    half_hiragana="消し[ごむ]のなかま|食[ぱん]にぬる|駅前の[びる]にある|冷たい[あいす]の仲間|[たばこ]に火をつける",
)

CLEAN = cases(
    box="メガネ|イス|スイカ|大人の麦の飲み物",
    ours="中国|キラキラ|www",
    katakana="ネコの仲間|ゴミを入れる|ケータイの新しいやつ|メスだけが刺す|ヒコーキに乗る|ユーメイな人|ノミモノです",
    slang="ヤバいくらい速い|ビビるくらい|ハブられる|パクるやつ|イラつく音|ドン引きされる|ピリ辛の汁",
    names="トウキョウの塔|タナカさんの犬|トヨタの車|ドラえもんの道具|ショーヘイの競技|米国の街|仏の顔",
    sounds="パンパンにふくらむ|パサパサする|ドーンと鳴る|ピンと張る|ガオーと吠える|ジャーって流す|パシャッと撮る|プルルルと鳴る",
    sounds_in_hiragana="ぱんぱんに入れる|ぱんとたたく|しーんとしてる|ばーっと広がる|すぽっと抜ける|くるーっと回る",
    faces="むずいｗｗ|あれだよ(^^)|むずい(T_T)|ごめんm(_ _)m|違うorz|わーいヽ(´▽｀)ノ|三ヶ月",
    by_chance="あるとべんり|たいやきみたい|てがすべると|いっぱい止まってる|くらすための部屋|顔がほてるくらい|ちゃぶだい",
    script_changes="コの字の形|ドからはじまる|カメらしい|ダメーじゃん|アりがとう|がんバる|壁ドン|胸キュン",
    rare_twin="へりにある|顔がほてる|顔がほてるのを冷やす|ひまわりぐみ|手紙をおくらない",
    verb_in_its_place="くらすのがたいへん|くらすのたいへん|もりでくらすのがすき|なかよくくらすとおなじ|ひとのくらすところ",
    adverb_in_its_place="のむとほっとする|ほっとできるばしょ|ほっといて|ぴんとのばす|ぱぱっとつくる",
    compared_as_deeds="かみのばすよりらく|しんちょうのばすよりむずかしい|しんちょうのびるよりうれしい",
    verb_stem="どれみてもおなじ|どれみよう|どれみにいく|どれみればいい|どれみがく",
    strings_of_sounds="ウィーンガシャンって動く|ズドーンガシャン|ドーンといえば花火|ジュワーと広がる|ヨイショヨイショ",
    dialect_negative="わからんくなる|たりんくなる|たたんくなった",
    native_without_a_particle="いえのへりあるく|つなもってる|ばいとおもう|かったーうれしい|こーんこーんなく",
    leaning_on_a_word="そのままがいい|ぬれたままがいや|くつのままはいる|あるがままがいい|わがままがおおい|おままごとする",
    hinted_twin="ぼたんのはながさく|ぼたんなべたべた|2人ぐみだよ",
    no_clipping="今日サーの話|沖縄だサー|毎週ドラが鳴る|むずいW笑",
    letter_as_a_label="A型の人|V字回復|B組の人",
    native_with_suru="ケガしてる|マネする|ハモしかない",
    drawn_out="うまーく切れる|だからー、まるいの|もう疲れたわー|ちがうってばー|おーきい動物|せんせーがもってる|おつかれー",
    always_allowed="ボブの友達|トニーが来た|カタカナは使えない|クリスとエミリー|ボブジテン|@Taro 丸いやつ",
)

DOUBTFUL = [
    ("天ぷら", "天ぷら", Reason.NATURALISED),
    ("かるたみたいな遊び", "かるた", Reason.NATURALISED),
    ("旦那が好き", "旦那", Reason.NATURALISED),
    ("かつ丼の上", "かつ丼", Reason.NATURALISED),
    ("ポン酢の色", "ポン酢", Reason.NATURALISED),
    ("カボチャの色", "カボチャ", Reason.NATURALISED),
    ("ラーメンの仲間", "ラーメン", Reason.NATURALISED),
    ("タイみたいに赤い魚", "タイ", Reason.NAME),
    ("ピカチュウの色", "ピカチュウ", Reason.UNKNOWN),
    ("U字の管", "U", Reason.LATIN),
    ("甘いやつ🍫", "🍫", Reason.PICTURE),
]


@pytest.mark.parametrize("marked", FOULS)
def test_a_loanword_is_a_foul_and_is_named_as_typed(marked):
    before, _, rest = marked.partition("[")
    word, _, after = rest.partition("]")
    assert fouls(before + word + after) == [word]


@pytest.mark.parametrize("text", CLEAN)
def test_native_words_sounds_and_faces_are_no_foul(text):
    assert fouls(text) == []


@pytest.mark.parametrize(("text", "word", "reason"), DOUBTFUL)
def test_what_fair_people_dispute_is_doubtful(text, word, reason):
    assert find_loanwords(text) == (Finding(word, reason, sure=False),)


@pytest.mark.parametrize(
    ("text", "reason", "source"),
    [
        ("ゲーム", Reason.LOANWORD, ""),
        ("珈琲", Reason.ATEJI, "コーヒー"),
        ("げーむ", Reason.HIRAGANA, "ゲーム"),
        ("TV", Reason.LATIN, ""),
        ("消しゴム", Reason.MIXED, "ゴム"),
        ("タピる", Reason.MIXED, "タピオカ"),
        ("アメリカ", Reason.NAME, ""),
    ],
)
def test_a_finding_says_why(text, reason, source):
    assert find_loanwords(text) == (Finding(text, reason, sure=True, source=source),)


def test_each_word_is_named_once_and_in_order():
    assert fouls("てれびでゲーム、ゲームと珈琲") == ["てれび", "ゲーム", "珈琲"]


@pytest.mark.parametrize(
    ("text", "ignoring", "left"),
    [
        ("さっきのパンに似てる", ["パン"], []),
        ("さっきのぱんに似てる", ["パン"], []),
        ("パンダの色", ["パン"], ["パンダ"]),
        ("Mary Janeが好きなケーキ", ["Mary Jane"], ["ケーキ"]),
        ("ボブスレーみたい", [], ["ボブスレー"]),
        ("ゲーム", ["", " "], ["ゲーム"]),
    ],
)
def test_only_whole_ignored_words_are_excused(text, ignoring, left):
    assert fouls(text, ignoring) == left


def test_nearly_every_topic_is_caught_in_hiragana():
    topics = [to_hiragana(topic.word) for topic in built_in_topics()]
    missed = [word for word in topics if not fouls(f"大きな{word}を使う")]
    assert len(missed) < 0.03 * len(topics), missed

import pytest

from core.bob_jiten.topics import built_in_topics
from core.japanese.guesses import Guess, Verdict, judge_guess, mentions_word, repeats_word, spelling_key
from core.japanese.kana import to_hiragana
from tests.core.japanese.tables import cases


def verdict(case):
    """A case is `topic:message`, or a message about ビール."""
    topic, _, text = case.rpartition(":")
    return judge_guess(text, [topic or "ビール"]).verdict


RIGHT = cases(
    rules="ビール|もしかしてビール|それってビール？|ビールかな|ビールw|ビール🍺|答えはビール",
    typing="びーる|ﾋﾞｰﾙ|ビ〜ル|びいる|びーーーる！|ビールぅ〜|ビ ー ル|「ビール」|ビールデス|麦酒|BEER",
    repeated="ビールビールビール！|びーるびーる|ビール！ビール！",
    dialect="ビールやんけ|ビールちゃうん|ビールばい|ビールじゃろうが|ビールだがね|ビールでねえの？|ほなビールか|ビールずら",
    slang="ビールしか勝たん|ワンチャンビール|ビール一択っしょ|ビール説あるな|ビールで草|ビールンゴ|ビールきた",
    hedged="ビールな気がしてきた|自信ないけどビール|ビールだと思うんだけどどう？|ビールが怪しい|ビールと答えます|結論ビール",
    asked_in_the_negative="ビールじゃない？|ビールじゃね|ビールではないでしょうか|ビールやなかろうか|ビール以外ありえない",
    among_talk="簡単すぎ、ビールやろ|はい先生ビール|ビールかな？違うか|ナイスヒント！ビール|泡があるならびーるかな",
    first_counts="ビールかワイン|ビール？ワイン？|ワインじゃなくてビール|アルコール系？ビール|ハムスター:ハムスターかリス",
    not_a_longer_word="パン:パンだ！|パン:ぱんだよ|パン:ぱんだと思う|パンダ:ぱんだ|プリン:プリンと見た|カメラ:はいカメラ|マント:マントー！",
    not_a_compound="ビル:びるだ|わかった・びーる|びーるふぁいなるあんさー|びーる・わいん",
    spellings="バイオリン:ヴァイオリン|コンピューター:コンピュータ|イヤホン:イヤフォン|ボウリング:ぼーりんぐ|プラネタリウム:プラネタリューム",
    other_forms="スマートフォン:スマホ|チョコ:チョコレート|テレビ:TV|コーヒー:珈琲|消しゴム:けしごむ|アイスクリーム:アイス・クリーム",
    any_topic="ぷよぷよゼリー:ぷよぷよぜりーかな|タイム:タイム！|C++:c++",
)

WRONG = cases(
    another="ワイン|わいんかな|もしかしてこーら？|ワインじゃね？|wine|珈琲|ラーメン|ワインだ！これは自信ある|ビーリ",
    declared="答えは日本酒|こたえはおちゃ|正解は麦茶かな",
    longer="パン:パンダ|パン:ぱんだ|パン:ぱんだかな|バス:ばすけ|ペン:ぺんぎん|スキー:ウイスキー|プリン:すぷりんぐ|ドラマ:ドラマー",
    alike="ビル|ビル:ビール|バレー:バレエ|リコーダー:レコーダー|ホーム:フォーム",
    compound="生ビール|なまびーる|ビール瓶|パン:あんパン|プリン:抹茶プリン|ミルク:ミルクティー|クリスマス:クリスマス・ツリー",
    longer_in_hiragana="ガム:がむて|パトロール:ぱとろーるかー|ビル:でびる|ボール:ぼーると",
    run_together="チョコ:ちょこばなな|チョコ:チョコばななかな|スイート:すうぃーとぽてと|メロン:めろんぜりー|ハンバーグ:はんばーぐだんす|ドレス:どれすしんでれら|ドレッシング:まいくどれっしんぐ",
    plain_noun_exclaimed="ワインやな|ワインやわ|ワインだなー|トロフィーやな|タンクトップ",
    first_counts="ワインかビール|ワイン？ビール？|ワイン、ビール、コーラ|ワイン！いやビール|ビールじゃなくてワイン",
)

CHAT = cases(
    rules="うーん|答えわかった！|大きいですか？|日本酒|ナイス|ヒント！|タイム",
    denied="ビールではないよね|ビールじゃないと思う|ビールなわけないか|ビールは絶対違う|ビールちゃうわ|ワインではなさそう",
    about_a_loanword="ちょっとトイレ行ってくる|スポーツ関係ある？|ワインより強い？|ビール飲みたい|今バス|ごめん、トイレ！|ピンク色？",
    looking_back="ワインかと思った|ワインじゃないのか|さっきのワインは惜しかった|答えはワインだったのに",
    about_the_game="ナイスヒント|ないすー|ドンマイ|OK|ヒントプリーズ|ラストチャンス|ルール違反では|ミスった|エスパーかよ",
    comments="ゴージャスだね|ゲームやろう|ゲームやってる|ボタンある？|リビングでやってるよ|スケールでかいな",
    exclaimed="リッチやなー|ノスタルジーやわ|レア？|ナルシシズムだねー|リアリティだなあ|ヘルシーだね",
    calls="ママーヒントー|パパー|ドクターストップです|ビッグチャンス|スペシャルヒントー",
    native_katakana="マジ？|ムズッ|ワカラン|メガネ？|ドキドキ",
    no_noun="答えは何？|答えはわからん|答えは秘密|そーだね|ありえる|w|🤔|",
    by_chance="カレー:おつかれー|パン:おなかぱんぱん|スキー:このゲームだいすきー|ナン:なんだろう|カラー:わからーん|パイ:いっぱいある？",
)


@pytest.mark.parametrize("case", RIGHT)
def test_a_right_answer_however_it_is_put(case):
    assert verdict(case) is Verdict.CORRECT


@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_answer(case):
    assert verdict(case) is Verdict.WRONG


@pytest.mark.parametrize("case", CHAT)
def test_talk_costs_nothing(case):
    assert verdict(case) is Verdict.CHAT


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("もしかしてﾋﾞｰﾙかな？", Guess(Verdict.CORRECT, "ﾋﾞｰﾙ")),
        ("あ、わいんやろ", Guess(Verdict.WRONG, "わいん")),
        ("答えはたぶん日本酒です", Guess(Verdict.WRONG, "日本酒")),
        ("うーん", Guess(Verdict.CHAT, "")),
    ],
)
def test_the_answer_comes_unwrapped(text, guess):
    assert judge_guess(text, ["ビール"]) == guess


@pytest.mark.parametrize(
    "case",
    cases(
        name="パン:ぴーたー・ぱん|ロック:しゃーろっく・ほーむず|ロック:しゃーろっく", noun="チェス:ちぇすと"
    ),
)
def test_a_longer_word_too_rare_to_charge_for_still_never_wins(case):
    assert verdict(case) is not Verdict.CORRECT


@pytest.mark.parametrize("text", ["ちょこばなな", "ちょこばなな！"])
def test_a_compound_of_the_topic_is_named_whole(text):
    assert judge_guess(text, ["チョコ"]) == Guess(Verdict.WRONG, "ちょこばなな")


def test_listed_spellings_count():
    assert judge_guess("デニムかな", ["ジーンズ"]).verdict is Verdict.WRONG
    assert judge_guess("デニムかな", ["ジーンズ", "デニム"]).verdict is Verdict.CORRECT


def test_with_no_topic_every_answer_is_wrong():
    assert judge_guess("ビールかな", []) == Guess(Verdict.WRONG, "ビール")


@pytest.mark.parametrize("text", ["ワインかー", "わいん", "答えはワインね"])
def test_the_previous_topic_is_talk(text):
    assert judge_guess(text, ["ビール"], ignoring=["ワイン"]).verdict is Verdict.CHAT


def test_the_topic_wins_even_if_it_is_a_players_name():
    assert judge_guess("ミント", ["ミント"], ignoring=["みんと"]).verdict is Verdict.CORRECT


def test_every_topic_is_recognised_wrapped_and_in_hiragana():
    missed = [
        text
        for topic in built_in_topics()
        for text in (f"あ、{topic.word}やんけ", f"もしかして{to_hiragana(topic.word)}かな？")
        if judge_guess(text, topic.spellings).verdict is not Verdict.CORRECT
    ]
    assert missed == []


def test_no_topic_answers_for_one_that_it_contains():
    topics = built_in_topics()
    accepted = [
        (topic.word, text)
        for topic in topics
        for other in topics
        if other is not topic and topic.word.rstrip("ー") in other.word
        for text in (other.word, to_hiragana(other.word))
        if judge_guess(text, topic.spellings).verdict is Verdict.CORRECT
    ]
    assert accepted == []


@pytest.mark.parametrize(
    "case",
    cases(
        alone="ゲーム:ゲーム|ゲーム:げーむ！|ゲーム:あ、ゲームかな|珈琲:珈琲|赤:赤！|の:の",
        accusing="ゲーム:ゲームって言った！|ゲーム:ゲームはアウト|ゲーム:お前今ゲームゆうたやん|TV:tvはだめでしょ|珈琲:コーヒーって言った",
        particle="の:「の」って言った|の:いまのが入ってた",
    ),
)
def test_a_guesser_points_at_a_word(case):
    word, text = case.split(":")
    assert repeats_word(text, word)


@pytest.mark.parametrize(
    "case",
    cases(
        talk="ゲーム:ゲーム楽しいね|ゲーム:ゲームいいな|ゲーム:ゲーム使う？|ゲーム:ゲームじゃないよね|:なに",
        longer="ゲーム:ゲームセンター|赤:赤ちゃん？",
        particle="の:そうなの？|の:のり|ね:むずいね|は:はい|は:はいった|で:でも",
    ),
)
def test_merely_using_a_word_is_no_call(case):
    word, text = case.split(":")
    assert not repeats_word(text, word)


@pytest.mark.parametrize(
    ("clue", "topic", "slip"),
    [
        ("朝のぱん", "パン", "ぱん"),
        ("ﾊﾟﾝだよ", "パン", "ﾊﾟﾝ"),
        ("食パンのこと", "パン", "パン"),
        ("苦い珈琲", "コーヒー", "珈琲"),
        ("ぱんぱんにふくらむ", "パン", None),
        ("パンダの色", "パン", None),
        ("のびるやつ", "ビル", None),
        ("ビールの仲間", "ビル", None),
        ("おつかれー", "カレー", None),
        ("ちょこちょこ動く", "チョコレート", None),
    ],
)
def test_a_clue_lets_the_topic_slip_only_as_a_word(clue, topic, slip):
    assert mentions_word(clue, [topic]) == slip


@pytest.mark.parametrize(
    "pair",
    cases(
        same="ヴァイオリン/バイオリン|コンピュータ/コンピューター|ボウリング/ぼーりんぐ|ｽﾊﾟｹﾞｯﾃｨ/スパゲティー|イヤフォン/イヤホン"
    ),
)
def test_spellings_of_one_word_share_a_key(pair):
    assert len(set(map(spelling_key, pair.split("/")))) == 1


@pytest.mark.parametrize(
    "pair", cases(apart="ビル/ビール|ドラマ/ドラマー|バレエ/バレー|ホーム/フォーム|パン/バン")
)
def test_different_words_have_different_keys(pair):
    assert len(set(map(spelling_key, pair.split("/")))) == 2

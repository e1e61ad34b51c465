import pytest

from core.japanese.reactions import is_reaction
from tests.core.japanese.tables import cases


@pytest.mark.parametrize(
    "text",
    cases(
        rules="ラッキー|OK|違うよ|惜しいね|LINE来てないよ",
        verdicts="ちがうちがう|あーそれめっちゃ惜しい！|全然違うw|いい線いってる|それじゃない|ナイス〜|ﾄﾞﾝﾏｲ",
        stalling="ちょっと待って|むずい|うーん|なんて言えばいいんだ|オッケー、いくよ|ヒント出すね|トニーかよ",
        bot="お題見えない|お題が届いてません|通知来ないんだけど|ボタン押せない|LINE見てくるね",
        with_a_feeling="惜しい😂|ナイス💪|ごめん🙏|むずい🫠|正解🎉",
        in_katakana="イイね|オーケイ|サンキュ|ラッキーーー|ムズイ",
        wordless="www|😂|👍|！？",
    ),
)
def test_a_reaction_is_no_clue(text):
    assert is_reaction(text)


@pytest.mark.parametrize(
    "text",
    cases(
        plain="大人の麦の飲み物|丸い|ゲーム|🍺|2",
        after_a_reaction="惜しい、もっと大きい|違う、ゲームで使う|OK、次は丸いやつ",
        spelt_like_fillers="かわいい|あまいよ|はやい|いも|いえ|えんそく|わんわん",
        loanwords_spelt_like_reactions="ウエハース|コーチ|ノックアウト|ハイエナ|ウエイター|そむりえ|エステだよ|惜しい、ソムリエです",
        with_a_picture="これ🍺|惜しい🐼|😂🍺",
        like_bot_talk="LINEで送る絵|ボタンを押すと動く|通知が来たら鳴る機械",
    ),
)
def test_anything_that_describes_is_a_clue(text):
    assert not is_reaction(text)

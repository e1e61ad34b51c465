import re
from pathlib import Path

import pytest

from core.bob_jiten.topics import built_in_topics
from core.moves import Command
from webhook import views
from webhook.chat import Incoming, Kind, Place
from webhook.commands import parse, read


@pytest.mark.parametrize(
    ("command", "texts"),
    [
        (
            Command.JOIN,
            "参加|参加します|やる|入れて|ノ|ﾉ|さんか！|/参加|／参加|参加🙋‍♀️|参加(love)|やるー| 参加 \n",
        ),
        (Command.START, "開始|スタート|はじめ|すたーと|ｽﾀｰﾄ!!"),
        (Command.REMATCH, "もう一回|もう1回|もう１回|もっかい"),
        (Command.END, "終了|終わり|やめる|終了。"),
        (Command.APPROVE, "認める|あり|OK|ok|ＯＫ👍|セーフ"),
        (Command.OBJECT, "異議|異議あり|それなし|意義|異議あり！w"),
        (Command.CATCH, "リーチ忘れ|リーチ言ってない|リーチは？|りーち 忘れ"),
        (Command.FOUL, "カタカナ|アウト|カタカナじゃん|助詞|女子|かたかな"),
        (Command.PASS, "パス|ギブ|降参"),
        (Command.REACH, "リーチ|リ〜チ|りーち！"),
        (
            Command.OPEN,
            "ワードバスケット|ワーバス|ボブジテン|ﾎﾞﾌﾞｼﾞﾃﾝ|ワード・バスケット|/ロボ対戦|/ロボ対戦　強い",
        ),
        (None, "参加しない|昨日ボブジテンやったよ|リセットしようかな|リセットね"),
        (None, "(ww)" * 24 + "あ"),
        (None, "あり？|OK?|やる？|ノー|の？"),
        (None, "ルール知らない|判定 微妙|設定が違う||/|！"),
    ],
)
def test_a_command_is_a_whole_message_however_it_is_typed(command, texts):
    intents = {text: parse(text) for text in texts.split("|")}
    assert {text: intent and intent.command for text, intent in intents.items()} == dict.fromkeys(
        intents, command
    )


@pytest.mark.parametrize(
    ("text", "argument"),
    [
        ("リセット さ", "さ"),
        ("リセットサ行！", "さ行"),
        ("リセット ね", "ね"),
        ("/判定　珈琲", "珈琲"),
        ("/判定「ｹﾞｰﾑ」", "ゲーム"),
        ("/はんてい：TV", "TV"),
        ("/ルール ワーバス", "word_basket"),
    ],
)
def test_arguments(text, argument):
    assert parse(text).argument == argument


def test_no_topic_can_be_read_in_the_bots_own_wording():
    """Or the group would be shown it before it was guessed."""
    sources = [path.read_text("utf-8") for path in Path(views.__file__).parent.glob("*.py")]
    wording = " ".join(re.findall("[ァ-ヶー]{2,}", "".join(sources)))
    assert [topic.word for topic in built_in_topics() if topic.word in wording] == []


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("じょうきょう", ("じょうきょう", Command.STATUS, "", False, False, False)),
        ("／判定 りんご", ("/判定 りんご", Command.JUDGE, "りんご", False, False, True)),
        ("リーチは？", ("リーチは？", Command.CATCH, "", True, True, False)),
        ("/りんご", ("/りんご", None, "", False, False, True)),
        ("りんご？", ("りんご？", None, "", False, False, False)),
    ],
)
def test_a_message_is_read_with_the_command_that_it_names(text, read_as):
    said = read(Incoming(Kind.MESSAGE, "", 0, Place("group", "", ""), text=text))
    assert (said.text, said.command, said.argument) == read_as[:3]
    assert (said.is_alias, said.is_question, said.is_explicit) == read_as[3:]

import ast
import re
from pathlib import Path

import pytest

from core.games import load_games
from core.games.bob.commands import BobCommand
from core.games.word_basket.commands import BasketCommand
from core.hearing.lexicon import command_named
from core.moves import Command
from core.topics.built_in import built_in_topics

GAMES = load_games()
ROOT = Path(__file__).parents[2]
SPEAKING = ("core/cards", "core/chat", "core/games", "core/replies", "core/table", "webhook/bot")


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
        (Command.TAKE_BACK, "今のなし|いまのナシ！|取り消し|待った|やっぱなし"),
        (BasketCommand.CATCH, "リーチ忘れ|リーチ言ってない|リーチは？|りーち 忘れ"),
        (BobCommand.FOUL, "カタカナ|アウト|カタカナじゃん|助詞|女子|かたかな"),
        (Command.PASS, "パス|ギブ|降参"),
        (BasketCommand.REACH, "リーチ|リ〜チ|りーち！"),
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
    intents = {text: command_named(text, GAMES) for text in texts.split("|")}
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
    assert command_named(text, GAMES).argument == argument


def strings_in(path):
    """Without its docstrings and comments, whose examples nobody is shown."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
    return [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]


def test_no_topic_can_be_read_in_the_bots_own_wording():
    """Or the group would be shown it before it was guessed."""
    speaking = [
        *(path for folder in SPEAKING for path in (ROOT / folder).rglob("*.py")),
        ROOT / "webhook/chat.py",
    ]
    wording = " ".join(
        re.findall("[ァ-ヶー]{2,}", " ".join(text for path in speaking for text in strings_in(path)))
    )
    assert [topic.word for topic in built_in_topics() if topic.word in wording] == []

"""Text to intent. A command is a whole message, in any kana, width or case."""

import re
from dataclasses import dataclass
from functools import cache

from core.japanese.kana import fold, normalize
from core.moves import Command, Said
from core.word_basket.attempts import parse_card
from webhook.chat import Incoming
from webhook.views.catalog import hosted_games

MAX_COMMAND_LENGTH = 100

# Each command's own name and its reading, then its aliases, which are plain words wherever
# the command does not apply. One that has only aliases needs its / in a group.
_WORDS = {
    Command.MENU: ("ことばこ", "メニュー"),
    Command.HELP: ("ヘルプ help", "使い方 つかいかた"),
    Command.RULES: ("ルール", "遊び方 あそびかた"),
    Command.JUDGE: ("", "判定 はんてい"),
    Command.LIST_WORDS: ("", "単語帳 たんごちょう"),
    Command.FORGET_WORD: ("", "忘れる わすれる 忘れて わすれて"),
    Command.SETTINGS: ("", "設定 せってい"),
    Command.ADD_TOPICS: ("", "お題追加 おだいついか"),
    Command.REMOVE_TOPICS: ("", "お題削除 おだいさくじょ"),
    Command.ERASE: ("", "データ削除 でーたさくじょ"),
    Command.JOIN: (
        "参加 さんか",
        "参加します さんかします 参加する さんかする 参加したい やる やります やりたい 入れて いれて ノ",
    ),
    Command.BEST_FRIEND: ("親友 しんゆう", ""),
    Command.START: ("開始 かいし", "スタート はじめ 始め"),
    Command.LEAVE: ("抜ける ぬける", "抜けます ぬけます"),
    Command.STATUS: ("状況 じょうきょう", ""),
    Command.REMATCH: ("もう一回 もういっかい", "もう1回 もっかい"),
    Command.END: ("終了 しゅうりょう", "終わり おわり やめる"),
    Command.APPROVE: ("認める みとめる", "認めます みとめます あり OK オーケー オッケー セーフ"),
    Command.RESET: ("リセット", ""),
    Command.REACH: ("リーチ", ""),
    Command.CATCH: ("リーチ忘れ りーちわすれ", "リーチ言ってない りーちいってない リーチは リーチ忘れてる"),
    Command.OBJECT: ("異議 いぎ", "異議あり いぎあり それなし 意義 意義あり"),
    Command.HINT: ("ヒント", ""),
    Command.TOPIC: ("お題 おだい お題は", ""),
    Command.FOUL: ("カタカナ", "アウト カタカナじゃん 助詞 女子 じょし"),
    Command.AWARD: ("正解 せいかい", "正解です せいかいです 大正解"),
    Command.PASS: ("パス", "ギブ ギブアップ 降参 こうさん"),
    Command.SKIP: ("スキップ", ""),
}
_TAKE_AN_ARGUMENT = {
    Command.RESET,
    Command.RULES,
    Command.JUDGE,
    Command.FORGET_WORD,
    Command.SETTINGS,
    Command.ADD_TOPICS,
    Command.REMOVE_TOPICS,
    Command.ERASE,
}
_AGREEING = {Command.APPROVE, Command.JOIN, Command.START}
_FINAL_PARTICLES = set("ねよやだでなかはもがのに")
_EMOJI_NAME = re.compile(r"\([a-z]{2,30}\)")
# Punctuation, emoji, laughter or a drawn-out ending. No character can match in two ways.
_TRAILING = re.compile(r"(?:[^\w+]|[_wー笑っ])++$")
_SLASH_COMMAND = re.compile(r"/\s*[^\W\d_]")


@dataclass(frozen=True, slots=True)
class Intent:
    command: Command
    argument: str = ""
    is_alias: bool = False


def parse(text: str, *, is_addressed: bool = False) -> Intent | None:
    """`is_addressed`: the message is for the bot, with or without a /."""
    text = normalize(text).strip()
    body = text.removeprefix("/").strip()
    if intent := _intents().get(_key(body)):
        return None if intent.is_alias and body == text and _only_looks_like(intent, body) else intent
    named = _with_argument().match(fold(body[:MAX_COMMAND_LENGTH]))
    if named is None:
        return None
    command, rest = _intents()[named[0]].command, body[named.end() :]
    argument = rest.strip(" :、,「」\n\t")
    is_addressed = is_addressed or body != text
    if command is Command.RESET:
        # リセットね is small talk about a reset; リセット ね names a card.
        card = _key(argument)
        names_card = parse_card(card) and (argument != rest or card not in _FINAL_PARTICLES)
        return Intent(command, card) if names_card or body != text else None
    if command is Command.RULES:
        game = _intents().get(_key(argument))
        is_game = game is not None and game.command is Command.OPEN
        return Intent(command, game.argument) if game and is_game and is_addressed else None
    return Intent(command, argument) if is_addressed else None


def read(event: Incoming) -> Said:
    text = event.text
    start = normalize(text[:8]).lstrip()
    has_slash = _SLASH_COMMAND.match(start) is not None
    intent = parse(text, is_addressed=event.mentions_bot or event.place.is_private)
    return Said(
        player=event.sender,
        typed_at=event.timestamp,
        text="/" + text.lstrip()[1:] if has_slash else text,
        message_id=event.message_id,
        quoted_id=event.quoted_id,
        has_picture=event.has_picture,
        command=intent.command if intent else None,
        argument=intent.argument if intent else "",
        is_alias=intent is not None and intent.is_alias,
        is_question=intent is not None and _is_question(text),
        is_explicit=has_slash or event.mentions_bot,
    )


def _is_question(text: str) -> bool:
    return any(mark in text for mark in "?？❓❔⁉")


def _only_looks_like(alias: Intent, text: str) -> bool:
    """あり？ and やる？ ask the others, and ノー is not a raised hand."""
    return (alias.command in _AGREEING and _is_question(text)) or fold(text).startswith("のー")


def _key(text: str) -> str:
    if len(text) > MAX_COMMAND_LENGTH:
        return ""
    squeezed = re.sub(r"[\s・、,]", "", _EMOJI_NAME.sub("", fold(text)))
    return _TRAILING.sub("", squeezed.replace("〜", "ー").replace("~", "ー"))


@cache
def _intents() -> dict[str, Intent]:
    intents = {
        _key(word): Intent(command, is_alias=is_alias)
        for command, (names, aliases) in _WORDS.items()
        for is_alias, words in ((False, names), (True, aliases))
        for word in words.split()
    }
    for game in hosted_games().values():
        opens = Intent(Command.OPEN, game.rules.key, is_alias=not game.rules.is_boxed)
        intents |= {_key(name): opens for name in game.rules.names}
    return intents


@cache
def _with_argument() -> re.Pattern[str]:
    names = (name for name, intent in _intents().items() if intent.command in _TAKE_AN_ARGUMENT)
    return re.compile("|".join(sorted(names, key=len, reverse=True)))

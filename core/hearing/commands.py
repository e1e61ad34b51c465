"""The commands of a chat and its table. Their words are in commands.toml."""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import Any

from core.capabilities import PlaysOnPages
from core.game import Games, Rules
from core.house import OFF, ON, RELAXED, SWITCHES
from core.moves import Command
from core.phrasing.spelling import spelt
from core.phrasing.wording import Wording, read_wordings
from core.record import START_RECORD, STOP_RECORD
from core.table.obeying import RESUME
from core.table.seating import ADULT, CHILD

# What follows /データ削除.
YES, NO = "はい", "いいえ"

_WISHES = {
    spelt(word): is_to_start
    for is_to_start, words in (
        (True, f"{START_RECORD} 開始 はじめ スタート つける オン on あり"),
        (False, f"{STOP_RECORD} やめて 止める 止めて とめる とめて 停止 削除 消す けす オフ off なし"),
    )
    for word in words.split()
}

_WITH_TEXT = {
    *(Command.RULES, Command.JUDGE, Command.FORGET_WORD, Command.SETTINGS),
    *(Command.ADD_TOPICS, Command.REMOVE_TOPICS, Command.ERASE, Command.RECORD, Command.MORNINGS),
}
# These need no table.
CHAT_COMMANDS = frozenset(
    {
        Command.MENU,
        Command.HELP,
        Command.LIST_WORDS,
        Command.TOPIC,
        Command.HAND,
        Command.TODAY,
        Command.WINS,
        Command.THANKS,
    }
    | _WITH_TEXT
)
# These are heard by name in a chat where nothing is open.
CALLS = (Command.MENU, Command.OPEN, Command.TODAY)


def wish_in(argument: str) -> bool | None:
    """Whether what follows /戦績 or /毎日ボブ asks to start it or to stop it."""
    return None if "?" in argument else _WISHES.get(spelt(argument))


def is_for_a_page(command: StrEnum, argument: str, games: Games) -> bool:
    """A link is good for a seat at its table, and not for the chat's settings, records or other games."""
    if command in (Command.OPEN, Command.START, Command.REMATCH) and argument:
        return isinstance(games[argument], PlaysOnPages)
    return command is Command.RULES or command not in CHAT_COMMANDS


def _any_text(rest: str, is_addressed: bool) -> str | None:
    return rest.strip(" :、,「」\n\t") if is_addressed else None


def _setting(rest: str, is_addressed: bool) -> str | None:
    """設定 ハンデ あり needs no / at a table, but 設定が違う is talk."""
    return _any_text(rest, is_addressed or rest.startswith(" "))


def _record(rest: str, is_addressed: bool) -> str | None:
    """戦績を見せて has no argument."""
    return (
        ""
        if is_addressed and re.match("[をは]?(?:見|み|教え|おしえ)", rest)
        else _setting(rest, is_addressed)
    )


def _wish(rest: str, is_addressed: bool) -> str | None:
    """毎日ボブやめて needs no / where it is awaited, but 毎日ボブやってるよ is talk."""
    return _any_text(rest, is_addressed or wish_in(rest) is not None)


_READERS: dict[StrEnum, Callable[[str, bool], str | None]] = {
    **dict.fromkeys(_WITH_TEXT, _any_text),
    Command.SETTINGS: _setting,
    Command.RECORD: _record,
    Command.MORNINGS: _wish,
    Command.START: _any_text,
    Command.REMATCH: _any_text,
}


def _switching(names: tuple[str, ...], *, is_offered: bool) -> list[Wording]:
    """短めにして and ハンデなしで. A name alone may be talk (順番), unless a lobby's button has it."""
    name = "{" + ",".join(names) + "}{,モード,ルール}"
    on = "{あり,オン,に<する lets please>,で<やる lets>,で<行く lets>,<つける lets please>" + (
        ",,で,<やる lets>}" if is_offered else "}"
    )
    off = "{,は}{なし,オフ,<やめる lets please will>}"
    return [
        Wording(Command.SETTINGS, aliases=" ".join(names) * is_offered, argument=f"{names[0]} {ON}").also(
            fresh=name + on
        ),
        Wording(Command.SETTINGS, aliases=f"{names[0]}{OFF}" * is_offered, argument=f"{names[0]} {OFF}").also(
            fresh=name + off
        ),
    ]


WORDINGS = (
    *(
        replace(wording, read_argument=_READERS.get(command))
        for command, wording in read_wordings(__package__, Command).items()
    ),
    *(each for field, names in SWITCHES.items() for each in _switching(names, is_offered=field == "relaxed")),
    Wording(Command.STATUS, aliases="続き 続きから 続ける 再開", argument=RESUME).also(
        likely="続き{,から,を}<やる lets will> 再開 <続ける lets> 続行"
    ),
    Wording(Command.ERASE, aliases="ぜんぶ消す 全部消す", argument=YES),
    Wording(Command.ERASE, aliases="消さない けさない", argument=NO),
    *(
        Wording(
            Command.JOIN, names=" ".join(f"{word}で参加 {word}ルール" for word in words.split()), argument=age
        ).also(
            clear="{"
            + words.replace(" ", ",")
            + "}{で,として,ルールで,モードで}{参加,<やる will want>,<入る will want>,<入れる please>}"
        )
        for age, words in ((CHILD, "こども 子供 子ども"), (ADULT, "おとな 大人"))
    ),
)


def naming(rules: Rules[Any]) -> Wording:
    names = " ".join(name.replace(" ", "") for name in rules.names if name not in rules.everyday_names)
    everyday = [name.replace(" ", "") for name in rules.everyday_names]
    any_name = "{" + ",".join((*names.split(), *rules.nicknames)) + "}"
    wish = "{,ってやつ,っての}{,を,が,で,も,に}"
    wish += "{<やる lets want will>,<遊ぶ lets>,<行く lets>,<する lets want>,やってみたい,いい,お願い}"
    command = Command.TODAY if rules.is_daily else Command.OPEN
    has_a_pace = rules.max_players > 1 and not isinstance(rules, PlaysOnPages)
    relaxed = (f"{name}{RELAXED} {RELAXED}{name}" for name in names.split() if has_a_pace)
    named = Wording(command, " ".join((names, *relaxed)), " ".join(everyday), argument=rules.key)
    if everyday:
        # ライブ行こう is about a concert.
        named = named.also(
            fresh="{,次,次は,今度は}{" + ",".join(everyday) + "}{,を,で}{<やる lets want>,<遊ぶ lets>}"
        )
    return named.also(
        fresh=f"{{,次,次は,今度は}}{any_name}{wish} {{次,次は,今度は}}{any_name}",
        keywords=" ".join((any_name, *everyday)),
        requests=f"{any_name}{{は,って}}{{,なに,何,まだ}}" if rules.is_daily else "",
    )

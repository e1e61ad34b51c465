"""Every command by its name: a whole message in any kana, width or case, or a name and its argument."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any

from core.game import Games, Rules
from core.hearing.commands import CHAT_COMMANDS, WORDINGS, naming
from core.japanese.kana import normalize
from core.moves import Command
from core.phrasing.grammar import is_among
from core.phrasing.spelling import is_question, spelt
from core.phrasing.wording import Wording

MAX_COMMAND_LENGTH = 100


@dataclass(frozen=True, slots=True)
class Intent:
    command: StrEnum
    argument: str = ""
    is_alias: bool = False


class Lexicon:
    """Where two games share a word, it is that of the game at the table."""

    def __init__(self, games: Iterable[Rules[Any]], playing: Rules[Any] | None) -> None:
        games = tuple(games)
        of_any_game = tuple(wording for rules in games for wording in rules.wordings)
        self.of_the_game = playing.wordings if playing else ()
        self.in_use = (*self.of_the_game, *WORDINGS, *map(_naming, games))
        self._by_command: dict[tuple[type, StrEnum], list[Wording]] = {}
        # Those that say more come first: こどもで参加 is also 参加.
        for wording in sorted(self.in_use, key=lambda each: not each.argument):
            self._by_command.setdefault((type(wording.command), wording.command), []).append(wording)
        self._named = {
            name: (wording, is_alias)
            for wording in reversed((*self.in_use, *of_any_game))
            for is_alias, names in ((True, wording.aliases), (False, wording.names))
            for name in (spelt(word) for word in re.findall(r"[^\s{},]+", names))
        }
        self._is_playing = playing is not None
        self._with_argument = tuple(name for name, (each, _) in self._named.items() if each.read_argument)

    def wordings(self, command: StrEnum) -> list[Wording]:
        return self._by_command.get((type(command), command), [])

    def intent(self, text: str, *, is_addressed: bool, has_slash: bool = False) -> Intent | None:
        key = spelt(text[:MAX_COMMAND_LENGTH])
        if len(text) <= MAX_COMMAND_LENGTH and key in self._named:
            wording, is_alias = self._named[key]
            if self._is_playing and is_alias and wording not in self.in_use and not is_addressed:
                return None
            if is_alias and is_question(text) and not has_slash and _only_asks(key, wording):
                return None
            return Intent(wording.command, wording.argument, is_alias)
        if key.startswith(self._with_argument):
            return self._with_its_argument(normalize(text).strip(), is_addressed)
        return None

    def _with_its_argument(self, text: str, is_addressed: bool) -> Intent | None:
        for end in range(1, 2 * max(map(len, self._with_argument))):
            wording, _ = self._named.get(spelt(text[:end]), (None, False))
            if wording and wording.read_argument:
                argument = wording.read_argument(text[end:], is_addressed)
                if argument and wording.command in (Command.RULES, Command.START, Command.REMATCH):
                    game = self.intent(argument, is_addressed=False)
                    argument = (
                        game.argument if game and game.command in (Command.OPEN, Command.TODAY) else None
                    )
                return None if argument is None else Intent(wording.command, argument)
        return None


def _only_asks(alias: str, wording: Wording) -> bool:
    """やる？ and あり？ do, but 使い方？ wants an answer. 降参？ is still named, so that it is no answer."""
    wants_an_answer = wording.command in (*CHAT_COMMANDS, Command.OPEN) or is_among(alias, wording.requests)
    return not (wants_an_answer or wording.is_costly)


def command_named(text: str, games: Games) -> Intent | None:
    """The command that the whole text names at any table, with or without its /."""
    text = normalize(text).strip()
    has_slash = text.startswith("/")
    intent = lexicon_of(games).intent(text.removeprefix("/"), is_addressed=has_slash, has_slash=has_slash)
    return None if intent and is_everyday_name(intent, games) and not has_slash else intent


def is_everyday_name(intent: Intent, games: Games) -> bool:
    return intent.command is Command.OPEN and intent.is_alias and bool(games[intent.argument].everyday_names)


def lexicon_of(games: Games, kind: str = "") -> Lexicon:
    return _lexicon(tuple(games.values()), games.get(kind))


_lexicon = lru_cache(maxsize=64)(Lexicon)
_naming = lru_cache(maxsize=64)(naming)

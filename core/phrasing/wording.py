"""The ways to say one command, and the notation of the commands.toml files that list them.

Words have spaces between. 今{,の} is 今 and 今の. <始める lets please> is that verb in those moods of
verbs.py. $stuck is any word of a list in words.toml, or in the file's own [words].
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from core.phrasing.verbs import in_moods


@dataclass(frozen=True, eq=False)
class Wording:
    """Each list is a `vocabulary`. From top to bottom, they need more of the moment to count."""

    command: StrEnum
    # Its own word. As a whole message it is this command or nothing, and with a / it always is.
    names: str = ""
    # The same, but where the command is not awaited they are ordinary words: 女子, あり.
    aliases: str = ""
    # These take fillers and endings, and count whatever else the message says: 遅れてごめん、参加します.
    clear: str = ""
    # These count if the rest is only fillers, cheers or `asides`, or leads up to them. Without one of the
    # words above, what they would cost is asked about first.
    likely: str = ""
    # The same, while the question is fresh: いいよー. An alias that is listed here too goes stale.
    fresh: str = ""
    # These count with a question mark as well: 入っていい？
    requests: str = ""
    # One of these anywhere is enough for a command that only tells, if the message is put to the bot.
    # For a verdict whose subject is fresh, it is enough for the bot to ask.
    keywords: str = ""
    # For what has too many forms to list, and at worst tells or asks. While the question is fresh: a word
    # from each of these lists, which have + between, anywhere in the message.
    gist: str = ""
    # If given, the only other words in kanji or katakana that such a message may have.
    gist_allows: str = ""
    # What people say beside it: 面白そう！やる！
    asides: str = ""
    # A verdict on someone else's word (ありでしょ, はると正解), rather than what the speaker will do.
    is_verdict: bool = False
    # It does nothing when asked as a question, hedged, or sent twice.
    is_costly: bool = False
    # It costs nothing, so its word as a clause of its own counts whatever else the message says.
    is_harmless: bool = False
    # It is about its sender, so if it arrives late and they have played on, it is dropped.
    is_personal: bool = False
    # What its name is always said with, such as which game to open.
    argument: str = ""
    # Reads what follows the name, given whether the bot was addressed. None if it is no argument.
    read_argument: Callable[[str, bool], str | None] | None = None

    def also(self, **lists: str) -> "Wording":
        more: dict[str, Any] = {
            name: f"{getattr(self, name)} {written_out(words)}" for name, words in lists.items()
        }
        return replace(self, **more)


def read_wordings(package: str, commands: Iterable[StrEnum]) -> dict[StrEnum, Wording]:
    """From the package's commands.toml, which has a table for each of some of these commands."""
    by_name = {command.value: command for command in commands}
    tables = dict(_toml(package, "commands.toml"))
    own_words = tables.pop("words", {})
    wordings = {}
    for name, table in tables.items():
        fields = {
            key: written_out(value, own_words) if isinstance(value, str) else value
            for key, value in table.items()
        }
        wordings[by_name[name]] = Wording(by_name[name], **fields)  # type: ignore[arg-type]
    return wordings


def shared_wording(command: StrEnum) -> Wording:
    """Of a command that more than one game uses."""
    return read_wordings(__package__, type(command))[command]


def written_out(words: str, own_words: Mapping[str, str] | None = None) -> str:
    """With nothing left but braces."""
    lists = {**_toml(__package__, "words.toml"), **(own_words or {})}
    words = re.sub(r"<(\w+) ([a-z_ ]+)>", lambda verb: in_moods(verb[1], verb[2].split()), words)
    return re.sub(
        r"\$([a-z_]+)",
        lambda name: "{" + ",".join(written_out(lists[name[1]], own_words).split()) + "}",
        words,
    )


@cache
def _toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text("utf-8"))

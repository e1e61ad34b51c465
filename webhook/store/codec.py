"""The stored format: versioned JSON, in which a game or a happening is known by its literal tag.

A field with a default, a happening or a game can be added freely. Any other change needs a new version,
a migration in `core/formats.py`, and fixtures of its own in the tests.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import repeat
from typing import Any, Generic, Literal, TypeVar, Union, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core import formats
from core.chat.state import Chat
from core.formats import Fields
from core.game import Game
from core.moves import MINUTE, Asked
from core.news import Happening
from core.notebook import Notebook
from core.table.state import Table

VERSION: Literal[5] = 5
UNSHOWN_KEPT = 30 * MINUTE

T = TypeVar("T")
# Players' IDs to their aliases when encoding, and the other way when decoding.
Aliases = Mapping[str, str]


class CorruptError(Exception):
    pass


class NewerFormatError(Exception):
    """Written by a later release, or one with other games, perhaps still running beside this one."""


class Unshown(Struct, frozen=True):
    """News that LINE has not yet accepted for the chat, or else a question whose answer it has not."""

    event_id: str
    at: int
    news: tuple[Happening, ...] = ()
    asked: Asked | None = None
    # To quote the question by.
    quote_token: str = ""
    has_failed: bool = False

    def has_lapsed(self, now: int) -> bool:
        """It is a question, and too old to answer."""
        return self.asked is not None and now - self.asked.typed_at > UNSHOWN_KEPT


class _StoredChat(Struct, Generic[T], omit_defaults=True):
    version: Literal[5]
    chat: Chat
    # By slot. Apart from their tables, which do not know what games there are.
    games: dict[str, T] = {}
    # Likewise, the games of the main table's history.
    earlier: tuple[T | None, ...] = ()


class _StoredNews(Struct, Generic[T], omit_defaults=True):
    version: Literal[5]
    at: int
    news: tuple[T, ...]
    asked: Asked | None = None
    quote_token: str = ""


class _StoredNotebook(Struct):
    version: Literal[1]
    notebook: Notebook


_NOTEBOOK, _NO_NOTEBOOK = msgspec.json.Decoder(_StoredNotebook), Notebook()


class Codec:
    """Knows every game that has been imported when it is made."""

    def __init__(self) -> None:
        games, happenings = by_tag(Game), by_tag(Happening)
        self._tags = games.keys() | happenings.keys()
        any_game, any_happening = (Union[tuple(kinds.values())] for kinds in (games, happenings))  # noqa: UP007
        self._chat = msgspec.json.Decoder(_StoredChat[any_game])  # type: ignore[valid-type]
        self._news = msgspec.json.Decoder(_StoredNews[any_happening])  # type: ignore[valid-type]

    def encode_chat(self, chat: Chat, aliases: Aliases | None = None) -> bytes:
        """All but the notebook, which outlives it."""
        tables = {slot: _with_games(table, None, repeat(None)) for slot, table in chat.tables.items()}
        earlier = tuple(change.game for change in chat.table.history) if chat.table else ()
        games = {slot: table.game for slot, table in chat.tables.items() if table.game}
        return encode(
            _StoredChat(VERSION, replace(chat, tables=tables, notebook=_NO_NOTEBOOK), games, earlier), aliases
        )

    def decode_chat(self, raw: bytes, aliases: Aliases | None = None) -> Chat:
        stored = decode(self._chat, raw, aliases, VERSION, partial(self._current, formats.upgraded_chat))
        tables = {
            slot: _with_games(table, stored.games.get(slot), stored.earlier)
            for slot, table in stored.chat.tables.items()
        }
        return replace(stored.chat, tables=tables)

    def encode_unshown(self, unshown: Unshown, aliases: Aliases | None = None) -> bytes:
        return encode(
            _StoredNews(VERSION, unshown.at, unshown.news, unshown.asked, unshown.quote_token), aliases
        )

    def decode_unshown(
        self, raw: bytes, event_id: str, has_failed: bool, aliases: Aliases | None = None
    ) -> Unshown:
        stored = decode(self._news, raw, aliases, VERSION, partial(self._current, formats.upgraded_news))
        return Unshown(event_id, stored.at, stored.news, stored.asked, stored.quote_token, has_failed)

    def _current(self, upgrade: Callable[[Fields, Collection[str]], Fields], record: Fields) -> Fields:
        if record["version"] in range(1, VERSION):
            record = upgrade(record, self._tags) | {"version": VERSION}
        if any(
            each["type"] not in self._tags
            for each in (*record.get("games", {}).values(), *record.get("news", ()))
        ):
            raise NewerFormatError
        return record


def _with_games(table: Table, game: Game | None, earlier: Iterable[Game | None]) -> Table:
    history = tuple(replace(change, game=each) for change, each in zip(table.history, earlier, strict=False))
    return replace(table, game=game, history=history)


def encode_notebook(notebook: Notebook) -> bytes:
    return encode(_StoredNotebook(1, notebook))


def decode_notebook(raw: bytes) -> Notebook:
    return decode(_NOTEBOOK, raw, newest=1).notebook if raw else _NO_NOTEBOOK


def encode(value: object, aliases: Aliases | None = None) -> bytes:
    return msgspec.json.encode(_renamed(msgspec.to_builtins(value), aliases) if aliases else value)


def decode(
    decoder: msgspec.json.Decoder[T],
    raw: bytes,
    aliases: Aliases | None = None,
    newest: int = 0,
    upgrade: Callable[[Fields], Fields] = lambda record: record,
) -> T:
    """`newest` is the version that this release writes, if the value has one."""
    if not aliases:
        with suppress(ValueError, RecursionError):
            return decoder.decode(raw)
    try:
        record = msgspec.json.decode(raw)
        if newest and record["version"] > newest:
            raise NewerFormatError
        return cast(T, msgspec.convert(_renamed(upgrade(record), aliases or {}), decoder.type))
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        raise CorruptError from None


def _renamed(value: Any, aliases: Aliases) -> Any:
    match value:
        case str():
            return aliases.get(value, value)
        case dict():
            return {_renamed(key, aliases): _renamed(each, aliases) for key, each in value.items()}
        case list() | tuple():
            return [_renamed(each, aliases) for each in value]
    return value


def by_tag(base: type[Struct]) -> dict[str, type[Struct]]:
    """Every kind of it that has been imported."""
    kinds: dict[str, type[Struct]] = {}
    pending = base.__subclasses__()
    for kind in pending:
        tag = str(kind.__struct_config__.tag)
        # With tag=True it would be the class's name, which has no dot.
        if "." not in tag or tag in kinds:
            raise TypeError(f'{kind.__name__} needs a tag of its own, such as tag="my_game.{kind.__name__}"')
        kinds[tag] = kind
        pending += kind.__subclasses__()
    return kinds

"""The stored format: versioned JSON.

A field with a default can be added freely. Any other change needs a new version, a migration in
`Codec`, and fixtures of both in the tests.
"""

from functools import reduce
from operator import or_
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.game import Game, Happening
from core.notebook import Notebook
from core.table.state import Chat, Table

VERSION: Literal[1] = 1

T = TypeVar("T")


class CorruptError(Exception):
    pass


class NewerFormatError(Exception):
    """Written by a later release, perhaps still running beside this one."""


class Outcome(Struct, frozen=True):
    """News that LINE has not yet accepted for the chat."""

    at: int
    news: tuple[Happening, ...]


class _Header(Struct):
    version: int


class _ChatRecord(Struct, Generic[T]):
    version: Literal[1]
    chat: Chat
    # Apart from its table, so that it can be decoded as whichever game it is.
    game: T


class _NotebookRecord(Struct):
    version: Literal[1]
    notebook: Notebook


class _OutcomeRecord(Struct, Generic[T]):
    version: Literal[1]
    at: int
    news: tuple[T, ...]


class Codec:
    """Knows every game that has been imported when it is made."""

    def __init__(self) -> None:
        games, happenings = _any_of(Game) | None, _any_of(Happening)
        self._chat = msgspec.json.Decoder(_ChatRecord[games])  # type: ignore[valid-type]
        self._notebook = msgspec.json.Decoder(_NotebookRecord)
        self._outcome = msgspec.json.Decoder(_OutcomeRecord[happenings])  # type: ignore[valid-type]

    def encode_chat(self, chat: Chat) -> bytes:
        """All but the notebook, which outlives it."""
        table: Table | None = replace(chat.table, game=None) if chat.table else None
        game = chat.table.game if chat.table else None
        return msgspec.json.encode(
            _ChatRecord(VERSION, replace(chat, table=table, notebook=Notebook()), game)
        )

    def decode_chat(self, raw: bytes, notebook: Notebook) -> Chat:
        record = _decode(self._chat, raw)
        table = replace(record.chat.table, game=record.game) if record.chat.table else None
        return replace(record.chat, table=table, notebook=notebook)

    def encode_notebook(self, notebook: Notebook) -> bytes:
        return msgspec.json.encode(_NotebookRecord(VERSION, notebook))

    def decode_notebook(self, raw: bytes) -> Notebook:
        return _decode(self._notebook, raw).notebook

    def encode_outcome(self, outcome: Outcome) -> bytes:
        return msgspec.json.encode(_OutcomeRecord(VERSION, outcome.at, outcome.news))

    def decode_outcome(self, raw: bytes) -> Outcome:
        record = _decode(self._outcome, raw)
        return Outcome(record.at, record.news)


def _any_of(base: type) -> Any:
    return reduce(or_, base.__subclasses__())


def _decode(decoder: msgspec.json.Decoder[T], raw: bytes) -> T:
    try:
        return decoder.decode(raw)
    except (ValueError, RecursionError):
        pass
    try:
        version = msgspec.json.decode(raw, type=_Header).version
    except (ValueError, RecursionError):
        raise CorruptError from None
    raise NewerFormatError if version > VERSION else CorruptError

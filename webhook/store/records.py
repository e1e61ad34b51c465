"""The stored format: versioned JSON.

A field with a default, a happening or a game can be added freely. Any other change needs a new version,
a migration in `Codec`, and fixtures of both in the tests.
"""

from itertools import zip_longest
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from core.game import Game, Happening
from core.moves import Asked
from core.notebook import Notebook
from core.table.state import Chat, Table

VERSION: Literal[2] = 2
# Format 1 did not say which folder a game or a happening was from. It knew only these.
_FORMAT_1_FOLDERS = ("core.table", "core.word_basket", "core.bob_jiten")
_NOTHING = Raw(b"")

T = TypeVar("T")


class CorruptError(Exception):
    pass


class NewerFormatError(Exception):
    """Written by a later release, or one with other games, perhaps still running beside this one."""


class Outcome(Struct, frozen=True):
    """News that LINE has not yet accepted for the chat, or else a question whose answer it has not."""

    at: int
    news: tuple[Happening, ...] = ()
    asked: Asked | None = None
    # To quote the question by.
    quote_token: str = ""


class _Header(Struct):
    version: int


class _Tagged(Struct):
    type: str


class _ChatRecord(Struct, omit_defaults=True):
    version: Literal[1, 2]
    chat: Chat
    # Apart from its table, so that it can be decoded as whichever game it is.
    game: Raw
    folder: str = ""
    # The record of a chat whose table is today's.
    today: Raw = _NOTHING


class _NotebookRecord(Struct):
    version: Literal[1]
    notebook: Notebook


class _OutcomeRecord(Struct, omit_defaults=True):
    version: Literal[1, 2]
    at: int
    news: tuple[Raw, ...]
    folders: tuple[str, ...] = ()
    asked: Asked | None = None
    quote_token: str = ""


class Codec:
    """Knows every game that has been imported when it is made. A class is known by its folder and name."""

    def __init__(self) -> None:
        kinds = (*_descendants(Game), *_descendants(Happening))
        self._kinds: dict[tuple[str, str], msgspec.json.Decoder[Any]] = {
            (_folder_of(kind), kind.__name__): msgspec.json.Decoder(kind) for kind in kinds
        }
        self._tag = msgspec.json.Decoder(_Tagged | None)
        self._chat = msgspec.json.Decoder(_ChatRecord)
        self._notebook = msgspec.json.Decoder(_NotebookRecord)
        self._outcome = msgspec.json.Decoder(_OutcomeRecord)

    def encode_chat(self, chat: Chat) -> bytes:
        """All but the notebook, which outlives it."""
        table: Table | None = replace(chat.table, game=None) if chat.table else None
        game = chat.table.game if chat.table else None
        rest = replace(chat, table=table, notebook=Notebook(), today=None)
        today = Raw(self.encode_today(chat.today)) if chat.today else _NOTHING
        folder = _folder_of(type(game)) if game else ""
        return msgspec.json.encode(_ChatRecord(VERSION, rest, Raw(msgspec.json.encode(game)), folder, today))

    def decode_chat(self, raw: bytes, notebook: Notebook) -> Chat:
        record = decode(self._chat, raw)
        game = self._decode_tagged(record.game, record.folder)
        table = replace(record.chat.table, game=game) if record.chat.table else None
        return replace(
            record.chat, table=table, notebook=notebook, today=self.decode_today(bytes(record.today))
        )

    def encode_today(self, today: Table) -> bytes:
        return self.encode_chat(Chat(table=today))

    def decode_today(self, raw: bytes) -> Table | None:
        return self.decode_chat(raw, Notebook()).table if raw else None

    def encode_notebook(self, notebook: Notebook) -> bytes:
        return msgspec.json.encode(_NotebookRecord(1, notebook))

    def decode_notebook(self, raw: bytes) -> Notebook:
        return decode(self._notebook, raw, newest=1).notebook

    def encode_outcome(self, outcome: Outcome) -> bytes:
        news = tuple(Raw(msgspec.json.encode(each)) for each in outcome.news)
        folders = tuple(_folder_of(type(each)) for each in outcome.news)
        record = _OutcomeRecord(VERSION, outcome.at, news, folders, outcome.asked, outcome.quote_token)
        return msgspec.json.encode(record)

    def decode_outcome(self, raw: bytes) -> Outcome:
        record = decode(self._outcome, raw)
        pairs = zip_longest(record.news, record.folders[: len(record.news)], fillvalue="")
        news = tuple(self._decode_tagged(*pair) for pair in pairs)
        return Outcome(record.at, news, record.asked, record.quote_token)

    def _decode_tagged(self, raw: Any, folder: str) -> Any:
        try:
            if (tag := self._tag.decode(raw)) is None:
                return None
            for each in (folder,) if folder else _FORMAT_1_FOLDERS:
                if decoder := self._kinds.get((each, tag.type)):
                    return decoder.decode(raw)
        except ValueError:
            raise CorruptError from None
        raise NewerFormatError


def _descendants(base: type) -> list[type]:
    children: list[type] = base.__subclasses__()
    return [each for child in children for each in (child, *_descendants(child))]


def _folder_of(kind: type) -> str:
    return kind.__module__.rpartition(".")[0] or kind.__module__


def decode(decoder: msgspec.json.Decoder[T], raw: bytes, newest: int = VERSION) -> T:
    try:
        return decoder.decode(raw)
    except (ValueError, RecursionError):
        pass
    try:
        version = msgspec.json.decode(raw, type=_Header).version
    except (ValueError, RecursionError):
        raise CorruptError from None
    raise NewerFormatError if version > newest else CorruptError

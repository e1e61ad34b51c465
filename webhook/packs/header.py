"""A pack's header, and the names that people give to its columns."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from core.japanese.kana import fold
from webhook.packs.looks import Look, is_known, level_named, look_of
from webhook.packs.marks import unmark
from webhook.packs.records import Record
from webhook.packs.separators import QUOTED, first_word

MAX_TITLE_ROWS = 5


class Role(StrEnum):
    WORD = auto()
    OTHERS = auto()
    LEVEL = auto()
    CATEGORY = auto()
    UNUSED = auto()


class Name(NamedTuple):
    role: Role | None = None
    """What the column holds, unless it turns out to be the topics'."""
    claim: int = 0
    """How surely the name means the topics: 名前 does, but not next to お題."""

    @property
    def is_topic(self) -> bool:
        return self.claim > 1


_SPELT = {
    Name(Role.UNUSED, 3): "お題 おだい 題 お題名 お題候補 お題案 お題リスト お題一覧 topic topics",
    Name(Role.UNUSED, 2): "単語 言葉 ことば 語 語句 用語 見出し語 カタカナ カタカナ語 カタカナ言葉 外来語 "
    "ワード キーワード トピック トピックス カタカナワード 答え こたえ 正解 "
    "word words keyword keywords answer",
    Name(
        Role.UNUSED, 1
    ): "名前 お名前 なまえ 名称 品名 項目 問題 候補 内容 ネタ タイトル アイテム リスト ネーム "
    "name title item items list",
    Name(Role.CATEGORY, 1): "テーマ theme",
    Name(Role.OTHERS): "別表記 別の表記 他の表記 ほかの表記 別の書き方 他の書き方 ほかの書き方 表記ゆれ "
    "表記揺れ 別名 別解 略称 others other otherspellings spellings alias aliases variants",
    Name(Role.LEVEL): "難易度 難しさ むずかしさ レベル level difficulty",
    Name(Role.CATEGORY): "分類 種類 分野 カテゴリ カテゴリー ジャンル category genre",
    Name(
        Role.UNUSED
    ): "番号 no ナンバー 担当 担当者 提案者 出題者 作成者 考えた人 氏名 メンバー ニックネーム "
    "プレイヤー チーム メモ 備考 コメント ヒント 説明 意味 読み よみ ふりがな ngワード 禁止ワード チェック "
    "ひとこと 出典 参考 引用 日付 タイムスタンプ memo note notes hint",
}
_NAMES = {fold(spelling): name for name, spellings in _SPELT.items() for spelling in spellings.split()}
_DRESSING = re.compile(
    r"(?<=.)\([^()]*\)|その(?=\d)|\d+[つ個番]目の?|.*の(?=お題)|(?<=お題) ?[A-Z]$|[\W\d_❶]"
)


def column_named(cell: str) -> Name:
    return _NAMES.get(bare_name(cell), Name())


def bare_name(cell: str) -> str:
    """The same for お題1 and お題2."""
    return fold(_DRESSING.sub("", cell))


def find_header(records: Sequence[Record]) -> int | None:
    """Of the first rows that could be it, the one that names most. Any above it are titles."""
    found = [at for at in range(len(records[: MAX_TITLE_ROWS + 1])) if _could_be_header(records, at)]

    def strength(at: int) -> tuple[int, int]:
        names = [name for name in map(column_named, records[at].filled) if name.role]
        return len(names), max((name.claim for name in names), default=0)

    return max(found, key=strength, default=None)


def _could_be_header(records: Sequence[Record], at: int) -> bool:
    cells, below = records[at].filled, records[at + 1].filled if records[at + 1 :] else []
    names = [name for name in map(column_named, cells) if name.role]
    if len(names) > 1 and any(name.claim for name in names):
        return True
    # With less to go by, お題 may be a slip in mid-list and ワード a topic: no topic may have come yet.
    above = [first_word(text) for each in records[:at] for text in _unnamed(each)]
    words = [*filter(is_known, above), *map(first_word, _unnamed(records[at]))]
    if any(look_of(word) is Look.TOPIC for word in words):
        return False
    if len(cells) == 1 and QUOTED.fullmatch(cells[0]):
        return False
    if len(cells) < 2:
        # Over a table it is a title, and with a bullet it is an item.
        return (
            bool(names and (names[0].claim or names[0].role is Role.CATEGORY))
            and len(below) < 2
            and not unmark(cells)[0].is_listed
        )
    if any(cell.isdecimal() for cell in cells):
        return False
    if names:
        return not any(map(level_named, cells))
    # Categories, levels or people may head a column each.
    is_over_topics = len(below) > 1 and all(look_of(first_word(cell)) is Look.TOPIC for cell in below[1:])
    return is_over_topics and not any(look_of(first_word(cell)) is Look.PHRASE for cell in cells)


def _unnamed(record: Record) -> list[str]:
    return [text for _, text in unmark([cell for cell in record.filled if not column_named(cell).role])]

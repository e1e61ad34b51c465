"""A pack's header, and the names that people give to its columns."""

import re
from enum import IntEnum
from itertools import pairwise

from core.japanese.kana import fold
from webhook.packs.looks import LEVEL_NAMES, is_known, is_loanword
from webhook.packs.marks import unmark
from webhook.packs.records import Record

MAX_TITLE_ROWS = 5
# Those before UNKNOWN never hold the topics. A NAME may be a topic's or a person's.
Role = IntEnum("Role", "UNUSED OTHERS LEVEL CATEGORY UNKNOWN NAME WORD")
_NAMES = {
    Role.WORD: "お題 おだい 題 お題名 お題候補 お題案 単語 言葉 ことば 語 語句 用語 見出し語 カタカナ "
    "カタカナ語 カタカナ言葉 カタカナワード 外来語 ワード キーワード トピック トピックス "
    "答え こたえ 正解 アンサー word words topic topics keyword answer",
    Role.NAME: "名前 お名前 なまえ 名称 項目 問題 クエスチョン ネタ テーマ タイトル アイテム リスト メニュー",
    Role.OTHERS: "別表記 別の表記 他の表記 ほかの表記 別の書き方 他の書き方 ほかの書き方 表記ゆれ 表記揺れ "
    "別名 別解 略称 others other otherspellings spellings alias aliases variants",
    Role.LEVEL: "難易度 難しさ むずかしさ レベル level difficulty",
    Role.CATEGORY: "分類 種類 分野 カテゴリ カテゴリー ジャンル category genre",
    Role.UNUSED: "番号 no ナンバー 担当 担当者 提案者 出題者 作成者 氏名 メンバー ニックネーム チーム "
    "プレイヤー メモ 備考 コメント ヒント 説明 意味 読み ngワード 禁止ワード チェック タイムスタンプ",
}
_ROLES = {fold(name): role for role, names in _NAMES.items() for name in names.split()}
_DRESSING = re.compile(r"(?<=.)\([^()]*\)|その(?=\d)|.*の(?=お題)|(?<=お題) ?[A-Z]$|[\W\d_❶]")


def role_of(cell: str) -> Role:
    return _ROLES.get(fold(_DRESSING.sub("", cell)), Role.UNKNOWN)


def roles_of(header: Record | None, body: list[Record]) -> list[Role]:
    """What each column holds. Where none is WORD, the cells must show which has the topics."""
    if header:
        roles = list(map(role_of, header.cells))
        # お題1 and お題2 both hold topics, but of お題 and 答え only one does.
        names = {_DRESSING.sub("", cell) for cell in header.cells if role_of(cell) is Role.WORD}
        change = {Role.WORD: Role.NAME} if len(names) > 1 else {}
        change |= {Role.UNKNOWN: Role.UNUSED, Role.NAME: Role.UNUSED} if names else {}
        roles = [Role.NAME] if len(roles) == 1 else [change.get(role, role) for role in roles]
    else:
        # A sheet's table need not start in column A.
        margin = min((each.cells.index(each.filled[0]) for each in body), default=0)
        rows = ([*each.cells[margin:], "", ""] for each in body)
        fits = sum(bool(re.search("[ぁ-ヶ]", row[0])) and fold(row[2] or "1") in LEVEL_NAMES for row in rows)
        usual = [Role.NAME, Role.UNKNOWN, Role.LEVEL, Role.CATEGORY] if 2 * fits > len(body) else []
        roles = [Role.UNUSED] * margin + usual
    return roles + [Role.UNKNOWN] * (max((len(each.cells) for each in body), default=0) - len(roles))


def find_header(records: list[Record]) -> Record | None:
    """Of the first rows that could be it, the one with most names. Any above it are titles."""
    found, is_after_a_topic = [], False
    for record, below in pairwise([*records, *records[-1:]][: MAX_TITLE_ROWS + 2]):
        names = [cell for cell in record.filled if role_of(cell) is not Role.UNKNOWN]
        rest = [unmark(cell)[1] for cell in record.filled if cell not in names]
        if len(record.filled) == 1:  # Over a table it is a title, and marked or quoted it is a topic.
            is_named = bool(names) and (role_of(names[0]) >= Role.CATEGORY or not is_loanword(names[0]))
            is_header = is_named and len(below.filled) == 1 and names[0][0] not in "「・1"
        else:  # テーマ may be a topic with its level beside it, and お題1 a topic's number.
            is_plain = not any(is_loanword(word) or word.isdecimal() for word in rest)
            is_native = any(not re.search(r"[ァ-ヶ\d❶]", name) for name in names)
            is_header = is_native or (is_plain and max(map(role_of, names), default=0) >= Role.CATEGORY)
        if (is_header and not is_after_a_topic) or (names[1:] and max(map(role_of, names)) >= Role.NAME):
            found.append((len(names), record))
        is_after_a_topic |= any(is_loanword(word) and is_known(word) for word in rest)
    return max(found, key=lambda each: each[0])[1] if found else None

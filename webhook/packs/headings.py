"""Lines that stand over topics and are none themselves."""

import re
from itertools import groupby, pairwise

from core.japanese.kana import KATAKANA_RUN
from webhook.packs import looks
from webhook.packs.header import MAX_TITLE_ROWS, Role, role_of
from webhook.packs.marks import QUOTED, sides_of, unmark, words_in
from webhook.packs.records import Record

_TITLE = re.compile(
    r"(?:お題|おだい|単語|言葉|ことば)(?!:)|一覧|用語|カタカナ語|外来語|作成|履歴|辞典|ボブジテン|(?i:topic)"
    r"|(?:[^ァ-ヴー]|ワード|カタカナ)(?:リスト|パック|集)$|^sep="
)


def count_titles(records: list[Record]) -> int:
    """With no header, a title is a lone cell at the top that reads as one, or stands apart."""
    for at, (record, below) in enumerate(pairwise(records[: MAX_TITLE_ROWS + 1])):
        text, *rest = record.filled
        is_apart = below.after_gap and not re.search("[ァ-ヶ]|^[ぁ-ゖー]+$", text)
        if rest or not (is_apart or _TITLE.search(unmark(text)[1].partition("(")[0])):
            return at
    return len(records[:-1][:MAX_TITLE_ROWS])


def find_headings(records: list[Record]) -> dict[int, bool]:
    """Each heading's line, and whether it is surely one. Only a cell alone on its line can be."""
    texts = [unmark(record.filled[0])[1] for record in records]
    parts = ([w for side in sides_of(":".join(each.filled)) for w in words_in(side)] for each in records)
    words = [each[0] if len(each) == 1 else "" for each in parts]
    found = dict.fromkeys(_leaders(records, words), False) | _marked_apart(records, words)
    for at, (text, word) in enumerate(zip(texts, words, strict=True)):
        is_remark = text.count(":") == 1 and role_of(text.partition(":")[0]) < Role.UNKNOWN  # ヒント:チーズ
        is_native = looks.is_kind(word) and not KATAKANA_RUN.search(word)
        if is_remark or is_native or text[-1:] in ("", ":") or looks.HEADING.search(word):
            found[at] = True
    alone = (at for at in found if len(records[at].filled) == 1 and not QUOTED.fullmatch(texts[at]))
    return {records[at].line: found[at] for at in alone}


def _marked_apart(records: list[Record], words: list[str]) -> dict[int, bool]:
    """A mark that is not the list's own, and that no three lines in a row have, sets headings apart."""
    indent = "・" if 2 * sum(each.is_indented for each in records) > len(records) else ""
    signs = [unmark(each.filled[0])[0] or (indent if each.is_indented else "") for each in records]
    usual = max(sorted({"", *signs}), key=lambda sign: (signs.count(sign), sign in ("・", "1")))
    listed = {usual, *(sign for sign, run in groupby(signs) if len(list(run)) > 2)}
    odd = {"【", *(sign for sign, below in pairwise(signs) if below == usual)} - listed
    marked = (at for at, sign in enumerate(signs[:-1]) if sign in odd)
    # ◎ and ● are not among the sure signs, as they also mark a favourite.
    return {at: signs[at] in tuple("【■◆◇▼▽〜~=") or looks.is_kind(words[at]) for at in marked}


def _leaders(records: list[Record], words: list[str]) -> set[int]:
    """With no mark, a word may head a group if it is a category or a name, or the other leaders are."""
    lone = [at for at, word in enumerate(words[:-1]) if word]
    leaders = {at for at in lone if not words[at + 1] or records[at].after_gap > records[at + 1].after_gap}
    kinds = [at for at in lone if looks.is_kind(words[at])]
    has_groups = sum(at in kinds or looks.is_name(words[at]) for at in leaders) > 1
    has_groups |= any(at in leaders and records[at].after_gap for at in kinds if at)
    is_spaced = kinds[:1] == [0] and len(kinds) > 1 and all(b - a > 2 for a, b in pairwise(kinds))
    found = set(leaders if has_groups else ()) | set(kinds if has_groups or is_spaced else ())
    for at in kinds:
        # スポーツ heads テニス and ゴルフ, but is a topic before ピザ and ギター.
        heads_them = looks.are_alike(words[at : at + 3]) and looks.are_alike(words[at + 1 : at + 3])
        if heads_them or not looks.is_known(words[at]) or at in leaders - {0}:
            found.add(at)
    is_first_apart = [each.after_gap for each in records[1:3]] == [True, False]
    return found | ({0} if is_first_apart and not looks.is_known(words[0]) else set())

"""Lines that stand over topics and are none themselves."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from webhook.packs.header import MAX_TITLE_ROWS, column_named
from webhook.packs.looks import (
    Look,
    are_of_a_kind,
    built_in,
    could_be_a_topic,
    is_known,
    is_only_a_kind,
    look_of,
)
from webhook.packs.marks import Marked, unmark
from webhook.packs.records import Record
from webhook.packs.separators import QUOTED, first_word, is_list

_TITLE = re.compile(
    r"お題|おだい|一覧|単語|用語|言葉|ことば|カタカナ語|外来語|作成|辞典|ボブジテン|(?i:topic)"
    r"|(?:[^ァ-ヴー]|ワード|カタカナ)(?:リスト|パック|集)$"
)
_FRAME = re.compile(r"[【\[<〈《〔(].*[】\]>〉》〕)]")
_FRAMED = "【"


class _Line(NamedTuple):
    record: Record
    marked: Marked
    word: str

    @property
    def text(self) -> str:
        return self.marked.text

    @property
    def is_bare(self) -> bool:
        """One word, with at most a note that holds no topic: スポーツ（5個）."""
        is_one_word = self.word == _alone(self.text) and not re.search("[(].*[ァ-ヶ]", self.text)
        return is_one_word and not self.dress and len(self.record.filled) == 1

    @property
    def dress(self) -> str:
        return self.marked.mark or (_FRAMED if self.text.startswith(tuple("【[<〈《〔(")) else "")


def find_headings(records: Sequence[Record], *, has_header: bool) -> dict[int, bool]:
    """Each heading's line, and whether it is surely one. Only a cell alone on its line can be."""
    records = [record for record in records if record.cells]
    marked = unmark([record.filled[0] for record in records])
    lines = [_Line(record, each, first_word(each.text)) for record, each in zip(records, marked, strict=True)]
    titles = 0 if has_header else _count_titles(lines)
    found = {line.record.line: True for line in lines[:titles]}
    # 第1問, on a line of its own
    found |= {line.record.line: True for line in lines if not line.text and len(line.record.filled) == 1}
    lines = [line for line in lines if line.record.line not in found]
    for at, is_sure in (_bare_headings(lines, has_header=has_header) | _dressed_headings(lines)).items():
        if len(lines[at].record.filled) == 1 and not QUOTED.fullmatch(lines[at].text):
            found[lines[at].record.line] = is_sure
    return found


def _dressed_headings(lines: Sequence[_Line]) -> dict[int, bool]:
    """Those that say what they are, or are marked otherwise than the list under them."""
    odd, found = _odd_dresses(lines), {}
    for at, line in enumerate(lines):
        has_label = line.dress == _FRAMED and not _FRAME.fullmatch(line.text)  # 【乗り物】バス
        if _says_so(line.text):
            found[at] = True
        elif line.dress in odd and not is_list(line.text) and (not has_label or _steps_in(lines, at)):
            is_set_off = bool(line.dress) and not line.marked.is_listed and not has_label
            found[at] = is_set_off or look_of(line.word) not in (Look.TOPIC, Look.PHRASE)
    return found


def _bare_headings(lines: Sequence[_Line], *, has_header: bool) -> dict[int, bool]:
    """A word that leads a group heads it if it is a label, and may if the other leaders are."""
    bare = [at for at, line in enumerate(lines[:-1]) if line.is_bare]
    leaders = [at for at in bare if _opens_a_block(lines, at) or _steps_in(lines, at)]
    labels = [at for at in leaders if look_of(lines[at].word).is_label]
    stepping = [at for at in leaders if _steps_in(lines, at)]
    found: dict[int, bool] = {}
    if len(labels) > 1:
        found = dict.fromkeys(leaders, False) | dict.fromkeys(labels, True)
    elif len(stepping) > 1 and stepping[0] == 0:
        # Stray spaces indent a line here and there, but headings start at the top and come again.
        found = dict.fromkeys(stepping, False)
    for at in bare:
        if look_of(lines[at].word) is Look.KIND and not found.get(at):
            if not could_be_a_topic(lines[at].word) or at in stepping:
                found[at] = True
            elif _heads_its_kind(lines, at, is_likely=bool(found) or at in leaders):
                found[at] = False
    if not has_header and bare[:1] == [0] and _stands_apart(lines) and not is_known(lines[0].word):
        found.setdefault(0, not could_be_a_topic(lines[0].word))
    return found


def _heads_its_kind(lines: Sequence[_Line], at: int, *, is_likely: bool) -> bool:
    """スポーツ is a heading over テニス and ゴルフ, and a topic over ピザ, テニス and ギター."""
    words = [line.word for line in lines[at + 1 : at + 4]]
    if is_likely:
        return len({topic.category for word in words if (topic := built_in(word))}) < 3
    return len(words) > 1 and are_of_a_kind(words[:2]) and not are_of_a_kind([lines[at - 1].word, words[0]])


def _count_titles(lines: Sequence[_Line]) -> int:
    for at, (line, below) in enumerate(pairwise(lines[: MAX_TITLE_ROWS + 1])):
        is_apart = below.record.after_gap and not re.search("[ァ-ヶ]|^[ぁ-ゖー]+$", line.text)
        is_title = is_apart or _TITLE.search(_alone(line.text)) or line.text.startswith("sep=")
        if len(line.record.filled) > 1 or not is_title or _offers_a_topic(line.text):
            return at
    return min(max(len(lines) - 1, 0), MAX_TITLE_ROWS)


def _offers_a_topic(text: str) -> bool:
    """お題：ピザ"""
    label, _, rest = text.partition(":")
    return column_named(label).is_topic and look_of(first_word(rest)) is Look.TOPIC


def _says_so(text: str) -> bool:
    """スポーツ編, スポーツ：, ※あとで, and a label that is not the topic's, as in ヒント：チーズ."""
    label, colon, rest = text.partition(":")
    name = column_named(label)
    is_remark = bool(colon and name.role) and not name.is_topic and ":" not in rest
    is_one_word = not re.search(r"[\s:=→、/]", _alone(text)) or _alone(text)[-1:].isdecimal()
    return (
        is_remark
        or text.endswith(":")
        or text.startswith("※")
        or (is_one_word and is_only_a_kind(_alone(text)))
    )


def _alone(text: str) -> str:
    """The text without its frame or its note."""
    return re.sub(r"^\W+|\W+$", "", re.sub(r"(?<=\w)\s*[(※].*", "", text))


def _odd_dresses(lines: Sequence[_Line]) -> set[str]:
    """The marks, or the lack of one, that set a few lines off from a list that is marked alike."""
    uses = Counter(line.dress for line in lines)
    listed = {line.dress for line in lines if line.marked.is_listed}
    usual = max(uses, key=lambda dress: (uses[dress], dress in listed, not dress), default="")
    if uses[usual] < 2:
        return {_FRAMED} - {usual}
    runs = [(dress, len(list(run))) for dress, run in groupby(line.dress for line in lines)]
    over_usual = {dress for (dress, _), (below, _) in pairwise(runs) if below == usual}
    # Two in a row may be a title and a heading, unless they are numbered or bulleted.
    items = {dress for dress, length in runs if length > (1 if dress in listed else 2)}
    # A list may change its numbering on the way, so a number heads others only if the first line has it.
    items |= listed - {lines[0].dress}
    return (over_usual | {_FRAMED}) - items - {usual}


def _opens_a_block(lines: Sequence[_Line], at: int) -> bool:
    return (at == 0 or lines[at].record.after_gap) and not lines[at + 1].record.after_gap


def _steps_in(lines: Sequence[_Line], at: int) -> bool:
    """Whether the next line is set under this one: indented, bulleted, or a whole list."""
    if at + 1 == len(lines):
        return False
    this, below = lines[at : at + 2]
    return (
        below.record.margin > this.record.margin
        or (below.marked.is_listed and not this.marked.is_listed)
        or (is_list("、".join((below.text, *below.record.filled[1:]))) and not is_list(this.text))
    )


def _stands_apart(lines: Sequence[_Line]) -> bool:
    return [line.record.after_gap for line in lines[1:3]] == [True, False]

"""The topics in one column: each cell is cut at its marks, and the pieces are chosen among like columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.topics.own import without_notes
from webhook.packs.choice import LIST_LENGTH, Doubt, choose, field, topic_columns
from webhook.packs.looks import (
    Look,
    is_sentence,
    look_of,
)
from webhook.packs.marks import NEXT_ITEM
from webhook.packs.records import CIRCLED
from webhook.packs.separators import (
    AND_SO_ON,
    BRACKETS,
    QUOTED,
    bare,
    first_word,
    split_at_spaces,
    split_list,
    split_pair,
    splitter_at_joints,
    without_asides,
    words_in,
)
from webhook.packs.spellings import is_spelling


class Item(NamedTuple):
    word: str
    others: tuple[str, ...] = ()


class _Part(NamedTuple):
    cell: int
    text: str
    others: tuple[str, ...] = ()
    is_labelled: bool = False
    """Its category or its proposer has been found, so whatever else it holds is topics."""


Reading = list[Item] | Doubt


def read_cells(texts: Sequence[str]) -> list[Reading]:
    """Marks bind ever more tightly: スポーツ：テニス、ビーチ バレー."""
    items: list[list[Item]] = [[] for _ in texts]
    doubts: dict[int, Doubt] = {}
    parts = [
        part
        for at, text in enumerate(texts)
        for each in text.split(NEXT_ITEM)
        for part in _open(at, each, doubts)
    ]
    for split in (split_pair, split_list, split_at_spaces):
        parts = list(_cut(parts, split, doubts))
    parts = list(_cut(parts, splitter_at_joints([part.text for part in parts]), doubts))
    for part in parts:
        word = AND_SO_ON.sub("", part.text).replace(CIRCLED, "")
        if QUOTED.fullmatch(word):
            word = word.replace(":", "・")  # or a subtitle would be dropped as a note
        elif is_sentence(bare(word)):
            doubts.setdefault(part.cell, Doubt.SENTENCE)
        elif re.search(r"[)\]】」』]\w", without_notes(word)):
            doubts.setdefault(part.cell, Doubt.ONE_OR_SEVERAL)
        items[part.cell].append(Item(word, part.others))
    return [doubts.get(at, each) for at, each in enumerate(items)]


def _open(cell: int, text: str, doubts: dict[int, Doubt]) -> Iterator[_Part]:
    """Brackets hold a note, unless what stands outside them is a label: スポーツ（テニス、ゴルフ）."""
    outside = without_asides(text)
    for note in BRACKETS.findall(text) if look_of(outside).is_label else ():
        topics = sum(look_of(word) is Look.TOPIC for word in words_in(note))
        if topics > 1:
            yield _Part(cell, note, is_labelled=True)
            return
        if topics:
            doubts[cell] = Doubt.IN_OR_OUT
    yield _Part(cell, outside, is_labelled=text.startswith(("【", "[")))


def _cut(parts: list[_Part], split: Callable[[str], list[str]], doubts: dict[int, Doubt]) -> Iterator[_Part]:
    """Replaces each part that `split` cuts with the topics among its pieces."""
    # With no kana, a text is no topic however it is cut.
    pieces = [split(part.text) if re.search("[ぁ-ヶ]", part.text) else [part.text] for part in parts]
    grid = [[first_word(piece) for piece in each] for each in pieces if len(each) > 1]
    choices = choose(grid, topic_columns(grid), pairs_are_lists=split is not split_pair)
    chosen = zip(grid, choices, strict=True)
    # A space or a ・ may be inside a word, so it separates only in a file that keeps using it so.
    is_weak = split not in (split_pair, split_list)
    is_usual = 2 * len(grid) >= len(parts) and (len(grid) > 1 or any(len(row) >= LIST_LENGTH for row in grid))
    for part, texts in zip(parts, pieces, strict=True):
        if len(texts) == 1:
            yield part
            continue
        words, choice = next(chosen)
        if part.is_labelled and (
            split is split_list or (is_weak and set(map(look_of, words)) == {Look.TOPIC})
        ):
            choice = list(range(len(texts)))
        if split is split_list and is_sentence(words[0]):
            choice = Doubt.SENTENCE
        elif is_weak and (not is_usual or choice is Doubt.TWO_WORDS):
            choice = Doubt.ONE_OR_SEVERAL
        if isinstance(choice, Doubt):
            doubts.setdefault(part.cell, choice)
            continue
        first = choice[0]
        others = tuple(each for each in words[first + 1 :] if is_spelling(each, words[first]))
        for at in choice:
            yield _Part(
                part.cell, field(texts, at), others if at == first else (), first > 0 and len(choice) == 1
            )

"""The one rule: a line's topic is its only loanword, in the place where the file's other lines have theirs.

It is applied to a row's cells, then to the sides of a colon. What is left must be one word, or a list.
"""

import re
from collections import Counter

from core.japanese.kana import KATAKANA_RUN
from webhook.packs import causes, looks
from webhook.packs.marks import JOINT, QUOTED, bare, main_word, sides_of, words_in
from webhook.packs.spellings import is_spelling

_has_kana = re.compile("[ぁ-ヶ]").search
_LONG_LIST = 5  # more words than a topic and its hints


def places(lines: list[list[str]]) -> list[int | None]:
    """Which part of each line is its topic, or None where that is in doubt."""
    grid = [tuple(map(main_word, line)) for line in lines]
    # What comes again beside other words is their category.
    uses = Counter(word for row in set(grid) if any(row[1:]) for word in set(row))
    found = [_loanwords(row, uses) for row in grid]
    votes, voters = Counter(at for each in found for at in each), sum(map(bool, found))
    usual = [at for at, count in votes.items() if 2 * count >= voters]

    def place(row: tuple[str, ...], own: list[int]) -> int | None:
        if len(usual) == 1 and usual[0] < len(row) and own in ([], usual):
            return usual[0]
        is_alone = len(row) < 2 or not (usual or any(row[1:]))
        return 0 if is_alone or not _has_kana("".join(row)) else None

    return list(map(place, grid, found))


def topics_in(texts: list[str]) -> list[list[str] | str]:
    """For each text its topics, or the cause why they cannot be told."""
    sides = {at: parts for at, text in enumerate(texts) if (parts := sides_of(text))[1:] and _has_kana(text)}
    side = dict(zip(sides, places(list(sides.values())), strict=True))
    texts = [sides[at][side[at] or 0] if at in sides else text for at, text in enumerate(texts)]
    lines = {at: words for at, text in enumerate(texts) if (words := words_in(text))[1:] and _has_kana(text)}
    # Loanwords in a row may be a topic and its hints, so something must show that they are a list.
    longest = max(map(len, filter(_could_be_a_list, lines.values())), default=0)
    are_peers = len(texts) == 1 or all(map(looks.are_alike, lines.values()))
    has_lists = longest >= _LONG_LIST or (longest > 2 and are_peers)
    pieces = Counter(piece for text in set(filter(JOINT.search, texts)) for piece in JOINT.split(text))

    def read(at: int, text: str) -> list[str] | str:
        if side.get(at, 0) is None:
            return causes.WHICH_WORD
        if QUOTED.fullmatch(text):
            return [text.replace(":", "・")]  # or a subtitle would be dropped as a note
        words = lines.get(at, [bare(text)])
        if looks.is_sentence(words[0]):
            return causes.SENTENCE
        if words[1:] and not ((has_lists or side.get(at)) and _could_be_a_list(words)):
            return causes.WHICH_WORD if KATAKANA_RUN.search("".join(words[1:])) else causes.NOTE
        return causes.WHICH_WORD if any(_may_be_two(each, pieces) for each in words) else words

    return [read(at, text) for at, text in enumerate(texts)]


def _loanwords(row: tuple[str, ...], uses: Counter[str]) -> list[int]:
    found: list[int] = []
    for at, word in enumerate(row):
        is_candidate = looks.is_loanword(word) and (uses[word] < 2 or looks.category_of(word))
        is_note = (found and looks.is_phrase(word)) or (at and is_spelling(word, row[min(found, default=0)]))
        if is_candidate and not is_note:
            found.append(at)
    return found


def _could_be_a_list(words: list[str]) -> bool:
    are_loanwords = all(KATAKANA_RUN.search(word) and not looks.is_phrase(word) for word in words)
    return are_loanwords and not looks.is_kind(words[0]) and not is_spelling(words[1], words[0])


def _may_be_two(word: str, uses: Counter[str]) -> bool:
    """ピザ・パスタ may be, but not a known or invented word, nor one of a series whose parts recur."""
    pieces = JOINT.split(word)
    if len(pieces) == 1 or all(uses[piece] > 1 for piece in pieces) or looks.is_known("".join(pieces)):
        return False
    # Two words make one (ヘア・ワックス, トムとジェリー) unless the first is a topic or a category.
    is_joined = len(pieces) == 2 and not (looks.category_of(pieces[0]) or looks.is_kind(pieces[0]))
    has_words = any(map(looks.category_of, pieces)) or sum(map(looks.is_known, pieces)) > 1
    return has_words and not is_joined and not looks.is_known(word)

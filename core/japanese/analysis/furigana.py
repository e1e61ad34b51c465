"""Readings in brackets, as parents write them: 考(かんが)える, or かんが(考)える."""

import re
from itertools import islice

from core.japanese.dictionary import completions
from core.japanese.kana import fold, is_hiragana, is_kana, voiced
from core.japanese.tagger import tokenize

_BRACKETED = re.compile(r" ?[(（\[［【《〈〔{｛<＜「] ?([^\W\d_]{1,20}) ?[^\w\s、。](?: (?=[ぁ-ゖ]))?")
_MAY_START_A_WORD = re.compile("[㐀-鿿]|(?<![ぁ-ー])[ぁ-ヶ]|(?<=[のをがにはでともや])[ぁ-ヶ]")
_HIDDEN = "\u200b"  # dropped from the text like any invisible letter, so that the rest keeps its place
_MOST, _LONGEST = 40, 8


def without_readings(typed: str) -> str:
    """Any other bracket stays, and so does the word before it: 飲み物(じゅーす), コーラ(笑)."""
    for found in islice(_BRACKETED.finditer(typed), _MOST):
        start, end, inside = *found.span(), found[1]
        before = _BRACKETED.sub("", typed[max(start - 40, 0) : start]).replace(_HIDDEN, "")[-_LONGEST:]
        words = [before[edge.start() :] for edge in _MAY_START_A_WORD.finditer(before)]
        if is_kana(fold(inside)):
            after = _BRACKETED.sub("", typed[end : end + 20])[:3]
            if fold(inside) in _readings(words) or (is_hiragana(inside) and _is_heard(inside, before, after)):
                typed = typed[:start] + _HIDDEN * (end - start) + typed[end:]
        elif kana := next((w for w in words if w[1:] and is_kana(w) and fold(w) in _readings([inside])), ""):
            typed = typed[: start - len(kana)] + inside.ljust(end - start + len(kana), _HIDDEN) + typed[end:]
    return typed


def _readings(words: list[str]) -> set[str]:
    """Of those that start with kanji, less any okurigana. A loanword (秋桜, コスモス) stays in katakana."""
    stems = {k.removesuffix(key[len(w) :]) for w in words if "㐀" <= w < "ꀀ" for key, k in completions(w)}
    return stems | set(map(voiced, stems))


def _is_heard(reading: str, before: str, after: str) -> bool:
    """The analyser reads what no entry has: a phrase, 来(き)た, or one kanji of a word."""
    *rest, last = [token for token in tokenize(f"。{before}{after}") if token.start <= len(before)]
    spoken = "".join(token.reading for token in rest)[1 - len(reading) :] * bool(reading[1:]) + last.reading
    return reading in spoken and last.goshu != "外" and not is_kana(last.surface)

"""Readings in brackets, as parents write them: 考(かんが)える, or かんが(考)える."""

import re
from itertools import islice

from core.japanese.dictionary import completions
from core.japanese.kana import fold, is_kana, unvoiced
from core.japanese.tagger import tokenize

_BRACKETED = re.compile(
    r" ?[(（\[［【《〈〔{｛<＜「]([^\W\d_]{1,20})[)）\]］】》〉〕}｝>＞」](?: (?=[ぁ-ゖ]))?"
)
_HIDDEN = "\u200b"  # dropped from the text like any invisible letter, so that the rest keeps its place
_MOST, _LONGEST = 40, 8


def without_readings(typed: str) -> str:
    """Any other bracket stays, so that 飲み物(じゅーす) hides nothing."""
    for found in islice(_BRACKETED.finditer(typed), _MOST):
        start, end, inside = *found.span(), found[1]
        before = _BRACKETED.sub("", typed[max(start - 40, 0) : start]).replace(_HIDDEN, "")[-_LONGEST:]
        words = [before[cut:] for cut in range(len(before))]
        if is_kana(fold(inside)):
            if _reads(words, inside, following=_BRACKETED.sub("", typed[end : end + 20])[:3]):
                typed = typed[:start] + _HIDDEN * (end - start) + typed[end:]
        elif kana := next((word for word in words if is_kana(word) and _reads([inside], word)), ""):
            typed = typed[: start - len(kana)] + inside.ljust(end - start + len(kana), _HIDDEN) + typed[end:]
    return typed


def _reads(words: list[str], reading: str, following: str = "") -> bool:
    """Whether one of these is read so, voiced or not. A loanword is no reading: 秋桜(コスモス)."""
    known = [kana for word in words if "㐀" <= word[0] <= "鿿" for kana in completions(word)]
    tokens = tokenize("".join(words[:1]) + following)
    spoken = "".join(t.reading for t in tokens if t.goshu != "外" and not is_kana(t.surface))
    sounds = unvoiced(fold(reading))
    return sounds in unvoiced(spoken) or any(unvoiced(kana).startswith(sounds) for kana in known)

"""Wrong answers that the explainer may want to allow."""

from core.japanese.analysis.text import TypedText
from core.japanese.dictionary import Tag, lookup
from core.japanese.guesses.spellings import Spellings
from core.japanese.kana import is_kana, to_hiragana


def is_near(answer: str, topic: Spellings) -> bool:
    """A compound that holds the topic (抹茶パフェ), a part of the topic, or the topic garbled."""
    rests = [(answer[:start], answer[end:]) for start, end in topic.find(TypedText(answer))]
    before, part, after = topic.main.partition(to_hiragana(answer))
    rests += [(before, after)] if len(part) > 1 else []
    is_compound = any(_is_a_word(left, leads=True) and _is_a_word(right) for left, right in rests)
    return is_compound or is_garbled(answer, topic)


def is_garbled(answer: str, topic: Spellings) -> bool:
    """A typo (メロンパソ) or a clipping (ライジャケ) that is no word of its own."""
    typed, word = to_hiragana(answer), topic.main
    if not (typed[2:] and word[2:] and is_kana(typed)) or word in typed or topic.pattern.fullmatch(typed):
        return False
    same = max(size for size in range(len(word) + 1) if typed.startswith(word[:size]))
    ours, theirs = word[same:], typed[same:]
    typo = theirs[1:] in (ours, ours[1:]) or theirs in (ours[1:], ours[1::-1] + ours[2:])
    heads = range(2, min(same, 4) + 1)
    clipped = len(typed) < min(len(word), 6) and any(typed[cut:] in word[cut:] for cut in heads)
    in_use = (e for e in (lookup(answer) if typo or clipped else ()) if e.frequency or e.common)
    return (typo or clipped) and all(clipped and Tag.ABBREVIATION in entry.tags for entry in in_use)


def _is_a_word(rest: str, *, leads: bool = False) -> bool:
    """Whether what is left of a longer word is nothing, or a word too. The ギン of ペンギン is neither."""
    rest = rest.strip("・").lstrip("ー")
    short_word = any(entry.common and (leads or Tag.KATAKANA in entry.tags) for entry in lookup(rest))
    return not is_kana(rest) or len(rest) > 2 or (len(rest) == 2 and short_word)

"""Tells another spelling of a topic from a second word on the same line."""

import re

from core.japanese.dictionary import lookup, other_names, variants
from core.japanese.guesses import spelling_key
from core.japanese.word_lists import rows
from core.topics.built_in import spellings_of
from core.topics.own import without_notes
from webhook.packs.looks import category_of, is_known


def spellings_in(cell: str) -> list[str]:
    words: list[str] = []
    for part in re.split(r"[\n,、;/|]+", without_notes(cell)):
        # Half of "ice cream" or アイス クリーム must not win.
        is_one = re.fullmatch(r"[A-Za-z ]*[a-z][A-Za-z ]*", part) or is_known(part.replace(" ", ""))
        words += [part.strip()] if is_one else part.split()
    return [word for word in words if not re.fullmatch(r"(?:特に)?(?:なし|無し|ナシ)|[\Wー]*", word)]


def is_spelling(other: str, topic: str) -> bool:
    """Only what can be shown to be the same word, or that word cut short. The referee is too slow to ask."""
    entries = [entry for entry in lookup(topic) if entry.spelling == topic][:1] or lookup(topic)[:1]
    listed = [form for entry in entries for form in (*variants(entry.id), *other_names(entry.id))]
    listed += [form for row in rows("spellings", "short forms") if topic in row for form in row]
    keys = map(spelling_key, (*spellings_of(topic), *listed))
    return spelling_key(other) in keys or _is_cut_from(other, topic)


def _is_cut_from(short: str, long: str) -> bool:
    """タナスペ from タナカスペシャル, but not メロン from メロンパン, which is a word of its own."""
    rest = iter(long)
    is_cut = 1 < len(short) < len(long) - 1 and short[:2] == long[:2] and all(each in rest for each in short)
    entries = [entry for entry in lookup(short) if entry.spelling == short]
    is_word = any(not long.startswith(short) or entry.common or entry.frequency >= 3.5 for entry in entries)
    return is_cut and not is_word and not category_of(short)

"""Compounds that people make up as they speak, and that no dictionary can list: いちごジャム, 青りんご.

Two nouns side by side are not yet a word (机りんご). One must be a bare stem or a colour, or the last must
end many of JMdict's compounds, or the two must be of kinds that data/compounds.txt pairs.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from core.japanese.dictionary import Entry, Pos, Tag, lookup, query, variants
from core.japanese.kana import fold, is_hiragana, is_kana, is_katakana, plain, voiced
from core.japanese.reading import listed_readings, unique
from core.japanese.tagger import tokenize
from core.japanese.words.nouns import FAMILIAR, Noun, familiarity, find_name, find_noun, is_native, is_noun
from core.japanese.words.phrases import listed_kind

_LONGEST, _HABIT, _LEADS_AT_MOST = 20, 10, 4
_OBSCURE, _UBIQUITOUS = 0.5, 5.2  # as familiarity goes
_STEM_HABIT = {4: 60, 5: 3}  # by the length of a word in kana
_POLITE_NEEDS = {"お": (9, 9, 4, FAMILIAR, 2.5), "ご": (9, 9, 9, 4.5, 2.5)}  # by the kana that follow
_VERB_STEM = re.compile("[一-鿿][ぁ-ん]?[いきぎしじちびみりえけげせぜてでねべめれ]")
_SAYS_SOMETHING = Pos.GRAMMAR | Pos.ADJECTIVE | Pos.NA_ADJECTIVE
_PAIRS = (
    *((kind, f"after {kind}") for kind in ("food", "animal", "place", "thing")),
    *((f"before {kind}", kind) for kind in ("place", "thing")),
    ("food", "food"),  # チョコバナナ
    ("foreign name", "foreign name"),  # トム・クルーズ
)


class _Part(NamedTuple):
    sounds: tuple[str, ...]  # its reading, after the voiced one if it has one: ばこ, はこ
    leads: int  # how many of JMdict's compounds it begins
    ends: int
    is_stem: bool
    is_everyday: bool


def find_compound(text: str) -> Noun | None:
    polite = unique(_polite(text[0], text[1:])) if text[0] in _POLITE_NEEDS else ()
    readings = polite or (unique(_readings(text)) if len(text) <= _LONGEST else ())
    return Noun(readings[:4], familiarity=_OBSCURE if polite else 0) if readings else None


def endings(text: str) -> tuple[str, ...]:
    """How an everyday noun or a verb's stem sounds at the end of a compound: がさね or かさね."""
    best = max((head for head in _heads(text) if head.is_everyday), key=lambda head: head.ends, default=None)
    return best.sounds if best else () if is_hiragana(text) else _as("thing", text)


def _polite(prefix: str, rest: str) -> Iterator[str]:
    """お賽銭, おはか, ご近所. The fewer the kana, the more familiar the noun must be."""
    needed = _POLITE_NEEDS[prefix][min(len(rest), 4)] if is_kana(rest) else _OBSCURE
    for entry in filter(is_noun, lookup(rest)):
        if Tag.KATAKANA not in entry.tags and familiarity(entry) >= needed and (entry.common or rest[1:]):
            yield prefix + entry.reading


def _readings(text: str) -> Iterator[str]:
    for cut in range(1, len(text)):
        first, last = text[:cut], text[cut:]
        if fold(last[0]) in "ーっゃゅょぁぃぅぇぉん" or first.isnumeric() or last[0].isdigit():  # 残り1枚
            continue
        yield from (paired := list(_by_kind(first, last)))
        if not paired and text[2:] and (heads := _heads(last)) and not _starts_a_remark(first):
            for part, head in product((*_parts(first), *_qualities(first)), heads):
                if _join(first, last, part, head):
                    yield from (part.sounds[-1] + sound for sound in head.sounds)
    # 頭痛+薬, 入館+証; but 仕事中 and 天才的 are no nouns, and 兄さん達 is no word.
    if text[2:] and not (is_hiragana(text[:-1]) or is_kana(text[-1]) or text[-1] in "様君氏殿達等共"):
        suffix = tokenize(text)[-1]
        if (suffix.surface, suffix.pos2, suffix.pos3) == (text[-1], "名詞的", "一般"):
            yield from (reading + suffix.reading for reading in _as("noun", text[:-1], fewest_kana=3))


def _by_kind(first: str, last: str) -> Iterator[str]:
    """Any food makes a ジャム, and any place has a 駅."""
    lists, key = listed_readings("compounds.txt"), fold(last)
    for first_kind, last_kind in _PAIRS:
        # A list is quicker to ask than the dictionary, so the side that has one goes first.
        if key in lists[last_kind] if last_kind in lists else _as(first_kind, first):
            # Two kana are always some noun or other, so a long ending must vouch for them: ごみ+ひろい.
            for ending in _as(last_kind, last, 3 if "thing" in last_kind or last_kind == first_kind else 2):
                fewest = 3 if first_kind in ("place", "thing", "before thing") and len(ending) < 3 else 2
                yield from (beginning + ending for beginning in _as(first_kind, first, fewest))


def _as(kind: str, text: str, fewest_kana: int = 2) -> tuple[str, ...]:
    """The readings of the text as a word of this kind."""
    if len(text) < fewest_kana and is_kana(text):
        return ()
    if listed := listed_readings("compounds.txt").get(kind):
        return listed.get(fold(text), ())
    if kind == "foreign name":
        is_name = is_katakana(text) and query("SELECT 1 FROM names WHERE key = ?", fold(text))
        parts = [(token.pos3, token.pos4) for token in tokenize(text)] if is_name else []
        return (fold(text),) if parts == [("人名", "一般")] else ()
    noun = None if _starts_a_remark(text) else find_noun(text)
    if kind != "place" or (noun and not is_katakana(text) and find_name(text)):
        return noun.readings[:1] if noun and (kind != "thing" or noun.familiarity >= FAMILIAR) else ()
    tokens = () if is_hiragana(text) else tokenize(text)
    return tuple(token.reading for token in tokens if len(tokens) == 1 and token.pos3 == "地名")


def _join(first: str, last: str, part: _Part, head: _Part) -> bool:
    """The more compounds the two are in already, the likelier one more. Kana split into words by chance."""
    text = first + last
    if (part.is_stem or head.is_stem) and part.is_everyday and head.is_everyday:  # 青+りんご, おしり+ふき
        return not is_kana(text) or (part.leads + 1) * (head.ends + 1) > _STEM_HABIT.get(len(text), 1)
    if is_hiragana(text) and (len(last) < 3 or len(text) < 6):
        return False
    needed = _HABIT * (3 if is_hiragana(text) else 1) * (4 if 1 in (len(first), len(last)) else 1)
    return (min(part.leads, _LEADS_AT_MOST) + 1) * head.ends >= needed  # 体育館+シューズ


def _heads(text: str) -> tuple[_Part, ...]:
    """In kana any voicing has been typed already: ぐつ is 靴."""
    if not is_kana(key := fold(text)):
        return _parts(text)
    parts = (part for kana in unique((text, plain(text[0]) + text[1:])) for part in _parts(kana))
    return tuple(part._replace(sounds=(key,)) for part in parts if key in part.sounds)


@lru_cache(maxsize=2048)
def _parts(text: str) -> tuple[_Part, ...]:
    entries = lookup(text) if text[1:] or not is_kana(text) else ()
    if not entries:  # JMdict has no entry for some stems (捨て, 炙り), nor for an order (聞け)
        verbs = [v for v in tokenize(text) if v.surface == text] if _VERB_STEM.fullmatch(text) else ()
        stems = (v for v in verbs if v.pos1 == "動詞" and (text[-1] not in "けげせてめ" or "る" in v.lemma))
        return tuple(_part(0, stem.reading, True, True) for stem in stems)
    # A long word in its own spelling is no accident, even if it is rare: 熱中症.
    needed = FAMILIAR if len(text) < 3 or is_hiragana(text) else _OBSCURE
    is_plain = not any(entry.common and entry.main_pos & _SAYS_SOMETHING for entry in entries)  # より, すき
    parts = []
    for entry in () if listed_kind(text) else (e for e in entries if Tag.SLANG not in e.tags):
        is_stem, known = any(map(_VERB_STEM.fullmatch, variants(entry.id)[:2])), familiarity(entry)
        if (known >= needed and is_noun(entry)) or (is_stem and entry.pos & (Pos.PREFIX | Pos.SUFFIX)):
            is_everyday = is_plain and (is_stem or (known >= FAMILIAR and _is_written_so(entry, text)))
            parts.append(_part(entry.id, entry.reading, is_stem, is_everyday))
    # Of the words that build sentences, only a habitual ending makes a noun: 恋愛もの, but not 問題あり.
    if any(e.reading == e.headword == text and e.frequency > _UBIQUITOUS for e in entries):
        return tuple(part._replace(is_everyday=False) for part in parts if part.ends >= 3 * _HABIT)
    return tuple(sorted(parts, key=lambda part: -part.leads - part.ends))


def _is_written_so(entry: Entry, text: str) -> bool:
    """Hiragana spells short Chinese words (りょう) and loanwords (ぐるめ) mostly by chance."""
    is_long = len(text) > 2 and len(entry.headword) > 1 and Tag.KATAKANA not in entry.tags
    return is_long or "ー" in text or not is_hiragana(text) or is_native(entry)


def _qualities(text: str) -> Iterator[_Part]:
    """甘 of 甘い, 紫 of 紫色, and a kanji that begins word after word (子, 花) serve as stems."""
    for entry in (*lookup(text + "い"), *lookup(text + "色")) if text[1:] or not is_kana(text) else ():
        if entry.common and (Pos.ADJECTIVE in entry.main_pos or entry.reading.endswith("いろ")):
            yield _Part((re.sub("いろ?$", "", entry.reading),), _HABIT, 0, is_stem=True, is_everyday=True)
    yield from (p._replace(is_stem=True) for p in _parts(text) if len(text) == 1 and p.leads >= 2 * _HABIT)


def _part(entry: int, sound: str, is_stem: bool, is_everyday: bool) -> _Part:
    sql = "SELECT leads, ends, ends_voiced FROM parts WHERE entry = ? AND reading = ?"
    [(leads, ends, voices)] = query(sql, entry, sound) or [(0, 0, 0)]
    # A stem may always be voiced, unless it has a voiced sound already: かざり.
    voices = voices or (is_stem and all(plain(kana) == kana for kana in sound))
    return _Part(unique((voiced(sound) if voices else sound, sound)), leads, ends, is_stem, is_everyday)


def _starts_a_remark(text: str) -> bool:
    """明日仕事 and 今電車 are sentences."""
    return bool(listed_kind(text)) or any(e.common and Pos.ADVERB in e.main_pos for e in lookup(text)[:1])

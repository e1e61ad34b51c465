"""Loanwords typed in hiragana, where they hide among native words: あると is rarely アルト.

Each stretch that spells a loanword is read twice, as native Japanese and as a noun in that place.
It is a finding when the second reading is much the likelier. Costs and margins are powers of ten.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Entry, Pos, Tag, lookup, query
from core.japanese.kana import last_kana, to_hiragana, to_katakana
from core.japanese.katakana_origins import Origin, origin_of
from core.japanese.lexicon import JUNK, NOMINAL, Role, listed, surprise, weigh_token
from core.japanese.noun_places import may_have_lost_its_particle, needs_a_noun
from core.japanese.pieces import STAND_IN, Piece, Reading, read
from core.japanese.typed_text import HIRAGANA, KANJI, KATAKANA, LETTER, TypedText
from core.japanese.word_lists import read_items

_SURE, DOUBTFUL = 2.2, 1.2
_BESIDE_KANJI = 0.8  # whoever writes kanji is less likely to have left a native word in hiragana
_MISPLACED_TWIN = 3.0  # the native word would stand where only a noun can
_DROPPED_PARTICLE = 1.5  # what a reading charges for it, though children drop を all the time
_PER_KANA = 2.0  # of two words that overlap, ぺんぎん is named before ぺん
# The shorter the word, the more often native text spells it by chance.
_EVERYDAY_COST, _NAME_COST, _SHORT_WORD_COST = 3.7, 6.5, 0.8
_LOWEST_FREQUENCY = {2: JUNK, 3: 3.2, 4: 2.5}
_FAMILIAR, _SELDOM = 4.5, 3.5
_CONTEXT, _LONGEST = 5, 14

_RUN = re.compile(f"[{HIRAGANA}][{HIRAGANA}ー]+")
_MID_WORD = re.compile("[ゃゅょ]|ん(?![ちとご])|っ[^てぽすしち]")
_MIRU = re.compile("み(?:[てるれせえ]|よう|な[いが]|ま[すしせ]|にい[くきっこ])")  # どれみても holds no ドレミ
_DIALECT_NEGATIVE = re.compile("んく(?:て|な[るっりら])")  # わからんくなる holds no ランク
_AFTER_A_NOUN = re.compile("[をにはもがでへ]|の[^をにはもがでかだ]")
_NOUN_MAY_START = re.compile(f"(?<![{HIRAGANA}ー])|(?<=[のを])|(?<=[^{HIRAGANA}][いるなにでがは])")
_PARTICLE = re.compile("[のをがにはで]|みたい|より|じゃな[いく]|だよ")
_NOUN_MAY_END = re.compile(f"{_PARTICLE.pattern}|(?![{HIRAGANA}ー])")
_STRESS = re.compile(f"(?<=[{HIRAGANA}])ー+")
_KATAKANA_RUN = re.compile(f"[{KATAKANA}][{KATAKANA}ー]+")


class Hidden(NamedTuple):
    start: int
    end: int
    source: str
    sure: bool


def find_hidden(clue: TypedText, least_margin: float) -> list[Hidden]:
    """In order, without overlaps."""
    text, weighed = clue.text, []
    head_start = _BESIDE_KANJI if re.search(f"[{KANJI}]", text) else 0.0
    settled = 0  # the end of the last word that was sure
    proven = set()  # a word that was sure once needs no second reading when it comes again
    for start, end, source, cost in sorted(_candidates(text), key=lambda word: (word[0], -word[1])):
        if end <= settled or _starts_mid_word(clue, start):
            continue
        if text[start:end] in proven or _is_unmistakable(clue, start, end, cost):
            margin = JUNK
        elif _cost_as_analysed(clue, start, end) - cost + head_start <= least_margin:
            continue
        else:
            before, after = _context(clue, start, end)
            margin = noun_margin(before, text[start:end], after) - cost + head_start
            if margin <= _SURE:
                margin += _credit_for_its_place(before, text[start:end], after)
        if margin > least_margin:
            weighed.append((margin + _PER_KANA * (end - start), Hidden(start, end, source, margin > _SURE)))
        if margin > _SURE:
            settled = end
            proven.add(text[start:end])

    taken = bytearray(len(text))
    found = []
    for _, hidden in sorted(weighed, reverse=True):
        if not any(taken[hidden.start : hidden.end]):
            taken[hidden.start : hidden.end] = b"\1" * (hidden.end - hidden.start)
            found.append(hidden)
    return sorted(found)


@lru_cache(maxsize=1024)
def noun_margin(before: str, word: str, after: str) -> float:
    """How much likelier the text is with some noun in the word's place, that noun's own cost aside."""
    native = _native_reading(before + word + after)
    start, end = len(before), len(before + word)
    holders = (piece for piece in native.pieces if _swallows(piece, start, end, word))
    if any((before[piece.start :], piece.end) != ("の", end) for piece in holders):  # 駅前のびる
        return -JUNK
    margin = native.cost - _cost_around(_native_reading(before + STAND_IN + after), start)
    # In 顔がほてる the verb fits as well as the hotel, however rare it is. Only grammar can settle it.
    verb = any(piece[:3] == (start, end, Role.PREDICATE) and piece.cost < 7.2 for piece in native.pieces)
    if verb and not before.endswith("の") and not _AFTER_A_NOUN.match(after):
        return min(margin, _EVERYDAY_COST + _SURE - _BESIDE_KANJI)
    return margin


def _candidates(text: str) -> Iterator[tuple[int, int, str, float]]:
    openings = _openings()
    spans = [
        (start, end)
        for run in _RUN.finditer(text)
        for start in range(run.start(), run.end() - 1)
        if (text[start : start + 3] in openings or text[start : start + 2] in openings)
        and text[start - 1 : start] != "っ"
        and text[start] != "を"
        for end in range(start + 2, min(start + _LONGEST, run.end()) + 1)
        if not _MID_WORD.match(text, end)
    ]
    keys = {text[start:end] for start, end in spans}
    known = listed(keys) | (keys & folded_words("everyday_loanwords")) | (keys & katakana_names())
    for start, end in spans:
        if (
            text[start:end] in known
            and not _MIRU.match(text, end - 1)
            and not _DIALECT_NEGATIVE.match(text, end - 2)
            and (word := _loanword(text[start:end]))
        ):
            yield start, end, *word


@cache
def _openings() -> frozenset[str]:
    """The first three kana of each word written with katakana. Most hiragana starts none of them."""
    sql = (
        "SELECT DISTINCT substr(key, 1, 3) FROM forms WHERE spelling = '' AND length(key) > 2 AND kana > 'ァ'"
    )
    mixed = " OR spelling = '' AND kana GLOB '*[ァ-ヺ][ァ-ヺー]*' AND tags & ?"
    ours = (word[:3] for word in folded_words("everyday_loanwords") | katakana_names())
    return frozenset((*(key for (key,) in query(sql + mixed, int(Tag.COMMON_ENTRY))), *ours))


@lru_cache(maxsize=2048)
def _loanword(key: str) -> tuple[str, float] | None:
    """The katakana behind this hiragana and its cost, if it spells a loanword worth suspecting."""
    if key in folded_words("everyday_loanwords"):
        return to_katakana(key), _EVERYDAY_COST + _SHORT_WORD_COST * (len(key) < 3)
    if key[-1] in "とでにの" and key[:-1] in folded_words("everyday_loanwords"):  # ぱんと is no パント
        return None
    for entry in lookup(key):
        everyday = len(key) > 2 and Tag.COMMON_ENTRY in entry.tags
        exclaimed = len(key) == 3 and key.endswith("っと")  # あっと, はっと
        rare = not everyday and (exclaimed or entry.frequency < _LOWEST_FREQUENCY.get(len(key), 0))
        if rare or entry.tags & (Tag.MIMETIC | Tag.ARCHAIC) or not entry.main_pos & NOMINAL:
            continue
        part = max(_KATAKANA_RUN.findall(entry.kana), key=len, default="")
        if part == entry.kana:
            borrowed = bool(entry.tags & (Tag.KATAKANA | Tag.LOANWORD))
        else:  # the ゴム of けしゴム counts, but nobody hears a loanword in チャブだい
            borrowed = any(half.common for half in lookup(part))
        if part and borrowed and origin_of(part) in (Origin.LOAN, Origin.NAME):
            return part, surprise(entry) + _SHORT_WORD_COST * (len(key) < 5)
    foreign = (
        key in katakana_names()
        and not lookup(key)
        and origin_of(to_katakana(key)) in (Origin.LOAN, Origin.NAME)
    )
    return (to_katakana(key), _NAME_COST) if foreign else None


@cache
def katakana_names() -> frozenset[str]:
    """Famous names in katakana, which the dictionary mostly lacks: しんでれら."""
    names = (name for name in read_items("famous_names.txt") if _KATAKANA_RUN.fullmatch(name))
    return frozenset(to_hiragana(name) for name in names if len(name) > 3)


def _starts_mid_word(clue: TypedText, start: int) -> bool:
    """Whether the stretch begins inside a word that needs no second opinion: the べると of 食べると."""
    token = clue.token_at(start)
    if token.start == start or _KATAKANA_RUN.search(token.lemma):
        return False
    _, cost = weigh_token(token.surface, token.pos1, token.lemma, token.goshu, True)
    return not _RUN.fullmatch(token.surface) or (len(token.surface) > 2 and cost < _FAMILIAR)


def _is_unmistakable(clue: TypedText, start: int, end: int, cost: float) -> bool:
    """Whether native text would not spell this by chance, so that it needs no second reading.

    It is long, or the analyser sees it too, or it is an everyday word with no native twin to speak of.
    """
    text, word = clue.text, clue.text[start:end]
    if cost >= _NAME_COST:
        return False
    token = clue.token_at(start)
    analysed = (token.start, token.end, token.pos1) == (start, end, "名詞")
    if len(word.rstrip("ー")) > 4 or (len(word) > 3 and analysed and token.goshu == "外"):
        return True
    if word not in folded_words("everyday_loanwords") or word.endswith(("だ", "と", "ー")):
        return False
    if token.pos1 == "代名詞":  # どれみがく asks which to polish
        return False
    twins = [entry for entry in lookup(word) if Tag.KATAKANA not in entry.tags]
    starts, ends = _NOUN_MAY_START.match(text, start), _NOUN_MAY_END.match(text, end)
    if not twins and (len(word) > 3 or (len(word) == 3 and starts and ends)):
        return True
    # ぐみ is also a berry and あいす a verb, but few would write either where a noun stands.
    opens = not text[start - 1 : start].isalnum() or (len(word) > 2 and token.goshu == "外")
    closes = word == text or _PARTICLE.match(text, end)
    return bool(analysed and opens and closes) and all(map(_is_seldom_meant, twins))


def _credit_for_its_place(before: str, word: str, after: str) -> float:
    """What grammar adds for a word that is everyday, or too long to be much of an accident."""
    if before.endswith(word) or after.startswith(word):  # said twice, it is a sound: こーんこーん
        return 0.0
    everyday = word in folded_words("everyday_loanwords")
    text = before + word + after
    misplaced = everyday and needs_a_noun(text, _native_reading(text).pieces, len(before), len(before + word))
    dropped = (everyday or len(word) > 3) and _has_dropped_its_particle(before, word, after)
    return _MISPLACED_TWIN * misplaced + _DROPPED_PARTICLE * dropped


def _has_dropped_its_particle(before: str, word: str, after: str) -> bool:
    if word.endswith(("と", "たー")):  # a clause may end so: ばいとおもう, かったーうれしい
        return False
    twins = (entry for entry in lookup(word) if Tag.KATAKANA not in entry.tags)
    if any(Pos.NOUN in twin.main_pos and not _is_seldom_meant(twin) for twin in twins):
        return False  # へりあるく drops one either way
    return may_have_lost_its_particle(
        _native_reading(before + STAND_IN + after).pieces, len(before + STAND_IN)
    )


def _is_seldom_meant(twin: Entry) -> bool:
    return twin.frequency <= _SELDOM and (not twin.common or Pos.VERB in twin.pos)


def _cost_as_analysed(clue: TypedText, start: int, end: int) -> float:
    """Roughly the most that a noun could save here, which spares most stretches a second reading."""
    tokens = {clue.token_at(place) for place in range(start, end)}
    costs = (weigh_token(token.surface, token.pos1, token.lemma, token.goshu, True)[1] for token in tokens)
    return sum(cost + 1.0 for cost in costs) + 1.0


def _context(clue: TypedText, start: int, end: int) -> tuple[str, str]:
    """A few words on each side, within the clause."""
    edges = clue.edges
    left = max(edges[max(bisect_right(edges, start - _CONTEXT) - 1, 0)], start - 2 * _CONTEXT)
    right = min(edges[min(bisect_left(edges, end + _CONTEXT), len(edges) - 1)], end + 2 * _CONTEXT)
    pause = f"[^{LETTER}]"
    return re.split(pause, clue.text[left:start])[-1], re.split(pause, clue.text[end:right])[0]


def _swallows(piece: Piece, start: int, end: int, word: str) -> bool:
    """Whether a longer native word holds the stretch: たいや is part of たいやき, かれー of おつかれー."""
    reaches = piece.end >= end - (word.endswith("ー") and piece.start < start)
    longer = piece.start <= start and reaches and (piece.start < start or piece.end > end)
    return longer and piece.role in (Role.NOUN, Role.MODIFIER, Role.FILLER) and piece.cost < JUNK - 1


@lru_cache(maxsize=256)
def _native_reading(text: str) -> Reading:
    """Allows for ー in native words, as stress (ながーい) or in place of a vowel (おーきい)."""
    typed = read(text, native=True)
    marks = list(_STRESS.finditer(text))
    if not marks:
        return typed
    bare = read(_STRESS.sub("", text), native=True)
    stressed, dropped = bare.cost, 0
    for mark in marks:
        role = next(piece.role for piece in bare.pieces if mark.start() - dropped <= piece.end)
        dropped += len(mark[0])
        # People draw out adjectives, adverbs and the end of a sentence, but hardly nouns.
        stressed += 1.0 + 2.0 * (mark.end() < len(text)) + 2.5 * (role in (Role.NOUN, Role.SUFFIX))
    spelt = read(_STRESS.sub(lambda mark: _long_vowel(text[mark.start() - 1]), text), native=True)
    return Reading(typed.pieces, min(typed.cost, stressed, spelt.cost + 3.0 * len(marks)))


def _long_vowel(kana: str) -> str:
    """How ー after this kana is spelt: せんせー is せんせい, but おーきい is おおきい."""
    vowel = last_kana(kana + "ー")
    return vowel if kana in "おえね" else {"お": "う", "え": "い"}.get(vowel, vowel)


def _cost_around(reading: Reading, start: int) -> float:
    """A reading's cost without the stand-in's, plus a charge for neighbours that do not suit a noun."""
    cost = reading.cost
    for piece in reading.pieces:
        token = piece.token
        if piece.start <= start < piece.end:
            cost -= piece.cost
        elif token and not _RUN.match(token.surface + "ー"):
            continue
        elif piece.end == start and piece.role in (Role.NOUN, Role.SUFFIX):
            cost += 1.0
        elif piece.end == start and token and token.conjugation:
            cost += 0.0 if token.conjugation.startswith(("連体", "終止")) else 2.5
        elif piece.start == start + len(STAND_IN) and piece.role not in (Role.PARTICLE, Role.AUXILIARY):
            cost += 0.5
    return cost

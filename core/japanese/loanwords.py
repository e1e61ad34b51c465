"""Katakana words in a clue. They go by origin, not script: 珈琲 and げーむ count, メガネ does not."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from core.japanese.clue_lists import folded_words, rows
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.findings import Finding, Reason
from core.japanese.half_converted import find_half_converted
from core.japanese.hidden_loanwords import DOUBTFUL, find_hidden
from core.japanese.kana import to_hiragana, to_katakana
from core.japanese.katakana_origins import Origin, only_looks_like_a_noise, origin_of, sounds_like_a_noise
from core.japanese.lexicon import listed
from core.japanese.pieces import STAND_IN
from core.japanese.tagger import tokenize
from core.japanese.typed_text import HIRAGANA, KANJI, KATAKANA, LETTER, TypedText

_KATAKANA_RUN = re.compile(f"[{KATAKANA}][{KATAKANA}ー]+")
_LATIN_RUN = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]+(?:[-'&.]?[A-Za-z0-9À-ÖØ-öø-ɏ])*")
_LAUGHTER_OR_FACE = re.compile(r"(?i)w+|orz|otl|xd+|zz+|([a-z])[-_.]\1|ToT|TvT|m9")
_PICTURES = re.compile(
    "[\U0001f000-\U0001faff\u2600-\u2604\u260e-\u2660\u2668\u2672-\u2727\u231a-\u23ff\u2b50]+"
)
_NOISE_FOLLOWS = re.compile(
    "(?:っ?と|って)(?:いう|言う)?(?:音|おと|鳴|叩|たた|割れ|はじけ|弾け|張|来|くる|きた|こない|響|なる|伸ば|立て|す[るれ]|し[たてま]|動|回|光|冷え|飛|広が)|っと"
)
_STEM_ENDINGS = {
    "る": "(?:る|[らりれ](?=[なまばたれせ、])|ろう|っ[たてち]|り)",
    "い": "(?:い|かった|くて|くな|すぎ|過ぎ)",
}
_SURU = re.compile("す[るれ]|し(?:[てた]|ま[すしせ]|な[いがく]|よ|ちゃ|に[行い来く])|でき")
_FIRST_HALF = re.compile(f"(?:[{KANJI}]{{1,3}}[{HIRAGANA}]?|[A-Z]|[{HIRAGANA}]{{2}})(?<![のをがにはでとも])$")
_SECOND_HALF = re.compile(f"[{KANJI}]{{1,3}}[{HIRAGANA}]?")
_AFTER_A_COMPOUND = re.compile("[のをがにはでも]|とか|とい[えう]|みたい")
_LETTER_AS_A_LABEL = re.compile("[字型形級脚]")  # U字 and A型 name a shape or a class, not a foreign word
_LONGEST_CLIPPING = 3  # the シャン of 朝シャン
_REASONS = {
    Origin.LOAN: Reason.LOANWORD,
    Origin.NAME: Reason.NAME,
    Origin.NATURALISED: Reason.NATURALISED,
    Origin.UNKNOWN: Reason.UNKNOWN,
}


class Spot(NamedTuple):
    """A finding with its place in the normalised text."""

    start: int
    end: int
    reason: Reason
    sure: bool
    source: str = ""


def find_loanwords(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """Each loanword once, in order. Words in `ignoring` are excused, but not longer ones that hold them."""
    clue = TypedText(text, ignoring)
    pictures = [Spot(*run.span(), Reason.PICTURE, False) for run in _PICTURES.finditer(clue.text)]
    findings = (
        clue.finding(spot.start, spot.end, spot.reason, sure=spot.sure, source=spot.source)
        for spot in sorted(spot_loanwords(clue) + pictures)
        if not clue.ignores(spot.start, spot.end)
    )
    return tuple(dict.fromkeys(findings))


def spot_loanwords(clue: TypedText, least_margin: float | None = DOUBTFUL) -> list[Spot]:
    """In order, without overlaps. With no margin to meet, hiragana is not searched at all."""
    taken = bytearray(len(clue.text))
    spots = []
    plain = (finder(clue) for finder in (_slang, _kanji_and_naturalised, _half_converted, _katakana, _latin))
    for spot in chain(*plain, () if least_margin is None else _hiragana(clue, least_margin)):
        if not any(taken[spot.start : spot.end]):
            taken[spot.start : spot.end] = b"\1" * (spot.end - spot.start)
            spots.append(spot)
    return sorted(spots)


def _katakana(clue: TypedText) -> Iterator[Spot]:
    for run in _KATAKANA_RUN.finditer(clue.text):
        word, (start, end) = run[0], run.span()
        if clue.ignores(start, end):
            continue
        if _is_a_slang_stem(clue, start, end):
            yield Spot(start, end, Reason.LOANWORD, True)
            continue
        origin = origin_of(word)
        if origin is Origin.NATIVE and (coinage := _coinage(clue, start, end)):
            yield coinage
            continue
        if origin is Origin.NATIVE and len(word) > _LONGEST_CLIPPING:
            continue
        first, last = _compound_around(clue, start, end)
        compound = clue.text[first:last]
        if clue.folded[first:last] in folded_words("native_katakana"):
            continue
        if compound != word and origin is not Origin.LOAN and _is_clipped(word, compound):
            origin = Origin.LOAN
        if (
            origin is Origin.NATIVE
            or _is_a_noise(clue, start, end)
            or _starts_a_native_verb(clue, start, end)
        ):
            continue
        sure = origin in (Origin.LOAN, Origin.NAME) and not _hints_at_a_native_twin(clue, start, end)
        if compound != word and sure:
            yield Spot(first, last, Reason.MIXED, True, word)
        else:
            yield Spot(start, end, _REASONS[origin], sure)


def _hints_at_a_native_twin(clue: TypedText, start: int, end: int) -> bool:
    """Beside 花, ボタン may well be the peony."""
    nearby = clue.text[max(start - 30, 0) : end + 30]
    return any(sign in nearby for sign in _signs().get(to_katakana(clue.text[start:end]), ()))


def _is_a_slang_stem(clue: TypedText, start: int, end: int) -> bool:
    """チル alone could be 散る, but what makes チルる and チルい also makes チルする."""
    return bool(_SURU.match(clue.text, end)) and clue.folded[start:end] in _stems()[1]


def _coinage(clue: TypedText, start: int, end: int) -> Spot | None:
    """A noun with a clipped loanword on its end, too new for the dictionary: 飲みサー, but not 今日サー."""
    source = _clipped_endings().get(clue.text[start:end])
    if not source or not start or not _AFTER_A_COMPOUND.match(clue.text, end):
        return None
    head = clue.token_at(start - 1)
    noun = head.pos2 == "普通名詞" and head.pos3 != "副詞可能"
    joins = noun or (head.pos1 == "動詞" and head.conjugation == "連用形-一般")
    return Spot(head.start, end, Reason.MIXED, True, source) if joins and head.end == start else None


def _is_a_noise(clue: TypedText, start: int, end: int) -> bool:
    """ピンと張る holds no pin, and ガオーと吠える no one's name; but パンと牛乳 holds bread."""
    word = to_katakana(clue.text[start:end])
    if not sounds_like_a_noise(word) or not clue.text.startswith(("と", "って", "っと"), end):
        return False
    if _NOISE_FOLLOWS.match(clue.text, end):
        return True
    if not any(entry.common for entry in lookup(word)) and not only_looks_like_a_noise(word):
        return True
    if to_hiragana(word) in folded_words("everyday_loanwords"):
        return False
    following = tokenize(STAND_IN + clue.text[end : end + 8])  # カーンと打つ, ジャーって流す
    return any(token.pos1 == "動詞" and token.lemma != "言う" for token in following[2:3])


def _starts_a_native_verb(clue: TypedText, start: int, end: int) -> bool:
    """The ハブ of ハブられる and the パク of パクる. Borrowed stems have been found by now."""
    tail = clue.text[end : end + 2]
    endings = {
        tail[:1],
        tail,
        "る" if re.match("ら[れな]|った|っち|りま", tail) else "",
        "つく" if tail[:1] == "つ" else "",
    }
    return any(
        entry.main_pos & (Pos.VERB | Pos.ADJECTIVE) and entry.spelling.startswith(clue.text[start:end])
        for ending in endings - {"", "す", "する"}
        if end - start < 4 and re.fullmatch(f"[{HIRAGANA}]+", ending)
        for entry in lookup(clue.text[start:end] + ending)
    )


def _compound_around(clue: TypedText, start: int, end: int) -> tuple[int, int]:
    """The dictionary word that holds this katakana: 消しゴム for ゴム."""
    lead = _FIRST_HALF.search(clue.text, max(start - 4, 0), start)
    tail = _SECOND_HALF.match(clue.text, end)
    firsts = range(start - len(lead[0]), start) if lead else ()
    lasts = range(end + len(tail[0]), end, -1) if tail else ()
    spans = (*((first, end) for first in firsts), *((start, last) for last in lasts))
    known = listed([clue.folded[first:last] for first, last in spans])
    for first, last in (span for span in spans if clue.folded[slice(*span)] in known):
        word = clue.text[first:last]
        usual = re.search(f"[{KANJI}A-Z]", word)  # いカメラ is only how 胃カメラ is read
        spelt_so = any((entry.spelling if usual else entry.headword) == word for entry in lookup(word))
        if spelt_so and _is_edge(clue, first):  # 先生ビール holds no 生ビール
            return first, last
    return start, end


def _is_clipped(word: str, compound: str) -> bool:
    """ドラ alone is a gong, but the analyser knows 朝ドラ as a word of mixed origin."""
    if to_hiragana(compound).lower() in folded_words("borrowed_katakana"):
        return True
    # A sound comes first in its compound: ピリ辛, but not 革ジャン.
    if compound.startswith(word) and any(Tag.MIMETIC in entry.tags for entry in lookup(word * 2)):
        return False
    return any(token.goshu == "混" and word in token.lemma for token in tokenize(compound))


def _latin(clue: TypedText) -> Iterator[Spot]:
    for run in _LATIN_RUN.finditer(clue.text):
        start, end = run.span()
        if len(run[0]) == 1 and (last := _end_of_lettered_word(clue, start)):
            yield Spot(start, last, Reason.LATIN, True)
        elif _LAUGHTER_OR_FACE.fullmatch(run[0]):
            continue
        elif len(run[0]) > 1 or re.fullmatch("[0-9][mgLlDK]", clue.text[start - 1 : end]):
            yield Spot(start, end, Reason.LATIN, True)
        elif re.match(f"[{LETTER}]", clue.text[end : end + 1]):  # U字 is a letter; the o of (^o^) is a mouth
            yield Spot(start, end, Reason.LATIN, False)


def _end_of_lettered_word(clue: TypedText, start: int) -> int | None:
    """Where a dictionary word made of one capital and kanji ends: W杯, X線."""
    tail = _SECOND_HALF.match(clue.text, start + 1)
    if not tail or not clue.text[start].isupper() or _LETTER_AS_A_LABEL.match(tail[0]):
        return None
    lasts = range(tail.end(), tail.start(), -1)
    return next((last for last in lasts if _is_edge(clue, last) and lookup(clue.text[start:last])), None)


def _hiragana(clue: TypedText, least_margin: float) -> Iterator[Spot]:
    for hidden in find_hidden(clue, least_margin):
        if not _is_a_noise(clue, hidden.start, hidden.end):
            sure = hidden.sure and not _hints_at_a_native_twin(clue, hidden.start, hidden.end)
            yield Spot(hidden.start, hidden.end, Reason.HIRAGANA, sure, hidden.source)


def _half_converted(clue: TypedText) -> Iterator[Spot]:
    for start, end in find_half_converted(clue):
        yield Spot(start, end, Reason.HIRAGANA, True, to_katakana(clue.text[start:end]))


def _slang(clue: TypedText) -> Iterator[Spot]:
    """サボる and エモい, in any inflection. In hiragana they must start a word: さぼる, but not むさぼる."""
    pattern, sources = _stems()
    for word in pattern.finditer(clue.folded):
        start, end = word.span()
        before, stem = clue.text[start - 1 : start], clue.text[start : start + 2]
        if stem != to_hiragana(stem):
            whole = not re.match(f"[{KATAKANA}ー]", before)
        else:
            whole = _is_edge(clue, start) and word[word.lastindex or 0] in folded_words("hiragana_stems")
        if whole:
            yield Spot(start, end, Reason.MIXED, True, sources[word[word.lastindex or 0]])


def _kanji_and_naturalised(clue: TypedText) -> Iterator[Spot]:
    """Listed words, where they start and end with a token: 印度, but not in 捺印度合い."""
    pattern, sources = _listed()
    for word in pattern.finditer(clue.folded):
        start, end = word.span()
        if re.search(
            f"[{KATAKANA}ー]{{2}}",
            clue.text[max(start - 1, 0) : start + 1] + " " + clue.text[end - 1 : end + 1],
        ):
            continue
        if _shows_its_loanword(clue.text[start:end]):
            continue
        if _is_edge(clue, start) and _is_edge(clue, end):
            source = sources.get(word[0], "")
            yield Spot(start, end, Reason.ATEJI if source else Reason.NATURALISED, bool(source), source)


def _shows_its_loanword(word: str) -> bool:
    """かつ丼 feels native, but カツ丼 sets its borrowed half apart, and is as mixed as 消しゴム."""
    halves = (half for half in _KATAKANA_RUN.findall(word) if half != word)
    return any(to_hiragana(half) in folded_words("borrowed_katakana") for half in halves)


def _is_edge(clue: TypedText, place: int) -> bool:
    return clue.edges[bisect_left(clue.edges, place)] == place


@cache
def _listed() -> tuple[re.Pattern[str], dict[str, str]]:
    sources = {spelling: source for source, *spellings in rows("ateji") for spelling in spellings}
    words = sorted({*sources, *folded_words("naturalised")}, key=lambda word: (-len(word), word))
    return re.compile("|".join(words)), sources


@cache
def _stems() -> tuple[re.Pattern[str], dict[str, str]]:
    words = {to_hiragana(word): source for word, source in rows("loan_stems")}
    kinds = (
        f"({'|'.join(word[:-1] for word in words if word.endswith(last))}){endings}"
        for last, endings in _STEM_ENDINGS.items()
    )
    return re.compile("|".join(kinds)), {word[:-1]: source for word, source in words.items()}


@cache
def _clipped_endings() -> dict[str, str]:
    return dict(rows("clipped_endings"))


@cache
def _signs() -> dict[str, list[str]]:
    return {word: signs for word, *signs in rows("two_senses")}

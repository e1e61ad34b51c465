"""Katakana words in a clue. They go by origin, not script: 珈琲 and げーむ count, メガネ does not."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from core.japanese.analysis import BORROWED, Analysis, Role, analyse, kinds_of
from core.japanese.analysis.text import NAMED_EMOJI
from core.japanese.clues.origins import Origin, origin_of, sounds_like_a_noise
from core.japanese.clues.twins import has_a_twin, is_drawn_out, shows
from core.japanese.dictionary import Pos, Tag, completions, lookup
from core.japanese.findings import Finding, Reason, Spot, findings
from core.japanese.kana import HIRAGANA, KANJI, KATAKANA, KATAKANA_RUN, fold, is_hiragana, to_katakana
from core.japanese.tagger import tokenize
from core.japanese.word_lists import listed, rows

_RARE = {2: 42, 3: 42, 4: 45}  # costs, by length
_STRAY, _EVERYDAY = 45, 3.4  # a cost, and a frequency
_IN_KANA = Tag.COMMON_ENTRY | Tag.USUALLY_KANA
_RUNS_WEIGHED = 8  # past this many katakana words, only those that the model knows are found

_LATIN_RUN = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]++(?:[-'&.]?[A-Za-z0-9À-ÖØ-öø-ɏ])*+")
_LAUGHTER_OR_FACE = re.compile(r"(?i)w+|orz|otl|xd+|zz+|([a-z])[-_.]\1|ToT|TvT|m9")
_PICTURES = re.compile(
    f"[\U0001f000-\U0001faff\u2600-\u2604\u260e-\u2660\u2668\u2672-\u2727\u231a-\u23ff\u2b50{NAMED_EMOJI}]+"
)
_SPELT_APART = re.compile(
    f"(?<![{KATAKANA}])(?:[{KATAKANA}ー]{{1,2}}[・ .、,/]){{1,8}}[{KATAKANA}ー]{{1,3}}"
    f"|(?:[{HIRAGANA}ー][・ ./]){{2,8}}[{HIRAGANA}ー]"
)
_HEARD_AS_A_NOISE = re.compile(
    "(?:と|って)(?:いう|言う)?(?:音|おと|鳴|叩|たた|割れ|はじけ|弾け|張|来|くる|きた|こない|響|なる|伸ば|立て|す[るれ]|し[たてま]|動|回|光|冷え|飛|広が)|っと"
)
# A pause after which the sentence does not go on, or second thoughts.
_BREAK = re.compile(
    r"[っッ]?(?:\.\.|[、。・]{2})\W*+(?![のでにをがはと]|みたい|って|っぽ)"
    r"|[\Wっッ]+(?:いや|あっ?\W|あぶ|危|おっと|じゃな|ではな|でなく|もとい|違|ちが|間違|ごめん|やば|え[ーっ]+と)"
)
_CUT_SHORT = re.compile(
    f"(?<![{KATAKANA}ー])(?:[{KATAKANA}ー]{{2,8}}?(?={_BREAK.pattern})|[{KATAKANA}ー]{{3,8}}+)"
    f"|(?<![{KATAKANA}ー])[ア-ヂツ-ワ][{KATAKANA}ー]?(?=[{KANJI}])|(?<=[{KANJI}きしみ])[{KATAKANA}ー]{{2}}"
    f"|(?<!\\w)[{HIRAGANA}ー]{{2,8}}?(?={_BREAK.pattern})"
)
_AFTER_A_NOUN = re.compile(f"[のでにをがはもやへ{KANJI}]|みたい|から")
_LIKE_AN_ADVERB = re.compile("っと(?:する|し[たてま])")  # ふらっとする
_SURU = re.compile("す[るれ]|し(?:[てた]|ま[すしせ]|な[いがく]|よ|ちゃ)")
_STEMS = {fold(word): source for word, source in rows("origins", "stems")}
_VERBS, _ADJECTIVES = ([w[:-1] for w in _STEMS if w.endswith(last)] for last in "るい")
_SLANG = re.compile(
    f"({'|'.join(_VERBS)})(?:る|[らりれ](?=[なまばたれせ、])|ろう|っ[たてちと]|り)"
    f"|({'|'.join(_ADJECTIVES)})(?:い|かった|くて|くな|すぎ|過ぎ)"
)
_ATEJI = {spelling: source for source, *spellings in rows("origins", "ateji") for spelling in spellings}
_LISTED = re.compile("|".join(sorted({*_ATEJI, *listed("origins", "naturalised")}, key=len, reverse=True)))
_REASONS = {Origin.LOAN: Reason.LOANWORD, Origin.NAME: Reason.NAME, Origin.NATURALISED: Reason.NATURALISED}


def find_loanwords(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """Each loanword once, in order. Words in `ignoring` are excused, but not longer ones that hold them."""
    clue = analyse(text)
    pictures = [Spot(*run.span(), Reason.PICTURE, False) for run in _PICTURES.finditer(clue.text)]
    return findings(clue, sorted(spot_loanwords(clue) + pictures), ignoring)


def spot_loanwords(clue: Analysis) -> list[Spot]:
    """In order, without overlaps: of two finders, the earlier wins."""
    taken, spots = bytearray(len(clue.text)), []
    for finder in (_slang, _listed, _disguised, _katakana, _spelt_apart, _cut_short, _latin):
        for spot in finder(clue):
            if not any(taken[spot.start : spot.end]):
                taken[spot.start : spot.end] = b"\1" * (spot.end - spot.start)
                spots.append(spot)
    return sorted(spots)


def _disguised(clue: Analysis) -> Iterator[Spot]:
    """Loanwords in hiragana, where they hide among native words: あると is rarely アルト."""
    likeliest = {piece[:2] for piece in clue.pieces if piece.disguised}
    strays = {at for p in clue.pieces if p.end - p.start == 1 and p.cost > _STRAY for at in p[:2]}
    for piece in (piece for piece in clue.suspected if piece.disguised):
        (start, end), size = piece[:2], len(piece.word)
        rare = piece.cost >= _RARE.get(size, 255)
        sure = (start, end) in likeliest and piece.word not in listed("origins", "coined")
        if is_hiragana(clue.spelling(piece)):
            # A short word that is rare, or beside stray kana, may be part of one that we lack: いのっち.
            sure = sure and not rare and (size > 3 or strays.isdisjoint((start, end)))
            sure = sure and not (_LIKE_AN_ADVERB.match(clue.text, end - 2) or is_drawn_out(clue, piece))
        elif not sure:  # a doubt must not hide the katakana of わかすポット
            continue
        if not (rare and size < 3) and not is_a_noise(clue, start, end):
            # Of けしごむ, the dictionary writes only the ゴム in katakana.
            parts = (part for entry in lookup(piece.word) for part in KATAKANA_RUN.findall(entry.kana))
            sure = (sure or shows("borrowed", clue, start, end)) and not shows("native", clue, start, end)
            yield Spot(start, end, Reason.HIRAGANA, sure, next(parts, to_katakana(piece.word)))


def _katakana(clue: Analysis) -> Iterator[Spot]:
    for count, run in enumerate(KATAKANA_RUN.finditer(clue.text)):
        word, (start, end) = run[0], run.span()
        if count >= _RUNS_WEIGHED:
            yield from [Spot(start, end, Reason.LOANWORD, True)] if kinds_of(word) == {BORROWED} else []
            continue
        # チル alone could be 散る, but what makes チルる also makes チルする.
        is_a_verb = _SURU.match(clue.text, end) and clue.folded[start:end] in (*_VERBS, *_ADJECTIVES)
        settled = bool(is_a_verb) or shows("borrowed", clue, start, end)
        first, last = clue.word_around(start, end)
        whole, origin = clue.text[first:last], origin_of(word)
        if (settled and origin is Origin.NATIVE) or (whole != word and _is_clipped(word, whole)):
            origin = Origin.LOAN
        if origin is Origin.NATIVE or (fold(whole) in listed("origins", "native") and not settled):
            continue
        noise = origin is Origin.NOISE and not _AFTER_A_NOUN.match(clue.text, end)
        if noise or is_a_noise(clue, start, end) or (whole != word and _is_a_native_predicate(whole)):
            continue
        sure = origin in (Origin.LOAN, Origin.NAME) and not shows("native", clue, start, end)
        sure = sure and (settled or whole != word or not has_a_twin(word))
        if sure and whole != word:
            yield Spot(first, last, Reason.MIXED, True, word)
        elif not (clue.text.startswith(("ら", "っ", "り"), end) and _is_a_native_predicate(word + "る")):
            yield Spot(start, end, _REASONS.get(origin, Reason.UNKNOWN), sure)


def _is_a_native_predicate(word: str) -> bool:
    """ハブる and パクる. Borrowed stems are listed, and have been found by now."""
    return any(e.main_pos & (Pos.VERB | Pos.ADJECTIVE) and e.spelling == word for e in lookup(word))


def _is_clipped(word: str, compound: str) -> bool:
    """ドラ alone is a gong, but the analyser knows 朝ドラ as a word of mixed origin."""
    is_mixed = len(word) < 4 and any(t.goshu == "混" and word in t.lemma for t in tokenize(compound))
    return is_mixed or fold(compound) in listed("origins", "borrowed")


def is_a_noise(clue: Analysis, start: int, end: int) -> bool:
    """ピンと張る holds no pin, and ガオーと吠える no one's name; but パンと牛乳 holds bread."""
    word = to_katakana(clue.text[start:end])
    if not re.match("と(?!か)|って|っと", clue.text[end : end + 2]) or not sounds_like_a_noise(word):
        return False
    if _HEARD_AS_A_NOISE.match(clue.text, end):
        return True
    verbs = (p for p in clue.pieces if end < p.start <= end + 2 and p.role is Role.PREDICATE)
    verb = any(not clue.spelling(piece).startswith(("い", "言")) for piece in verbs)
    everyday = fold(word) in listed("origins", "everyday")
    return not everyday and (verb or not any(entry.frequency for entry in lookup(word)))


def _spelt_apart(clue: Analysis) -> Iterator[Spot]:
    for run in _SPELT_APART.finditer(clue.text):
        word = re.sub(r"\W", "", run[0])
        if BORROWED in kinds_of(word):
            yield Spot(*run.span(), Reason.LOANWORD, False, to_katakana(word))


def _cut_short(clue: Analysis) -> Iterator[Spot]:
    """The start of a common loanword, broken off (カメ…いや), misspelt (タクシ) or clipped (モバ充)."""
    for run in islice(_CUT_SHORT.finditer(clue.text), _RUNS_WEIGHED):
        word, compound = run[0], clue.text[slice(*clue.word_around(*run.span()))]
        if compound != word:
            whole = not any(entry.tags & (Tag.ABBREVIATION | Tag.SLANG) for entry in lookup(compound))
        elif _BREAK.match(clue.text, run.end()):
            whole = is_hiragana(word) and any(entry.common for entry in lookup(word))  # あれ…
        else:  # カメ is whole, but not サッカ for 作家, nor アカ, which is also short for a loanword
            nouns = [e for e in lookup(word) if Pos.NOUN in e.main_pos and (e.tags & _IN_KANA or word[2:])]
            whole = any(e.kana == word or Tag.USUALLY_KANA in e.tags for e in nouns)
            is_short = any(Tag.ABBREVIATION in entry.tags for entry in lookup(word))
            whole = (whole and not is_short) or fold(word) in listed("origins", "native")
        longer = () if whole or not word[1:] else completions(word, _EVERYDAY)
        loans = [k for _, k in longer if k[len(word) :] and not is_hiragana(k) and BORROWED in kinds_of(k)]
        if loans or not (whole or word[1:]):  # any one kana starts some loanword
            yield Spot(*run.span(), Reason.LOANWORD, False)


def _latin(clue: Analysis) -> Iterator[Spot]:
    for run in _LATIN_RUN.finditer(clue.text):
        start, end = run.span()
        last = clue.word_around(start, end)[1] if len(run[0]) == 1 and run[0].isupper() else end
        # W杯 and X線 are loanwords. U字 and A型 only name a shape or a class.
        if last > end and clue.text[end] not in "字型形級脚":
            yield Spot(start, last, Reason.LATIN, True)
        elif _LAUGHTER_OR_FACE.fullmatch(run[0]):
            continue
        elif len(run[0]) > 1 or re.fullmatch("[0-9][mgLlDK]", clue.text[start - 1 : end]):
            yield Spot(start, end, Reason.LATIN, True)
        elif clue.text[end : end + 1].isalnum():  # the o of (^o^) is a mouth
            yield Spot(start, end, Reason.LATIN, False)


def _slang(clue: Analysis) -> Iterator[Spot]:
    """サボる and エモい, in any inflection. In hiragana they must start a word: さぼる, but not むさぼる."""
    for word in _SLANG.finditer(clue.folded):
        start, stem = word.start(), word[word.lastindex or 0]
        if clue.text.startswith(stem, start):
            # The ばず of 思えばずっと is made of everyday words.
            grammar = all(p.kind.lemma for p in clue.pieces if start <= p.start < start + len(stem))
            whole = stem in listed("origins", "stems in hiragana") and start in clue.joints and not grammar
        else:
            whole = not re.match(f"[{KATAKANA}ー]", clue.text[start - 1 : start])
        if whole:
            yield Spot(*word.span(), Reason.MIXED, True, _STEMS.get(stem + "る") or _STEMS[stem + "い"])


def _listed(clue: Analysis) -> Iterator[Spot]:
    """Ateji and naturalised words, where they are whole: 印度, but not in 捺印度合い."""
    for word in _LISTED.finditer(clue.folded):
        start, end = word.span()
        runs = [run.span() for run in KATAKANA_RUN.finditer(clue.text, max(start - 1, 0), end + 1)]
        in_longer_katakana = any(first < start or last > end for first, last in runs)
        # かつ丼 feels native, but カツ丼 sets its borrowed half apart.
        shows_a_loanword = any(clue.folded[slice(*run)] in listed("origins", "borrowed") for run in runs)
        if {start, end} <= clue.joints and not in_longer_katakana and not shows_a_loanword:
            source = _ATEJI.get(word[0], "")
            yield Spot(start, end, Reason.ATEJI if source else Reason.NATURALISED, bool(source), source)

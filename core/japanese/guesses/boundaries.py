"""Where a message spells the topic: is that the whole word, part of a compound, or chance?"""

import re

from core.japanese.analysis import BORROWED, Analysis, Piece, Role, squash
from core.japanese.clues.loanwords import is_a_noise
from core.japanese.dictionary import Tag, lookup
from core.japanese.guesses import wrapping
from core.japanese.guesses.spellings import Place, Spellings
from core.japanese.guesses.wrapping import LEADS, REACH, clause_after, clause_before, closes, is_empty_tail
from core.japanese.kana import KATAKANA, is_hiragana, is_kana
from core.japanese.word_lists import listed
from core.japanese.words.nouns import find_noun

# The topic's cost in hiragana. Any other everyday loanword costs about 50.
_FRAMED, WRAPPED, _AMONG_TALK, _RESPELT = -40, 18, 50, 32
_FAMILIAR = 48
_KATAKANA_RUN = re.compile(f"(?:・?[{KATAKANA}ー])*")
_LATIN_WORDS = re.compile("[a-z]+(?:[ -][a-z]+)*|.", re.DOTALL)
_THINGS = (("名詞", "一般"), ("名詞", "助数詞可能"))
_AS_A_GUESS = re.compile(r"もしか|ひょっと|[わ分]かった|答|こたえ|正解|たぶん|多分|じゃ|でしょ|か[なも]|\?")
_CLEAR_ENDING = re.compile("[だやかなねよわ]|じゃ|です|っす")


def is_a_piece(message: Analysis, place: Place, cost: int) -> bool:
    """Whether these kana, as a noun of this cost, are a whole piece on the best path."""
    whole = (place.start, BORROWED, message.folded[slice(*place)])
    pieces = message.expecting([(*place, cost)])
    return any((p.start, p.kind, p.word) == whole for p in pieces) and not is_a_noise(message, *place)


def latin_holding(message: Analysis, place: Place) -> Place | None:
    """The word, or the phrase that it is part of (ice hockey), or None if it is inside another word."""
    text, (start, end) = message.folded, place
    if re.match("[a-z]", text[start - 1 : start]) or re.match("w*+[a-z]", text[end : end + REACH]):
        return None
    phrase = next(run for run in _LATIN_WORDS.finditer(text) if run.end() > start)
    others = text[phrase.start() : start].split()[-1:] + text[end : phrase.end()].split()[:1]
    is_alone = all(len(word.strip("w")) < 3 or wrapping.is_talk(word) for word in others)
    return place if is_alone else Place(*phrase.span())


def katakana_beside(text: str, place: Place) -> tuple[str, str]:
    """What the place's run of katakana has before it and after it."""
    sides = (text[max(place.start - REACH, 0) : place.start][::-1], text[place.end : place.end + REACH])
    left, right = (run[0] if (run := _KATAKANA_RUN.match(side)) else "" for side in sides)
    return left[::-1].lstrip("ー") if _KATAKANA_RUN.fullmatch(text[place.start]) else "", right


def word_holding(message: Analysis, pieces: list[Piece], topic: Spellings, place: Place) -> Place | None:
    """The topic, or the compound that it is part of (缶ビール), or None if it is spelt by chance."""
    text, (start, end) = message.text, place
    if text[start:end].isascii():
        return latin_holding(message, place)
    in_hiragana, run = is_hiragana(text[start]), _katakana_around(text, place)
    if (in_hiragana or run == place) and (longer := _longer_word(text, topic, place)):
        is_borrowed = any(Tag.KATAKANA in entry.tags for entry in lookup(text[slice(*longer)]))
        return longer if is_borrowed or not in_hiragana else None
    if in_hiragana and not _is_meant(message, topic, place):
        return None
    if run != place:
        return run
    first, last = message.word_around(start, end)
    if (first, last) != place and topic.is_another_word(text[first:last], however_rare=True):
        return Place(first, last)  # じむしょく
    for piece in reversed([piece for piece in pieces if piece.end <= start][-3:]):
        # Any kana can be cut into fillers, so a familiar noun comes first: もも is not も + も.
        familiar = piece.role is Role.NOUN and len(piece.word) > 1 and piece.cost < _FAMILIAR
        free = not familiar and LEADS.make_up(clause_before(text, start))
        if piece.end == start and not free and _leads(message, piece):
            start = piece.start
    for piece in [piece for piece in pieces if piece.start >= end][:3]:
        if piece.start == end and _follows(message, piece):
            end = piece.end
    return Place(start, end)


def _is_meant(message: Analysis, topic: Spellings, place: Place) -> bool:
    """The more its clause looks like an answer, the less of a surprise the topic is in hiragana."""
    text, (start, end) = message.text, place
    lead, tail = clause_before(text, start), clause_after(text, end)
    cost = _RESPELT * (text[start:end] not in topic.usual)  # そうだね is seldom ソーダ
    if not wrapping.is_wrapped(text, start, end) or squash(tail) == "と":  # いやほんと
        trails_off = text[end - 1] + tail == "ー"  # もう3さいだー
        return not trails_off and is_a_piece(message, place, cost + _AMONG_TALK)
    if len(lead) > 3 and closes(tail) and LEADS.make_up(lead):  # もしかして…かな
        return is_a_piece(message, place, cost or _FRAMED)
    # これすきー is a sentence of its own, unless it is put as a guess.
    said = (p for p in message.pieces if p.start < start < p.end or (p[:2] == place and not p.disguised))
    is_said = text[end - 1] == "ー" and any(piece.kind.pos1 in ("形状詞", "動詞") for piece in said)
    if lead and is_said and not _AS_A_GUESS.search(lead + text[end : end + REACH]):
        return is_a_piece(message, place, cost + _AMONG_TALK)
    return is_a_piece(message, place, cost + (0 if closes(tail) or not squash(tail) else WRAPPED))


def _longer_word(text: str, topic: Spellings, place: Place) -> Place | None:
    """ぱんだ is a panda and でびる a devil, though ぱんだよ is bread: the better wrapped reading wins."""
    start, end = place
    lead, tail = clause_before(text, start), clause_after(text, end)
    spans = [(first, end) for first in range(start - min(len(lead), 6), start)]
    spans += [(start, last) for last in range(end + 1, end + min(len(tail), 6) + 1)]
    for first, last in (*spans, (start - len(lead), end + len(tail))):
        rest = text[last : end + len(tail)]
        ends_well = last == end or not rest.strip("ーっw") or (closes(rest) and not rest.startswith("と"))
        if ends_well and LEADS.make_up(text[start - len(lead) : first]):
            # Only clear wrapping outweighs a rare word: びるだ is ビル, but ちぇすと is not チェス.
            clear = first == start and last - end < 3 and _CLEAR_ENDING.match(tail) and is_empty_tail(tail)
            cuts_a_lead = last == end and first > start - len(lead) and LEADS.make_up(lead)  # 答えはすきー
            however_rare = not (clear and last - first < 7)
            if not cuts_a_lead and topic.is_another_word(text[first:last], however_rare=however_rare):
                return Place(first, last)
    return None


def _katakana_around(text: str, place: Place) -> Place:
    """Wrapping may be in katakana too (ビールデス), but only a listed piece: パーマン is no パーマ."""
    word, (left, right) = text[slice(*place)], katakana_beside(text, place)
    led = len(squash(left)) > 1 and left in LEADS and not find_noun(left + word)
    slight = right in wrapping.ENDINGS or (right in wrapping.FILLERS and right not in "ンスト")
    wraps = slight and (is_empty_tail(right) or is_empty_tail(clause_after(text, place.end)))
    ended = is_hiragana(word) or not squash(right) or (wraps and not find_noun(word + right))
    return Place(place.start - (0 if led else len(left)), place.end + (0 if ended else len(right)))


def _leads(message: Analysis, piece: Piece) -> bool:
    """A noun or a verb stem makes a compound: 缶ビール and 焼きプリン, but not 絶対ビール."""
    word, kind = message.spelling(piece), piece.kind
    if kind == BORROWED:
        return not wrapping.is_talk(piece.word) and word not in LEADS
    if word in listed("answers", "guessing") or word.isascii() or (len(word) > 1 and word in wrapping.EMPTY):
        return False
    if piece.role is Role.PREDICATE:
        return not is_kana(word[-1]) or (kind.pos1 == "動詞" and kind.form == "連用形" and len(word) > 1)
    free = (kind.pos2 == "副詞可能" and word not in "春夏秋冬朝昼夜") or kind.pos1 == "代名詞"
    return piece.role in (Role.NOUN, Role.PREFIX, Role.SUFFIX) and not free


def _follows(message: Analysis, piece: Piece) -> bool:
    word, rest = message.spelling(piece), clause_after(message.text, piece.start)
    if piece.kind == BORROWED:
        wraps = word in LEADS or rest in LEADS or (len(word) < 3 and is_empty_tail(rest))
        return not wraps and not wrapping.is_talk(piece.word)
    converted = piece.kind.pos2 in ("サ変可能", "名詞的", "固有名詞") and not is_hiragana(word)  # チワワ犬
    thing = (converted or piece.kind[:2] in _THINGS) and word not in "味派式音色製用型"
    return thing and wrapping.says_something(message, piece) and not is_empty_tail(rest)

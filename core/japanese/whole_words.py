"""Where a message holds a given word itself, and not a longer word that contains it."""

import re
from typing import NamedTuple

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.fragments import is_listed, squash
from core.japanese.hidden_loanwords import noun_margin
from core.japanese.kana import to_hiragana, to_katakana
from core.japanese.lexicon import Role
from core.japanese.pieces import STAND_IN, read
from core.japanese.spellings import Spellings
from core.japanese.tagger import tokenize
from core.japanese.typed_text import HIRAGANA, KANJI, KATAKANA, LETTER, TypedText
from core.japanese.wrapping import closes, is_empty_clause, is_empty_lead, is_empty_tail, without_reasoning

REACH = 30  # how far from a word its neighbours are read
_CLAUSE = re.compile(f"[{LETTER}]*")
_KATAKANA_RUN, _HIRAGANA_RUN = (re.compile(f"[{kana}ー]*") for kana in (KATAKANA, HIRAGANA))
_DOTTED_KATAKANA, _DOTTED_HIRAGANA = (re.compile(f"[{kana}ー・]*") for kana in (KATAKANA, HIRAGANA))
# びるだ is ビル before it is a builder. Slighter endings do not outweigh even a rare word: がむて, ちぇすと.
_CLEAR_ENDING = re.compile("(?:[だやかなねよわ]|じゃ|で[すし]|っす|[ーっぁぃぅぇぉ]*$)")
_LATIN_RUN = re.compile("[A-Za-z]*")
# How much likelier a noun must be than a native reading of the same hiragana, in powers of ten.
_MARGIN_IN_AN_ANSWER, _MARGIN_IN_A_CLUE = 4.0, 4.5


class Place(NamedTuple):
    start: int
    end: int


def in_an_answer(message: TypedText, word: Spellings) -> list[Place]:
    return [place for place in places_spelling(message, word) if stands_as_an_answer(message, word, place)]


def places_spelling(message: TypedText, word: Spellings) -> list[Place]:
    places: list[Place] = []
    for start, end in word.find(message):
        repeated = places and places[-1].end == start  # ビールビール
        places.append(Place(places.pop().start if repeated else start, end))
    return places


def stands_as_an_answer(message: TypedText, word: Spellings, place: Place) -> bool:
    """A compound is another answer: 缶ビール is not ビール."""
    if _inside_a_listed_word(word, message.text, place) or _ends_a_name(message.text, place):
        return False
    return _answers(word, *around(message, place))


def in_a_clue(clue: TypedText, word: Spellings) -> list[Place]:
    """A compound gives the word away all the same: 缶ビール holds ビール, though ビールス does not."""
    places = (Place(*span) for span in word.find(clue))
    return [place for place in places if _gives_away(word, *around(clue, place))]


def clause_before(text: str) -> str:
    return _run_before(_CLAUSE, text[-REACH:])


def clause_after(text: str) -> str:
    return _run_after(_CLAUSE, text[:REACH])


def around(message: TypedText, place: Place) -> tuple[str, str, str]:
    """The clause before a word, the word, and the clause after it."""
    text, (start, end) = message.text, place
    return (
        clause_before(text[max(start - REACH, 0) : start]),
        text[start:end],
        clause_after(text[end : end + REACH]),
    )


def _answers(word: Spellings, before: str, typed: str, after: str) -> bool:
    if typed.isascii():
        return _stands_in_latin(before, after)
    if _starts_a_longer_word(word, typed, after) or _ends_a_longer_word(word, before, typed):
        return False
    if word.is_another_word(typed) and not is_empty_lead(before):  # おなかぱんぱん
        return False
    if _in_hiragana(typed):
        # Script shows no edges here, so the neighbours must: かれー is in おつかれー by chance.
        wrapped = is_empty_lead(without_reasoning(before)) and is_empty_tail(after)
        if wrapped and len(before) != 1 and not (after and _is_also_native(typed)):
            return True
        return noun_margin(before[-12:], typed, after[:12]) > _MARGIN_IN_AN_ANSWER and not _makes_a_compound(
            before
        )
    left, right = _run_before(_KATAKANA_RUN, before).lstrip("ー"), _run_after(_KATAKANA_RUN, after)
    # Wrapping may be typed in katakana too (ビールデス), but little of it: any word can be cut into fillers.
    led = not left or (len(left) > 1 and is_listed(left, "answer_leads"))
    ended = (is_empty_tail(right) or is_empty_tail(after)) and (
        len(squash(right)) < 3 or is_listed(right, "answer_endings")
    )
    return led and ended and not _makes_a_compound(before)


def _gives_away(word: Spellings, before: str, typed: str, after: str) -> bool:
    if typed.isascii():
        return _stands_in_latin(before, after)
    if _in_hiragana(typed):
        if (
            _starts_a_longer_word(word, typed, after)
            or to_hiragana(after).startswith(typed)
            or before.endswith(typed)
        ):
            return False
        return not (before or after) or noun_margin(before[-12:], typed, after[:12]) > _MARGIN_IN_A_CLUE
    left, right = _run_before(_KATAKANA_RUN, before).lstrip("ー"), _run_after(_KATAKANA_RUN, after)
    if not re.match(f"[{KATAKANA}]", typed):
        left = ""
    # パン is in メロンパン, whose other half is a word too, but not in パンダ or パンパン.
    return all(
        not part.strip("ー")
        or (len(part) > 2 and part != typed and any(entry.common for entry in lookup(part)))
        for part in (left, right)
    )


def _inside_a_listed_word(word: Spellings, text: str, place: Place) -> bool:
    """ミルクティー, クリスマス・ツリー and いんすぱいあ: the whole run of one script is another word."""
    run = _DOTTED_HIRAGANA if _in_hiragana(text[place.start]) else _DOTTED_KATAKANA
    left = _run_before(run, text[max(place.start - REACH, 0) : place.start])
    right = _run_after(run, text[place.end : place.end + REACH])
    whole = left + text[place.start : place.end] + right
    led = len(left) != 1 and is_empty_lead(left)
    ended = is_empty_tail(right) and _CLEAR_ENDING.match(right)
    wrapped = run is _DOTTED_HIRAGANA and len(left + right) <= 2 and led and ended
    return bool(left or right) and word.is_another_word(whole.strip("・"), however_rare=not wrapped)


def _ends_a_name(text: str, place: Place) -> bool:
    """A dot joins a name (ぴーたー・ぱん), or the analyser knows it (しゃーろっく)."""
    before = text[max(place.start - REACH, 0) : place.start]
    left = _run_before(_HIRAGANA_RUN, before.removesuffix("・"))
    if not left or is_empty_clause(left) or not _in_hiragana(text[place.start]):
        return False
    if before.endswith("・"):
        return True
    first, *others = tokenize(to_katakana(left + text[place.start : place.end]))
    return not others and first.goshu in ("固", "外")


def _stands_in_latin(before: str, after: str) -> bool:
    return not _run_before(_LATIN_RUN, before) and not _run_after(_LATIN_RUN, after).strip("wW")


def _starts_a_longer_word(word: Spellings, typed: str, after: str) -> bool:
    """ぱんだ is a panda and ビール瓶 a bottle, but パンだ and ぱんだよ are bread."""
    in_hiragana = _in_hiragana(typed)
    for size in range(1, min(len(after), 8) + 1):
        rest = after[size:]
        if not word.is_another_word(typed + after[:size], however_rare=size > 1 or not in_hiragana):
            continue
        if not is_empty_tail(after):
            return not _in_hiragana(after) or size > 1 or is_empty_tail(rest) or not closes(after)
        # Both readings work, as in ぱん|だと思う and ぱんだ|と思う, unless the longer has the better ending.
        frequent = word.is_another_word(typed + after[:size])
        if frequent and (not rest.strip("ーっw") or (closes(rest) and not rest.startswith("と"))):
            return True
    return False


def _ends_a_longer_word(word: Spellings, before: str, typed: str) -> bool:
    """食パン and あんパン. If only wrapping precedes, the longer word must start at a joint of it."""
    wrapped = is_empty_lead(before)
    for size in range(1, min(len(before), 6) + 1):
        if wrapped and (not is_empty_lead(before[:-size]) or (size == 1 and not _in_hiragana(typed))):
            continue
        if word.is_another_word(
            before[-size:] + typed, however_rare=size > 1 or not _in_hiragana(before[-1])
        ):
            return True
    return False


def _makes_a_compound(before: str) -> bool:
    """Whether a noun or a verb stem comes just before: 缶ビール, 焼きプリン, but not 絶対ビール."""
    if is_empty_lead(before):
        return False
    previous = next((piece for piece in read(before + STAND_IN).pieces if piece.end == len(before)), None)
    if not previous:
        return bool(re.search(f"[{KANJI}]$", before))
    word, token = before[previous.start :], previous.token
    if (
        word in "笑草割"
        or word.isascii()
        or word in folded_words("guessing_words")
        or (len(word) > 1 and is_empty_clause(word))
    ):
        return False
    if previous.role is Role.PREDICATE:
        return bool(token and token.pos1 == "動詞" and token.conjugation.startswith("連用"))
    adverbial = token and (token.pos3 == "副詞可能" or token.pos1 == "代名詞")
    return previous.role in (Role.NOUN, Role.PREFIX, Role.SUFFIX) and not adverbial


def _is_also_native(typed: str) -> bool:
    """なん and いくら mostly ask a question, so wrapping alone does not make them ナン and イクラ."""
    entries = lookup(typed)
    return any(
        e.common and Tag.KATAKANA not in e.tags and e.main_pos & (Pos.PRONOUN | Pos.ADVERB) for e in entries
    )


def _in_hiragana(text: str) -> bool:
    return bool(re.match(f"[{HIRAGANA}]", text.lstrip("ー")))


def _run_after(run: re.Pattern[str], text: str) -> str:
    match = run.match(text)
    return match[0] if match else ""


def _run_before(run: re.Pattern[str], text: str) -> str:
    return _run_after(run, text[::-1])[::-1]

"""What surrounds an answer. Wrapping is whatever carries no content of its own: もしかして…ちゃう？"""

import re
from functools import cache, lru_cache

from core.japanese.clue_lists import folded_words
from core.japanese.kana import last_kana, to_hiragana
from core.japanese.pieces import Role, read
from core.japanese.typed_text import KANJI, KATAKANA

_NEGATIVE = "(?:では|じゃあ?|でわ|や|でも|とは|は|と|って)?(?:ない|なか|なく|なさ|ね[えぇ]|ありま?せん|ございません|あらへん|無い|無く|違|ちが|ちゃ[うい])"
_NEGATION = re.compile(
    f"(?:なわけ|のわけ|な訳|のはず|なはず|ってわけ|ってこと|ということ|のこと)?{_NEGATIVE}|じゃねー?[よしなわ]"
)
# Japanese asserts by asking in the negative: ビールじゃない？ is an answer, ビールじゃないよね is not.
_RHETORICAL = re.compile(
    "(?:のこと|ってこと|なん|なの)?(?:では|じゃあ?|や|と)?(?:ない|無い|なか|ね[えぇ]|ありません|なくて|なかった|違う|ちがう|ちゃう|違います|ちゃいます)[ーぁぃぅぇぉっ]*"
    "(?:(?:の|ん|のん|んす|と)?[ーぉ]*[.!w笑 ]{0,6}\\?|[のん]?(?:です|でしょう|だろう|す|っす|やろ)?か(?![らも])|[のん]ー*(?![ぁ-ゖ一-鿿])|っけ)"
    "|と?ちゃう[ーぅ]*(?![ぁ-ゖ一-鿿])|やなかと"
)
# After these, the word is part of a longer sentence: ビールの泡, ビールより強い.
_LINK = re.compile(
    "[のがをにはもへ]|より|なら|だから|やから|なので|だったら|だと|といえば|と言えば|以外|から|まで"
)
_LONGEST_ITEM = 14


def denies(tail: str) -> bool:
    """Whether what follows a word says that it is not the answer."""
    tail = to_hiragana(tail)
    attached = re.sub('^[ーっ」』"]*(?:[ .、,]+(?=では|じゃな))?', "", tail)
    return bool(_NEGATION.match(attached.removeprefix("なん")) and not _RHETORICAL.match(attached))


def is_empty_lead(text: str) -> bool:
    return all_listed(text, "answer_leads", "talk_loanwords")


def is_empty_tail(text: str) -> bool:
    """Whether the rest of a clause is nothing but endings and fillers."""
    squashed = _squash(text)
    if _LINK.match(squashed) and not (closes(text) or squashed in ("は", "のか")):
        return False
    return all_listed(text, "answer_endings", "answer_fillers") or (
        closes(text) and all_listed(text, "answer_endings", "answer_fillers", "answer_leads")
    )


def is_empty_clause(text: str) -> bool:
    return all_listed(text, "answer_leads", "answer_endings", "answer_fillers", "talk_loanwords")


def closes(tail: str) -> bool:
    """Whether the tail starts with an ending, perhaps after な, ん or だ: なんじゃない, だと思う."""
    squashed = _squash(tail)
    starts = {
        0,
        *(
            len(link)
            for link in ("なん", "なの", "だ", "や", "とか", "か", "あたり")
            if squashed.startswith(link)
        ),
    }
    endings = _items("answer_endings")
    return any(
        squashed[start:end] in endings for start in starts for end in range(start + 1, start + _LONGEST_ITEM)
    )


def has_content(tail: str) -> bool:
    """Whether a tail goes on to say something. Kana that no list or dictionary explains is taken for dialect."""
    if is_empty_tail(tail):
        return False
    if _LINK.match(_squash(tail)):
        return True
    for piece in read(tail := "ペン" + tail).pieces[1:]:
        word = tail[piece.start : piece.end]
        if piece.role in (Role.NOUN, Role.PREDICATE, Role.SUFFIX) and not is_empty_clause(word):
            if re.search(f"[{KANJI}{KATAKANA}]", word) or (len(word) > 1 and piece.cost < 6):
                return True
    return False


@lru_cache(maxsize=2048)
def all_listed(text: str, *lists: str) -> bool:
    squashed, items = _squash(text), _items(*lists)
    reached = {0}
    for start in range(len(squashed)):
        if start in reached:
            ends = range(start + 1, min(start + _LONGEST_ITEM, len(squashed)) + 1)
            reached.update(end for end in ends if squashed[start:end] in items)
    return len(squashed) in reached


@lru_cache(maxsize=2048)
def _squash(text: str) -> str:
    """Without laughter and drawn-out sounds: かなぁ〜w, かなあ and かな are the same."""
    kept = ""
    for letter in re.sub("[ーっぁぃぅぇぉ]|w+(?![a-z])", "", to_hiragana(text).lower()):
        vowel = last_kana(kept[-1:] + "ー") if letter in "あいうえお" and kept else ""
        if not (letter == vowel and letter in "あえ") and not (letter == "う" and vowel in ("お", "う")):
            kept += letter
    return kept


@cache
def _items(*lists: str) -> frozenset[str]:
    return frozenset(_squash(item) for name in lists for item in folded_words(name)) - {""}

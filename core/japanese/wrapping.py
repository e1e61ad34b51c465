"""What surrounds an answer. Wrapping is whatever carries no content of its own: もしかして…ちゃう？"""

import re
from functools import cache, lru_cache

from core.japanese.clue_lists import folded_words
from core.japanese.kana import last_kana, to_hiragana
from core.japanese.pieces import STAND_IN, Role, read
from core.japanese.typed_text import HIRAGANA, KANJI, KATAKANA

_END = f"(?![{HIRAGANA}{KANJI}])"
_NEGATION = re.compile(
    "(?:なんか|なん|[なの]わけ|な訳|[なの]はず|ってわけ|ってこと|ということ|のこと|だけ|っぽく|の可能性|の線)?"
    "(?:では|じゃあ?|でわ|や|でも|とは|は|と|って|も|が|で)?(?:絶対|ぜったい|多分|たぶん|さすがに|全然)?"
    "(?:ない|なか|なく|なさ|なし|ね[えぇ]|ありません|ありえ|あり得|ございません|あらへん|無[いくさし]|違|ちが|ちゃ[ういっ])"
    "|じゃねー?[よしなわ]|(?:だ?と|に)は(?:思|おも)"
)
# Japanese asserts by asking in the negative: ビールじゃない？ is an answer, ビールじゃないよね is not.
_RHETORICAL = re.compile(
    "(?:のこと|ってこと|なん|なの)?(?:っぽく|では|じゃあ?|や|と|で)?"
    "(?:ない|無い|なか(?:ろう?)?|ね[えぇ]|ありません|なくて|なかった|違う|ちがう|ちゃう|違います|ちがいます|ちゃいま[すっ])[ーぁぃぅぇぉっ]*"
    "(?:(?:の|ん|のん|と|です)?[ーぉ]*[.!w笑 ]{0,6}\\?"
    f"|[のん]?(?:です|でしょう?|だろう?|っ?す|やろう?)?か(?![らも])|[のん]ー*{_END}|っけ|ん(?:です|す)?[ー ]*\\?)"
    f"|(?:なん|なの)?と?ちゃう[ーぅ]*{_END}|(?:や|じゃ)なかと|(?:じゃ|っぽく)ね[えぇー]*{_END}|かもしれ"
)
# Second thoughts about a word that has been said already.
_HINDSIGHT = re.compile(
    "(?:思|おも)ってた|か?と(?:思|おも)った|のに|なかった|かったん|ないのか(?![なし?])|(?:違う|ちがう|ちゃう)んかい"
)
# After these, the word is part of a longer sentence: ビールの泡, ビールより強い.
_LINK = re.compile(
    "[のがをにはもへ]|より|なら|だから|やから|なので|だたら|だと|といえば|と言えば|以外|から|まで|みたい|系"
)
_BEFORE_AN_ENDING = ("", "なん", "なの", "だ", "や", "とか", "か", "あたり", "じゃ", "かな", "ん")
_LONGEST_ITEM = 14


def denies(tail: str) -> bool:
    """Whether what follows a word says that it is not the answer."""
    attached = re.sub('^[ーっ」』"]*(?:[ .、,]+(?=では|じゃな))?', "", to_hiragana(tail))
    return bool(_NEGATION.match(attached) and not _RHETORICAL.match(attached))


def looks_back(tail: str) -> bool:
    """ワインかと思った and ワインじゃないのか are about an answer that failed."""
    return bool(_HINDSIGHT.search(to_hiragana(tail)))


def is_empty_lead(text: str) -> bool:
    return all_listed(text, "answer_leads")


def is_empty_tail(text: str) -> bool:
    """Whether the rest of a clause is nothing but endings and fillers."""
    return (
        _squash(text) in ("は", "で")
        or all_listed(text, "answer_fillers")
        or (closes(text) and is_empty_clause(text))
    )


def is_empty_clause(text: str) -> bool:
    return all_listed(text, "answer_leads", "answer_endings", "answer_fillers", "answer_afterwords")


def closes(tail: str) -> bool:
    """Whether the tail starts with an ending, perhaps after a small link: でしょ, なんじゃない, だと思う."""
    squashed, endings = _squash(tail), _items("answer_endings")
    starts = [len(link) for link in _BEFORE_AN_ENDING if squashed.startswith(link)]
    return any(
        squashed[start : start + size] in endings for start in starts for size in range(1, _LONGEST_ITEM)
    )


def has_content(tail: str) -> bool:
    """Whether a tail goes on to say something. Kana that no list or dictionary explains is taken for dialect."""
    if is_empty_tail(tail):
        return False
    if re.match(f"ー*(?:か|とか)[{KANJI}{KATAKANA}]+(?:か.?)?$", tail):  # ハムスターかリス
        return False
    if _LINK.match(_squash(tail)):
        return True
    text = STAND_IN + tail
    for piece in read(text).pieces:
        word = text[max(piece.start, len(STAND_IN)) : piece.end]
        meaningful = re.search(f"[{KANJI}{KATAKANA}]", word) or (len(word) > 1 and piece.cost < 6)
        if meaningful and piece.role in (Role.NOUN, Role.PREDICATE, Role.SUFFIX):
            if not all_listed(word, "answer_fillers"):
                return True
    return False


def is_listed(text: str, name: str) -> bool:
    return _squash(text) in _items(name)


@lru_cache(maxsize=2048)
def all_listed(text: str, *lists: str) -> bool:
    """Whether the text can be cut wholly into items of these lists."""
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
    kept = [""]
    for letter in re.sub("[ーっぁぃぅぇぉ]|w++(?![a-z])", "", to_hiragana(text).lower()):
        vowel = last_kana(kept[-1] + "ー") if letter in "あいうえお" else ""
        if not (letter == vowel or (letter, vowel) == ("う", "お")):
            kept.append(letter)
    return "".join(kept)


@cache
def _items(*lists: str) -> frozenset[str]:
    return frozenset(_squash(item) for name in lists for item in folded_words(name)) - {""}

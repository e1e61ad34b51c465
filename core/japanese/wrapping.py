"""What surrounds an answer. Wrapping is whatever carries no content of its own: もしかして…ちゃう？"""

import re

from core.japanese.clue_lists import folded_words
from core.japanese.fragments import all_listed, has_fragment_at, is_listed, squash
from core.japanese.kana import to_hiragana
from core.japanese.lexicon import Role
from core.japanese.pieces import STAND_IN, read
from core.japanese.typed_text import HIRAGANA, KANJI, KATAKANA

_END = f"(?![{HIRAGANA}{KANJI}])"
_NEGATION = re.compile(
    "(?:なんか|なん|[なの]わけ|な訳|[なの]はず|ってわけ|ってこと|ということ|のこと|だけ|っぽく|の可能性|の線)?"
    "(?:では|じゃあ?|でわ|や|でも|とは|は|と|って|も|が|で)?(?:絶対|ぜったい|多分|たぶん|さすがに|全然)?"
    "(?:な[いかくさし]|ね[えぇ]|ありません|ありえ|あり得|ございません|あらへん|無[いくさし]|違|ちが|ちゃ[ういっ])"
    "|じゃねー?[よしなわ]|(?:だ?と|に)は(?:思|おも)"
)
# Japanese asserts by asking in the negative: ビールじゃない？ is an answer, ビールじゃないよね is not.
_NOT = "ない|無い|なか(?:ろう?)?|ね[えぇ]|ありません|なくて|なかった|(?:違|ちが|ちゃ)(?:う|いま[すっ])"
_ASKING = (
    "(?:の|ん|のん|と|ん?です|んす|さ|ね)?[ーぉ]*[.!w笑 ]{0,6}\\?"
    f"|[のん]?(?:です|でしょう?|だろう?|っ?す|やろう?)?か(?![らも])|(?:の|ん|のん)ー*{_END}|っけ"
)
_RHETORICAL = re.compile(
    f"(?:のこと|の事|ってこと|なん|なの)?(?:っぽく|では|じゃあ?|や|と|で)?(?:{_NOT})[ーぁぃぅぇぉっ]*(?:{_ASKING})"
    f"|(?:なん|なの)?と?ちゃう[ーぅ]*{_END}|(?:や|じゃ)なかと|(?:のこと|の事|なん)?(?:じゃ|っぽく)(?:ね|ない)[えぇー]*{_END}"
    "|じゃなかったら[何な]|は(?:違|ちが)うー*\\?"
)
# Second thoughts about a word that has been said already, and endings that are also plain verbs.
_ASIDE = re.compile(
    "(?:思|おも)ってた|か?と(?:思|おも)った|のに|けど(?:違|ちが)うよ|かよ|なかった|かったん|ないのか(?![なし?])"
    f"|(?:違う|ちがう|ちゃう)んかい|^(?:じゃない|だった|でした|やろう)ー*{_END}(?!.?\\?)|^(?:やって|やった(?!り|っ|ん)|だけ(?!ど)|とも)"
)
# After these, the word is only a yardstick, or the start of a sentence: ビールより, ビール以外で.
_LINK = re.compile("より|以外(?!.*(?:ない|ん|無))|から|まで|[のがをにもへ]$")
_REASON = "から|なら|だったら|ので|といえば|と言えば|ってことは|ということは|なくて|けど"
_REASONING = re.compile(f"^.+(?:{_REASON})")
_LEADS_ON = re.compile(f".*(?:{_REASON})(?<!けど)")
_DIALECT_COPULA = re.compile(f"(?:だ|じゃ)(?![いけめしせ]|ったら)[{HIRAGANA}ー]{{0,4}}")
_OR_ANOTHER = re.compile(f"ー*(?:か|とか)[{KANJI}{KATAKANA}]+(?:か.?)?")
_BEFORE_AN_ENDING = ("", "なん", "なの", "だ", "や", "とか", "か", "あたり", "じゃ", "かな", "ん")


def denies(tail: str) -> bool:
    """Whether what follows a word says that it is not the answer."""
    attached = re.sub('^[ーっ」』"]*(?:[ .、,]+(?=では|じゃな))?', "", to_hiragana(tail))
    return bool(_NEGATION.match(attached) and not _RHETORICAL.match(attached))


def is_an_aside(tail: str) -> bool:
    """ワインかと思った is about an answer that failed, and ゲームやろう is an invitation."""
    return bool(_ASIDE.search(to_hiragana(tail)))


def is_empty_lead(text: str) -> bool:
    return all_listed(text, "answer_leads")


def without_reasoning(lead: str) -> str:
    """A lead less the reason or the hedge that it starts with: 泡があるなら, 違うかもしれんけど."""
    return lead if is_empty_lead(lead) else _REASONING.sub("", lead)


def is_empty_tail(text: str) -> bool:
    """Whether the rest of a clause is nothing but endings and fillers."""
    return (
        squash(text) in ("は", "で")
        or all_listed(text, "answer_fillers")
        or (closes(text) and is_empty_clause(text))
    )


def is_empty_clause(text: str) -> bool:
    return all_listed(text, "answer_leads", "answer_endings", "answer_fillers", "answer_afterwords")


def closes(tail: str) -> bool:
    """Whether the tail starts with an ending, perhaps after a small link: でしょ, なんじゃない, だと思う."""
    links = (link for link in _BEFORE_AN_ENDING if squash(tail).startswith(link))
    return has_fragment_at(tail, map(len, links), "answer_endings")


def leads_on(tail: str) -> bool:
    """Whether the word is only a step towards the next: アルコールってことは…"""
    return bool(_LEADS_ON.fullmatch(tail))


def offers_another(tail: str) -> bool:
    """The かリス of ハムスターかリス."""
    return bool(_OR_ANOTHER.fullmatch(tail))


def has_content(tail: str) -> bool:
    """Whether a tail speaks of anything but guessing. Kana that nothing explains is taken for dialect."""
    if _LINK.match(squash(tail)):
        return True
    if _DIALECT_COPULA.fullmatch(tail):
        return False
    text = STAND_IN + tail
    for piece in read(text).pieces:
        word = text[max(piece.start, len(STAND_IN)) : piece.end]
        meaningful = re.search(f"[{KANJI}{KATAKANA}]", word) or (len(word) > 1 and piece.cost < 6)
        if not meaningful or word.isascii() or piece.role not in (Role.NOUN, Role.PREDICATE, Role.SUFFIX):
            continue
        forms = {word, piece.token.lemma.partition("-")[0] if piece.token else word}
        if forms.isdisjoint(folded_words("guessing_words")) and not is_listed(
            word, "answer_fillers", "answer_afterwords"
        ):
            return True
    return False

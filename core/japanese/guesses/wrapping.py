"""What surrounds an answer. Wrapping is whatever carries no content of its own: もしかして…ちゃう？"""

import re
from functools import lru_cache

from core.japanese.analysis import SOUND, Analysis, Fragments, Piece, Role, squash
from core.japanese.dictionary import lookup
from core.japanese.kana import HIRAGANA, KANJI, KATAKANA, LETTER, is_hiragana
from core.japanese.tagger import tokenize
from core.japanese.word_lists import listed

REACH = 30  # how far from a word its neighbours are read
CLAUSE = re.compile(f"[{LETTER}]+")
LEADS, ENDINGS, FILLERS = (Fragments("answers", name) for name in ("leads", "endings", "fillers"))
EMPTY = Fragments("answers", "leads", "endings", "fillers", "afterwords")
_SMALL_WORDS = Fragments("answers", "fillers", "afterwords")
_CALLS = ("ひんと", "たいむ", "すとっぷ", "ちゃんす", "ぷりーず")  # whatever ends in one is a call too
_FAMILIAR = 42  # a word in hiragana that costs more than this is as likely to be dialect

_END = f"(?![{HIRAGANA}{KANJI}])"
_NEGATION = re.compile(
    "(?:なんか|なん|[なの]わけ|な訳|[なの]はず|ってわけ|ってこと|ということ|のこと|だけ|っぽく|の可能性|の線)?"
    "(?:では|じゃあ?|でわ|や|でも|とは|は|と|って|も|が|で)?(?:絶対|ぜったい|多分|たぶん|さすがに|全然)?"
    "(?:な[いかくさし]|(?<=.)ね[えぇ]|ありません|ありえ|あり得|ございません|あらへん|無[いくさし]|違|ちが|ちゃ[ういっ])"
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
# ワインかと思った is about an answer that failed, and ゲームやろう is an invitation.
ASIDE = re.compile(
    "(?:思|おも)ってた|か?と(?:思|おも)った|のに|けど(?:違|ちが)うよ|かよ|なかった|かったん|ないのか(?![なし?])"
    f"|(?:違う|ちがう|ちゃう)んかい|^(?:じゃない|だった|でした|やろう)ー*{_END}(?!.?\\?)|^(?:やって|やった(?!り|っ|ん)|だけ(?!ど)|とも)"
)
# After these, the word is only a yardstick, or the start of a sentence: ビールより, ビール以外で.
LINK = re.compile("より|以外(?!.*(?:ない|ん|無))|から|まで|[のがをにもへ]$|し(?:たい|て|ま[すし])|する")
_REASON = "から|なら|だったら|ので|といえば|と言えば|ってことは|ということは|なくて|けど"
_REASONING = re.compile(f"^.+(?:{_REASON})")
LEADS_ON = re.compile(f".*(?:{_REASON})(?<!けど)")  # only a step to the next word: アルコールってことは…
OR_ANOTHER = re.compile(f"ー*(?:か|とか)[{KANJI}{KATAKANA}]+(?:か.?)?")  # ハムスターかリス
_BEFORE_AN_ENDING = ("", "なん", "なの", "だ", "や", "とか", "か", "あたり", "じゃ", "かな", "ん")


def denies(tail: str) -> bool:
    """Whether what follows a word, in hiragana, says that it is not the answer."""
    attached = re.sub('^[ーっ」』"]*(?:[ .、,]+(?=では|じゃな))?', "", tail)
    return bool(_NEGATION.match(attached) and not _RHETORICAL.match(attached))


def clause_before(text: str, place: int) -> str:
    return clause_after(text[max(place - REACH, 0) : place][::-1], 0)[::-1]


def clause_after(text: str, place: int) -> str:
    clause = CLAUSE.match(text, place, place + REACH)
    return clause[0] if clause else ""


def without_reasoning(lead: str) -> str:
    """A lead less the reason or the hedge that it starts with: 泡があるなら, 違うかもしれんけど."""
    return lead if LEADS.make_up(lead) else _REASONING.sub("", lead)


@lru_cache(maxsize=1024)
def is_empty_tail(tail: str) -> bool:
    """Whether the rest of a clause is nothing but endings and fillers."""
    return squash(tail) in ("は", "で") or FILLERS.make_up(tail) or (closes(tail) and EMPTY.make_up(tail))


def is_wrapped(text: str, start: int, end: int) -> bool:
    """Whether the stretch is all that its clause says. One kana before it is as likely the word's own."""
    lead = clause_before(text, start)
    ends = is_empty_tail(clause_after(text, end))
    return len(lead) != 1 and ends and LEADS.make_up(without_reasoning(lead))


def closes(tail: str) -> bool:
    """Whether the tail starts with an ending, perhaps after a small link: でしょ, なんじゃない, だと思う."""
    squashed = squash(tail)
    return any(ENDINGS.start(squashed.removeprefix(link)) for link in _BEFORE_AN_ENDING)


def says_something(message: Analysis, piece: Piece) -> bool:
    """Kana that nothing explains is taken for dialect."""
    word = message.spelling(piece)
    describes = piece.role in (Role.NOUN, Role.PREDICATE, Role.SUFFIX) or piece.kind == SOUND
    if not describes or word.isascii() or word in _SMALL_WORDS:
        return False
    if is_hiragana(word) and (len(word) == 1 or piece.cost > _FAMILIAR):
        return False
    forms = (word, piece.word, piece.kind.lemma, tokenize(word)[0].lemma.partition("-")[0])
    return listed("answers", "guessing").isdisjoint(forms)


def is_talk(word: str) -> bool:
    """ナイス, drawn out or not, and what players build from such words: ヒントプリーズ, ナイスアイデア."""
    talk = listed("answers", "talk")
    forms = {word, re.sub("ー+", "ー", word), word.rstrip("ーっぁぃぅぇぉw")}
    if forms & talk or word.startswith("ないす") or any(form.endswith(_CALLS) for form in forms):
        return True
    halves = ((word[:cut], word[cut:].rstrip("ー")) for cut in range(2, min(len(word), 12)))
    return not lookup(word) and (word.replace("ー", "") in talk or any(map(talk.issuperset, halves)))

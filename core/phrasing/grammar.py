"""Whether a message says a wording.

A clause is a lead, a word of the vocabulary, and a tail. The lead must bring no other subject (会議に参加),
and the tail must not deny, ask or suppose (参加しない). The looser the word, the less may stand around it.
"""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache

from core.phrasing.spelling import Clause, pattern_of, spelt
from core.phrasing.wording import Wording, written_out

# Put in place of another player's name before a message is matched.
SOMEONE = written_out("$someone").strip("{}")
# And in a gist, of a question mark.
_ASKED = written_out("$asked").strip("{}")

_CLEAR, _LIKELY, _FRESH = range(3)
_LONGEST_WORD = 24
# More than this beside the word is a story of its own.
_LONGEST_BUILD_UP = 16

# These patterns meet `spelling.clauses`, in which common kanji are kana.
# A lead may say why, how or with whom: 暇だし, 3人で, お母さんも.
_REASON = "から|ので|け[どん]|[たるだいやんう]し|さかい"
_LEADS_BY_TIER = [
    re.compile(f"{_REASON}{more}")
    for more in (f"|(?<!{SOMEONE})も|[てで]|だけ(?![どん])|っと", f"|(?<!{SOMEONE})も|(?<!ま)で", "")
]
_OPEN_TAIL = re.compile(
    "(?![はがのもを]|って|から|まで|より|と[^しすおい]|に[^しすき]|な[んに])[ぁ-ん]{1,10}"
)
_NOT_ASSERTED = re.compile(
    "な[いくかしさら]|ません|[へひせらかわさた]ん|んと[いき]|んで[いえ]|ず|(?<![しっ])ちゃう|ちがう|やめ|だめ|むり|いや|わすれ|"
    "で[きけ]|たら|れば|ても(?!ら)|のに|っけ|まだ|そう|らしい|みたい|わけ|かった|たく|すぎ|かい|か[もど]|いうか|"
    "(?<!じゃ)(?<!や)(?<!ね)(?<!け)ん$|の$|(?<![よょおろうっす])か$"
)
_NOT_MY_WILL = re.compile(
    "た(?![いかるろしだ])|[てと]る|とっ|てま|よね|よな|でしょ|[だや]ろ|じゃん|やん|あげ|たげ|てくる|かよ|^や[るりっ]|^[まる]|が$|るな$|けど|(?<![でま])すか$"
)
_NO_OTHER_SUBJECT = re.compile(f"(?!.*(?:さっき|おれ|わたし|が$))[ぁ-ん{SOMEONE}]{{0,10}}")
_PLAIN_TAIL = re.compile("(?![はがのもをにとん]|なし)[ぁ-ん]{0,8}")
_UNDECIDED = re.compile(
    "な[いくかし]|ません|へん|ちゃう|ちがう|たら|れば|か[などもい]|っけ|そう|わけ|って|か$"
)
_RETRACTS = re.compile("けど|のに|でも|じゃな|ちがう|ちゃう$|やめ")
_NOT_MY_VERDICT = re.compile("^し[てた]")
# A bare noun before it is what it is about, as in a clue on Tony's card: 髪、抜ける.
_NOUN = re.compile("[一-龥]$")
_KANJI, _LOANWORD = re.compile("[一-龥]"), re.compile("[ァ-ヶ][ァ-ヶー]+")
_AGAINST_IT = re.compile("ないで|なくて|んといて|のに")
_MUSED = re.compile("か(?:なあ?|しら|ねえ?|も)$")
# The rest of the message takes the command back, puts it off, or makes it depend on something.
_RESERVATION = re.compile(
    "たら$|なら$|れば$|うそ|冗談|あと[でか]|後[でか]|明日|あした|昨日|きのう|[きい先]週|いま度|こんど|"
    "なんちゃって|なんてね|ばつ"
)
_TURNING_BACK = re.compile(
    "けど|のに|でも|まだ|まって|じゃな|ちがう|ちゃう$|やめ|むり|って(?![るたなまいく])|とか|なし|だめ|半分"
)


class _Words:
    def __init__(self, lists: Iterable[str]) -> None:
        self._patterns = [_pattern(words) for words in lists if words]

    def after_one(self, text: str, starts: Iterable[int]) -> set[int]:
        return {
            end
            for start in starts
            for pattern in self._patterns
            if pattern.match(text, start)
            for end in range(start + 1, min(len(text), start + _LONGEST_WORD) + 1)
            if pattern.fullmatch(text, start, end)
        }

    def after_any(self, text: str, starts: Iterable[int]) -> set[int]:
        reached = newest = set(starts)
        while newest := self.after_one(text, newest) - reached:
            reached = reached | newest
        return reached


@cache
def _words(*lists: str) -> _Words:
    return _Words(lists)


@cache
def _pattern(words: str) -> re.Pattern[str]:
    return pattern_of(written_out(words))


class Wordedness(IntEnum):
    """How plainly a message says a command."""

    NOT = 0
    # Its word is there and is not denied, but the rest of the message is not understood.
    HINTED = 1
    LOOSE = 2
    # With one of its own words.
    OWN = 3
    # That word and nothing else.
    BARE = 4


def has_its_name(text: str, wording: Wording, *, or_an_alias: bool = True) -> bool:
    return _pattern(f"{wording.names} {wording.aliases if or_an_alias else ''}").search(text) is not None


def keyword_in(text: str, wording: Wording) -> str:
    return max(_pattern(wording.keywords).findall(text), key=len, default="")


def may_say(text: str, wording: Wording) -> bool:
    """A quick look for any of its words in the clauses' text, which most messages fail."""
    return _any_word(wording).search(text) is not None


@cache
def _any_word(wording: Wording) -> re.Pattern[str]:
    lists = (wording.clear, wording.likely, wording.fresh, wording.requests, wording.keywords)
    return _pattern(" ".join((*lists, wording.gist.partition("+")[0])))


def says(message: Sequence[Clause], wording: Wording, *, is_fresh: bool) -> Wordedness:
    """`is_fresh`: its subject has only just come up, so the loosest wording counts too."""
    tiers = (wording.clear, wording.likely, wording.fresh if is_fresh else "")
    found = {
        at: tier
        for tier, words in reversed(list(enumerate(tiers)))
        for at, clause in enumerate(message)
        if (words or tier == _CLEAR) and _has(clause, words, wording, tier)
    }
    otherwise = Wordedness.HINTED if is_fresh and _has_its_gist(message, wording) else Wordedness.NOT
    if not found:
        return Wordedness.HINTED if _hints(message, wording) else otherwise
    if wording.is_harmless and any(is_among(message[at].text, wording.names) for at in found):
        return Wordedness.OWN
    is_own = _CLEAR in found.values() or any(has_its_name(message[at].text, wording) for at in found)
    rest = {
        at: text
        for at, (text, *_) in enumerate(message)
        if at not in found and not _is_aside(text, wording.asides)
    }
    after = [text for at, text in rest.items() if at > max(found)]
    if any(map(_RESERVATION.search, rest.values())):
        return Wordedness.NOT
    is_muddled = (
        sum(map(len, rest.values())) > _LONGEST_BUILD_UP
        or any(map(_TURNING_BACK.search, after))
        or any(_NOUN.search(text) for at, text in rest.items() if at < max(found))
    )
    # Without its own word it must be the conclusion: 調べたらあったわ、OK. With ね it only comments.
    is_conclusion = not after and not re.search("(?:ね|(?<!か)な|です|ます)$", message[max(found)].text)
    stands = not rest or _CLEAR in found.values() or (is_conclusion and (is_fresh or not wording.fresh))
    if stands and not is_muddled:
        return Wordedness.OWN if is_own else Wordedness.LOOSE
    is_said = any(is_among(message[at].text, f"{wording.names} {wording.clear}") for at in found)
    may_hint = wording.is_verdict and wording.keywords
    return Wordedness.HINTED if is_said and may_hint and not any(map(_RETRACTS.search, after)) else otherwise


def _has_its_gist(message: Sequence[Clause], wording: Wording) -> bool:
    text = " ".join(clause.text + _ASKED * clause.is_question for clause in message)
    if not wording.gist or not all(_pattern(words).search(text) for words in wording.gist.split("+")):
        return False
    if _AGAINST_IT.search(text):
        return False
    if not wording.gist_allows:
        return True

    def beyond_it(text: str) -> str:
        for words in (*wording.gist.split("+"), wording.gist_allows):
            text = _pattern(words).sub(" ", text)
        return text.strip()

    loanwords = map(spelt, _LOANWORD.findall(message[0].as_typed))
    return not (_KANJI.search(beyond_it(text)) or any(map(beyond_it, loanwords)))


def _hints(message: Sequence[Clause], wording: Wording) -> bool:
    """A verdict on what has just happened comes in too many shapes to list, but has one of a few words."""
    if not wording.is_verdict or any(_RESERVATION.search(clause.text) for clause in message):
        return False
    last = message[-1]
    word = _pattern(wording.keywords).search(last.text)
    if word is None or last.is_question or len(last.between_words(set(word.span()))) < 2:
        return False
    lead, tail = last.text[: word.start()], last.text[word.end() :]
    return bool(
        _NO_OTHER_SUBJECT.fullmatch(lead) and _PLAIN_TAIL.fullmatch(tail) and not _UNDECIDED.search(tail)
    )


def is_filler(message: Sequence[Clause]) -> bool:
    """ねえ, before a mention of the bot."""
    return all(len(text) in _words("$fillers").after_any(text, [0]) for text, *_ in message)


def is_just_someone(message: Sequence[Clause]) -> bool:
    """はると, or あ、はるとです."""
    return all(_is_aside(text, "") and not is_question for text, is_question, _ in message)


def is_among(spelling: str, words: str) -> bool:
    return _pattern(words).fullmatch(spelling) is not None


def prepare(wording: Wording) -> None:
    """Build its word lists now rather than at a player's first message."""
    for words in (wording.clear, wording.likely, wording.fresh, wording.requests, "$rhetorical", "$fillers"):
        _words(words)
    _any_word(wording)
    has_its_name("", wording)
    _leads(wording)
    _ends("", {0}, wording, is_open=False)
    _is_aside("", wording.asides)


def _has(clause: Clause, words: str, wording: Wording, tier: int) -> bool:
    text, starts = clause.text, [0]
    if not _RESERVATION.search(text):
        starts += [
            lead.end()
            for lead in _LEADS_BY_TIER[_FRESH if wording.is_costly else tier].finditer(
                text, 1, _LONGEST_BUILD_UP
            )
        ]
    after_lead = clause.between_words(_leads(wording).after_any(text, starts))

    def after(words: str) -> set[int]:
        return clause.between_words(_words(words).after_one(text, after_lead))

    if tier == _CLEAR and _ends(text, after(wording.requests), wording, is_open=False):
        return True
    if not (ends := after(words)) or (wording.is_costly and _MUSED.search(text) and len(text) not in ends):
        return False
    if (
        wording.is_verdict
        and not wording.is_costly
        and len(text) in _words("$rhetorical").after_one(text, ends)
    ):
        # Flat, 正解じゃない is a denial, and いいんじゃない is not.
        return clause.is_question or bool(re.search("んと?(じゃ|ちゃ)", text))
    return not clause.is_question and _ends(text, ends, wording, is_open=tier != _FRESH)


def _leads(wording: Wording) -> _Words:
    return _words("$fillers", "$pointing" if wording.is_verdict else "$who", wording.asides)


def _ends(text: str, starts: set[int], wording: Wording, *, is_open: bool) -> bool:
    # 始めるな forbids, and the ね of リセットね may name a card.
    if (
        not starts
        or text.endswith(("めるな", "やるな", "するな"))
        or (wording.read_argument and text.endswith("とね"))
    ):
        return False
    endings = _words(
        "$endings_of_verdict" if wording.is_verdict else "$endings_of_will",
        "" if wording.is_costly else "$hedges",
    )
    afterwords = _words("$who", "$cheers", "$pointing" if wording.is_verdict else "", wording.asides)
    if len(text) in afterwords.after_any(text, starts | endings.after_one(text, starts)):
        return True
    return is_open and _only_inflects(text[max(starts) :], wording)


def _only_inflects(tail: str, wording: Wording) -> bool:
    """Any dialect's ending will do, so long as it asserts."""
    if not _OPEN_TAIL.fullmatch(tail) or _NOT_ASSERTED.search(tail):
        return False
    return not (_NOT_MY_VERDICT if wording.is_verdict else _NOT_MY_WILL).search(tail)


def _is_aside(text: str, asides: str) -> bool:
    ends = _words("$fillers", "$who", "$pointing", "$cheers", asides).after_any(text, [0]) - {0}
    return len(text) in ends | _words("$endings_of_verdict").after_one(text, ends)

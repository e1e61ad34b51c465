"""One given word in a message: the topic that a clue lets slip, or the foul that a guesser repeats."""

import re
from collections.abc import Sequence
from itertools import islice

from core.japanese.analysis import Analysis, analyse
from core.japanese.analysis.text import TypedText
from core.japanese.dictionary import lookup
from core.japanese.guesses.boundaries import is_a_piece, katakana_beside, latin_holding
from core.japanese.guesses.spellings import Place, spellings_for
from core.japanese.guesses.wrapping import CLAUSE, EMPTY, LEADS, REACH, clause_after, denies, is_empty_tail
from core.japanese.kana import HIRAGANA, is_hiragana

_IN_A_CLUE = 50  # the cost of the topic in hiragana, from someone who is trying not to say it
_PLACES_TRIED = 4  # this only bounds the work on a long message
_ACCUSATION = re.compile(
    "(?:って|と|とか|て|も|を|は|が)?(?:いま|今|さっき)?"
    "(?:(?:言|い|ゆ)(?:っ[たてちと]|う[たて]|いまし)|(?:使|つか)(?:っ[たてちと]|いまし|う[たて])|入って|はいって|あった|出た|書いて)"
    "|(?:って|は|も|が|それ)?(?:あうと|だめ|駄目|かたかな|外来語|英語|横文字|反則|ng|違反|助詞|色[だでやじ]|あかん|いいの|ええの)"
)
_CRY_OF_FOUL = re.compile("いま|今|さっき|あうと|かたかな|助詞|だめ|反則|ちょっと")


def mentions_word(text: str, spellings: Sequence[str]) -> str | None:
    """The topic as a clue let it slip, if it did: ぱん in 朝のぱん, but not in ぱんぱん."""
    clue = analyse(text)
    places = spellings_for(tuple(spellings)).find(clue)
    plain = [place for place in places if not is_hiragana(clue.text[place.start])]
    tried = sorted({*places[:_PLACES_TRIED], *plain[:REACH]})
    return next((clue.as_typed(*place) for place in tried if _gives_away(clue, place)), None)


def _gives_away(clue: Analysis, place: Place) -> bool:
    """A compound gives the word away too: メロンパン holds パン, though パンダ and パンパン do not."""
    word = clue.text[slice(*place)]
    if word.isascii():
        return bool(latin_holding(clue, place))
    if is_hiragana(word[0]):
        return clue.text == word or is_a_piece(clue, place, _IN_A_CLUE)
    parts = [part.strip("・") for part in katakana_beside(clue.text, place) if part.strip("ー・")]
    return all(len(part) > 2 and part != word and any(e.common for e in lookup(part)) for part in parts)


def repeats_word(text: str, word: str) -> bool:
    """Whether a guesser points at this word of a clue: ゲーム！, 「ゲームって言った」, ゲームはアウト."""
    message, target = analyse(text), TypedText(word).folded.strip()
    if not target:
        return False
    if CLAUSE.search(target) and not re.fullmatch(f"[{HIRAGANA}]", target):
        spellings = spellings_for((word,))
        for start, end in spellings.find(message)[:_PLACES_TRIED]:
            longer = spellings.is_another_word(message.text[start:end] + clause_after(message.text, end))
            if not longer and _points_at(message, start, end):
                return True
    # A particle is too slight to find among wrapping, so it must stand alone, or lead into an accusation.
    for place in islice(re.finditer(re.escape(target), message.folded), _PLACES_TRIED):
        before, after = message.folded[: place.start()], message.folded[place.end() :]
        if before.endswith(("「", "『")) or not CLAUSE.search(_CRY_OF_FOUL.sub("", before)):
            rest = "".join(CLAUSE.findall(after))
            if not rest.strip("ーっw") or (_ACCUSATION.match(rest) and not after.startswith("い")):
                return True
    return False


def _points_at(message: Analysis, start: int, end: int) -> bool:
    tails = CLAUSE.findall(message.folded, end)
    if _ACCUSATION.match("".join(tails)):
        return _gives_away(message, Place(start, end))
    leads = CLAUSE.findall(_CRY_OF_FOUL.sub(" ", message.folded[:start]))
    wrapped = all(map(LEADS.make_up, leads)) and all(map(EMPTY.make_up, tails))
    is_denied = denies(message.folded[end : end + REACH])
    return wrapped and is_empty_tail(clause_after(message.text, end)) and not is_denied

"""Tony's card: the explainer may only line up words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from core.japanese.clue_lists import folded_words
from core.japanese.dictionary import Pos, Tag, lookup
from core.japanese.findings import Finding, Reason
from core.japanese.kana import to_hiragana
from core.japanese.lexicon import NOMINAL, Role, weigh_word
from core.japanese.pieces import STAND_IN, Piece, read
from core.japanese.tagger import Token, tokenize
from core.japanese.typed_text import HIRAGANA, KANJI, KATAKANA, TypedText

_LONE_PARTICLE = re.compile("[のをがにでともへ]|まで|より|とか|だけ|など|って|けど|[くぐ]らい")
_PARTICLE_OR_NOUN = re.compile("[はかねわやなさ]|から")  # alone, は and か may be 歯 and 蚊
_PLAINLY_A_SENTENCE = re.compile(f".+?を|(?=.{{6}}).*?[{KANJI}{KATAKANA}ー][のがにはでとも][^ー]{{2}}")
# The analyser also knows classical and dialect particles, and finds them in any word that it lacks.
_EVERYDAY_PARTICLE = re.compile(
    "(?:[のをがにはでともへやかてばよねなわぞさし]|から|まで|より|とか|だけ|など|[くぐ]らい|ほど|しか|ばっ?かり?|って|け[どん]|けれど"
    "|ながら|[たな]り|だり|ずつ|こそ|さえ|すら|なんて|なんか|ねん|やん|じゃん|か[なも]|かしら|よね|っけ|ばい|さかい|なら|もん|ぜ|ん)[ーぁぇぉあうえっ]*"
)
_ENDS_A_NOUN = re.compile('[」』】)"”%\U0001f300-\U0001faff]')  # 「赤」の反対
_WORDS = NOMINAL | Pos.VERB | Pos.ADJECTIVE
_LONG_PHRASE, _PAST_CHANCE = 30, 3  # a phrase this long with this many particles is a sentence in any script
_SENTENCE_ENDINGS = ("だ", "です", "ます")

_Found = tuple[int, int, Reason, bool]  # start, end, reason, sure


def find_particles(text: str, ignoring: Iterable[str] = ()) -> tuple[Finding, ...]:
    """Particles, which are sure, and endings that make a sentence without one (有名です), which are not."""
    clue = TypedText(text, ignoring)
    findings = (
        clue.finding(start, end, reason, sure=sure)
        for start, end, reason, sure in _grammar(clue)
        if not clue.ignores(start, end)
    )
    return tuple(dict.fromkeys(findings))


def _grammar(clue: TypedText) -> Iterator[_Found]:
    # Each listed word is read by itself, or the analyser would make a sentence of the list.
    for offset, phrase in clue.phrases():
        attached = offset and _ENDS_A_NOUN.match(clue.text, offset - 1) and not _is_one_word(phrase)
        lead = STAND_IN if attached else ""
        for start, end, reason, sure in _grammar_in(lead + phrase):
            if start >= len(lead):
                yield offset + start - len(lead), offset + end - len(lead), reason, sure


def _grammar_in(phrase: str) -> list[_Found]:
    if not re.search(f"[{HIRAGANA}]", phrase):
        return []
    if _LONE_PARTICLE.fullmatch(phrase) or _PARTICLE_OR_NOUN.fullmatch(phrase):
        return [(0, len(phrase), Reason.PARTICLE, not _PARTICLE_OR_NOUN.fullmatch(phrase))]
    if _is_one_word(phrase):
        return []
    tokens = tokenize(phrase)
    # The analyser is good at sentences, and five times as quick as a second reading.
    found = list(_as_analysed(phrase, tokens))
    if found and _PLAINLY_A_SENTENCE.match(phrase):
        return found
    everyday = [each for each in found if _EVERYDAY_PARTICLE.fullmatch(phrase, each[0], each[1])]
    if len(phrase) >= _LONG_PHRASE and len(everyday) >= _PAST_CHANCE:
        return everyday
    return list(_as_reread(phrase, read(phrase, tokens).pieces))


def _is_one_word(phrase: str) -> bool:
    """かたて is a hand before it is 肩 + て. Adverbs and set phrases (一緒に) keep their particles."""
    return to_hiragana(phrase) in folded_words("fused_words") or any(
        Tag.LISTED in entry.tags and entry.main_pos & _WORDS and Pos.EXPRESSION not in entry.main_pos
        for entry in lookup(phrase)
    )


def _as_analysed(phrase: str, tokens: Sequence[Token]) -> Iterator[_Found]:
    for before, token, after in zip(tokens, tokens[1:], (*tokens[2:], None), strict=False):
        if token.surface == "の" and after and weigh_word(phrase[before.start : after.end], False):
            continue  # 男の子
        if token.pos1 == "助詞" or (token.surface == "で" and before.pos1 == "名詞"):
            yield token.start, token.end, Reason.PARTICLE, True


def _as_reread(phrase: str, pieces: Sequence[Piece]) -> Iterator[_Found]:
    for before, piece in pairwise(pieces):
        word, token = phrase[piece.start : piece.end], piece.token
        # The analyser often takes the で of 海で for a form of だ.
        conditional = word == "なら" and before.role in (Role.NOUN, Role.SUFFIX)
        if (
            piece.role is Role.PARTICLE
            or conditional
            or (piece.role is Role.AUXILIARY and word in ("で", "に"))
        ):
            yield piece.start, piece.end, Reason.PARTICLE, bool(_EVERYDAY_PARTICLE.fullmatch(word))
        elif token and token.lemma in _SENTENCE_ENDINGS and word != "な":
            yield piece.start, piece.end, Reason.SENTENCE, False

"""Whether a clue uses a barred word, in any spelling or inflection."""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.japanese.dictionary import lookup
from core.japanese.kana import is_kana, normalize, to_hiragana
from core.japanese.tagger import Token, tokenize

from ..guesser.terms import Word, plain_reading, words_of

_TO_NOUN_ENDING = str.maketrans("うくぐすつぬぶむる", "いきぎしちにびみり")
_GRAMMAR = {"助詞", "助動詞", "接尾辞"}
_PAUSES = {"補助記号", "助詞"}
_MAY_PRECEDE_A_WORD = re.compile(r"(?<![ぁ-ゖ])|(?<=[はがのをにでともいな])")
_MAY_FOLLOW_A_WORD = re.compile(r"(?![ぁ-ゖ])|[はがのをにでともやだ]")
# Fewer kana than this turn up by chance across two words, as すいか does in やすいから.
_UNMISTAKABLE = 4


def barred_in(clue: str, barred: Sequence[str]) -> list[str]:
    """Those of the barred words that it uses."""
    text = normalize(clue)
    tokens = tokenize(text)
    helpers = {token.start for before, token in pairwise(tokens) if _only_helps(token, before)}
    words = [word for word in words_of(text) if word.start not in helpers]
    return [word for word in barred if _is_among(word, words, text) or _is_spelt_out(word, tokens, text)]


def _only_helps(token: Token, before: Token) -> bool:
    """食べてみる is not about seeing, nor 食べきる about cutting."""
    follows_a_verb = before.pos1 == "動詞" or before.pos2 == "接続助詞"
    return token.pos2 == "非自立可能" and is_kana(token.surface) and follows_a_verb


def _is_among(barred: str, words: Sequence[Word], text: str) -> bool:
    """Part by part, so that 救命、胴衣 is 救命胴衣."""
    parts = words_of(barred)
    runs = (words[at : at + len(parts)] for at in range(len(words) - len(parts) + 1))
    return any(
        all(_is_form_of(part, word, text) for part, word in zip(parts, run, strict=True))
        and not (len(run) == 1 and _is_lost_in_a_compound(run[0], parts[0], words, text))
        for run in runs
    )


def _is_form_of(barred: Word, word: Word, text: str) -> bool:
    if _stems(barred) & _stems(word):
        return True
    # In kana the analyser can only guess which word is meant: かみ is 紙 or 髪.
    is_in_kana = is_kana(text[word.start : word.end]) and word.reading[:1] == barred.reading[:1] != ""
    return is_in_kana and plain_reading(word) == plain_reading(barred)


def _stems(word: Word) -> set[str]:
    """With the noun that a verb or an adjective gives: 泳ぐ is 泳ぎ, 揚げる is 揚げ, and 黄色い is 黄色."""
    term = word.term
    if word.nominal:
        return {term}
    noun = term[:-1] + term[-1].translate(_TO_NOUN_ENDING)
    return {term, noun, re.sub("い$|(?<=[ぁ-ゖ])る$", "", term)}


def _is_lost_in_a_compound(word: Word, barred: Word, words: Sequence[Word], text: str) -> bool:
    """The analyser cuts 運転手 and 目玉焼き in two, but they are not 手 or 焼く. 動物園 does say 動物."""
    if not word.nominal or (barred.nominal and word.end - word.start > 1):
        return False
    compounds = [text[other.start : word.end] for other in words if other.end == word.start]
    compounds += [text[word.start : other.end] for other in words if other.start == word.end]
    return any(map(lookup, compounds))


def _is_spelt_out(barred: str, tokens: Sequence[Token], text: str) -> bool:
    """Letter by letter, as the analyser often cuts kana in the wrong places: どうぶつえん, or 動物えん."""
    parts = tokenize(barred)
    length = sum(len(part.reading or part.surface) for part in parts)
    spellings = ({part.reading or part.surface, to_hiragana(part.surface)} for part in parts)
    pattern = "".join(f"(?:{'|'.join(map(re.escape, each))})" for each in spellings)
    spans = (found.span() for found in re.finditer(pattern, to_hiragana(text)))
    return length > 2 and any(_could_be_a_word(*span, length, tokens, text) for span in spans)


def _could_be_a_word(start: int, end: int, length: int, tokens: Sequence[Token], text: str) -> bool:
    first, *rest = touched = [token for token in tokens if token.start < end and start < token.end]
    # たたかい in あたたかい.
    if not rest and not first.unknown and len(first.surface) > end - start:
        return False
    if length >= _UNMISTAKABLE and is_kana(text[start:end]):
        return True
    # たいこ in 食べたいこと, and からだ in 重いからだ.
    follows_a_word = any(token.end == start and token.pos1 not in _PAUSES for token in tokens)
    if follows_a_word and (first.pos1 == "助動詞" or all(token.pos1 in _GRAMMAR for token in touched)):
        return False
    is_cut_before = first.start == start or _MAY_PRECEDE_A_WORD.match(text, start)
    is_cut_after = touched[-1].end == end or _MAY_FOLLOW_A_WORD.match(text, end)
    return bool(is_cut_before and is_cut_after)

"""Reading a message as a word, with the card that it names and any リーチ."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from core.japanese.kana import ROWS, fold, is_hiragana, normalize, plain
from core.japanese.words import Word, WordKind, is_chat_phrase, judge_word
from core.japanese.words.nouns import find_noun, rival_of
from core.japanese.words.phrases import could_name_a_thing
from core.moves import LONGEST_LONE_WORD
from core.notebook import Notebook

from .deck import KANA, WILDS, Card, starts_on

# Longer than any word with its dressing, so long messages cost no analysis.
MAX_ATTEMPT_LENGTH = 80
_SHORTEST_COMPOUND = 5

_AFTER_A_REMARK = re.compile(
    r"(.*\w)(?:[!。?、\n]|[w笑]\s|(?<=じゃなくて))[\W_]*+(\w{2,}+[^\w?]*+)", re.DOTALL
)
_FIRST_KANA = re.compile("([ぁ-ゖ])")
_REACH = "[りリ][ー〜~-][ちチ]"
_REACH_MARK = re.compile(rf"(?:[\W_]*{_REACH}[\Wwー笑ッっ]*$)|(?:^\W*{_REACH}\W+)")
_NAMED_CARD = re.compile(
    r"(?:[\s、,/(!]+([ぁ-ゖァ-ヶ](?:\s?(?:行|ぎょう|ギョウ))?)|[\s、,/(!]*(?<!\d)([ぁ-ゖァ-ヶ]行|[56]|7\+?))[\s)!。]*$"
)

# One message is asked about several times.
_judged = lru_cache(maxsize=128)(judge_word)


@dataclass(frozen=True, slots=True)
class Attempt:
    word: Word
    named_card: Card | None = None
    with_reach: bool = False
    # Nothing but a ！ or quotes is around it, where a remark has its 。, its ？ or its w.
    is_bare: bool = True

    @property
    def may_be_a_name(self) -> bool:
        return self.is_bare and could_name_a_thing(self.word.text)

    @property
    def is_built_as_a_noun(self) -> bool:
        """The dictionary lacks it, but 富田林, トリキ and そうめんつゆ are hardly talk. 最悪 is."""
        text = self.word.text
        if is_hiragana(text[-1:]):
            return len(text) >= _SHORTEST_COMPOUND and self.may_be_a_name
        return self.word.kind is WordKind.UNKNOWN and self.is_bare and not is_chat_phrase(text)

    def needing(self, shortest: int) -> "Attempt":
        """うま and なし are a child's words. From someone who needs a longer one, they are only talk."""
        text = self.word.text
        is_short = len(text) < shortest and self.word.kind is WordKind.NOUN
        if is_short and (is_chat_phrase(text) or rival_of(text, find_noun(text))):
            return replace(self, word=replace(self.word, kind=WordKind.TALK, common=False))
        return self

    @property
    def is_lone(self) -> bool:
        return len(self.word.text) <= LONGEST_LONE_WORD and " " not in self.word.text


def parse_card(text: str) -> Card | None:
    """さ, サ, ざ, さ行, さぎょう and 7 all name a card."""
    name = "".join(fold(text).split())
    if name in (*WILDS, "7"):
        return "7+" if name == "7" else name
    head, rest = plain(name[:1]), name[1:]
    if rest in ("行", "ぎょう") and head in ROWS:
        return f"{head}行"
    return head if head in KANA and not rest else None


def may_start_on(text: str, fields: Iterable[Card]) -> bool:
    """Unless its first kana rules it out, which spares much talk any analysis. リーチ may come first."""
    first = _FIRST_KANA.match(fold(text[:MAX_ATTEMPT_LENGTH]))
    return first is None or first[1] == "り" or any(starts_on(first[1], field) for field in fields)


def after_a_remark(text: str) -> str:
    """The ねぶた of 会議おわった！ねぶた. Nothing for ねこ、いぬ, which is a list."""
    found = _AFTER_A_REMARK.fullmatch(normalize(text).strip()) if len(text) <= MAX_ATTEMPT_LENGTH else None
    if found is None or _judged(re.split("[、!。?\n]", found[1])[-1]).kind is WordKind.NOUN:
        return ""
    return found[2]


def read_attempts(text: str, notebook: Notebook, *, reach_is_due: bool) -> list[Attempt]:
    """The ways to read a message, likeliest first: アウトリーチ is one word or a word and a declaration."""
    if len(text) > MAX_ATTEMPT_LENGTH:
        return []
    text = normalize(text).strip()
    whole = _read(text, notebook)
    word = _REACH_MARK.sub("", text)
    if not word or word == text:
        return [whole]
    declaring = replace(_read(word, notebook), with_reach=True)
    if whole.word.kind is not WordKind.NOUN:
        return [declaring]
    return [declaring, whole] if reach_is_due else [whole, declaring]


def _read(text: str, notebook: Notebook) -> Attempt:
    named = _NAMED_CARD.search(text)
    card = parse_card(named[1] or named[2]) if named and named.start() else None
    text = text[: named.start()] if named and card else text
    word = _judged(text)
    may_be_taught = word.kind is WordKind.UNKNOWN or (
        word.kind is WordKind.TALK and not is_chat_phrase(word.text)
    )
    if (
        may_be_taught
        and " " not in word.text
        and (taught := tuple(r for r in word.readings if r in notebook.taught))
    ):
        word = replace(word, kind=WordKind.NOUN, readings=taught, common=False)
    return Attempt(word, card, is_bare=text.strip("「」『』! ") == word.text)

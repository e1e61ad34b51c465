"""Picks the dictionary words that the bot may say aloud in a family's chat."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from core.japanese.dictionary import Pos, Tag
from core.japanese.kana import first_kana, is_kana
from core.japanese.word_lists import parse_sections
from tools.indexing.frequency import zipf
from tools.indexing.jmdict import Article

_PLAIN_NOUN = Pos.NOUN | Pos.SURU | Pos.NO_ADJECTIVE
_UNFIT = Tag.OFFENSIVE | Tag.ARCHAIC | Tag.SLANG | Tag.DIALECT | Tag.TECHNICAL | Tag.MIMETIC | Tag.IRREGULAR
_JAPANESE = re.compile("[ぁ-ゖァ-ヶー一-鿿]+")
_KANJI = re.compile("[一-鿿]+")


class BlockList:
    def __init__(self) -> None:
        sections = parse_sections(Path(__file__).with_name("blocked.txt").read_text(encoding="utf-8"))
        self.hard = set(sections["hard"])
        self._words = set(sections["words"])
        self._parts = re.compile("|".join(sections["containing"]))
        self._sounds = re.compile("|".join(sections["sounding"]))
        self._any_sense = self._stems(sections["any sense"])
        self._first_sense = self._stems(sections["first sense"])

    def blocks(self, article: Article) -> bool:
        first_sense = " ".join(article.glosses[0])
        return bool(
            article.headword in self._words
            or self._parts.search(article.headword)
            or self._sounds.fullmatch(article.forms[0].reading)
            or self._first_sense.search(first_sense)
            or any(self._any_sense.search(gloss) for sense in article.glosses for gloss in sense)
        )

    @staticmethod
    def _stems(stems: Sequence[str]) -> re.Pattern[str]:
        patterns = (stem.replace("_", " ").replace("$", r"s?\b") for stem in stems)
        return re.compile(rf"\b({'|'.join(patterns)})", re.IGNORECASE)


def everyday_rows(articles: Sequence[Article]) -> Iterator[tuple[str, int, str, str]]:
    """First kana, level, reading and spelling."""
    block_list = BlockList()
    for article in articles:
        reading = article.forms[0].reading
        is_playable = len(reading) >= 3 and is_kana(reading) and not reading.endswith("ん")
        if is_playable and (level := _level(article)) and not block_list.blocks(article):
            level = 3 if article.headword in block_list.hard else level
            yield first_kana(reading), level, reading, article.headword


def _level(article: Article) -> int | None:
    word = article.headword
    tags = article.tags | next((form.tags for form in article.forms if form.written == word), 0)
    is_plain_noun = Pos.NOUN in article.main_pos and article.main_pos in _PLAIN_NOUN
    if not is_plain_noun or Tag.COMMON not in tags or tags & _UNFIT or not _JAPANESE.fullmatch(word):
        return None
    # A name is for the players to allow, and a lone kanji has too many readings.
    if Tag.PROPER in tags or len(word) == 1:
        return None
    frequency = zipf(word)
    # Words in kanji alone are where the newspapers' jargon is: 政策, 需要, 措置.
    if _KANJI.fullmatch(word):
        return 3 if frequency >= (3.2 if Tag.BASIC in tags else 3.9) else None
    if Tag.BASIC in tags and frequency >= 3.3:
        return 2
    return 3 if frequency >= (2.7 if Tag.BASIC in tags else 3.6 if Tag.KATAKANA in tags else 3.0) else None

"""People's own text, made safe to show: it can never pass for a label, a line or another player."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate, count

import regex

from core.japanese.kana import fold

MAX_NAME_LENGTH = 20
MAX_WORD_LENGTH = 40
# In half-width characters: what fits beside a hand of cards.
LABEL_WIDTH = 16
NO_NAME = "名無し"
NO_TITLE = "名前のないグループ"
ROBOTS_NAME, ROBOT_BESIDE_A_NAMESAKE = "ロボ", "ロボ(CPU)"

_RESERVED = (
    "場",
    "出題",
    "残り",
    "お題",
    "優勝",
    "同点",
    "トニーが来た",
    ROBOT_BESIDE_A_NAMESAKE,
    "ふたりで",
    "連続",
    "手札",
    "きょう",
    "この7日",
    "遊んだ回数",
)
# Letters that draw nothing, beyond what Unicode files under control and format.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
# The joiners of 👨‍👩‍👧‍👦 and the tags of a regional flag are invisible characters that must stay.
_EMOJI_PART = r"\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]*"
_JOINED_EMOJI = regex.compile(rf"{_EMOJI_PART}(?:\u200d{_EMOJI_PART})+|🏴[\U000e0020-\U000e007e]+\U000e007f")
_PLAIN = regex.compile("[ぁ-ゖァ-ヺー一-鿿]+")
_GLYPH = regex.compile(r"\X")
_NUMBER = regex.compile(r"\(\d+\)\Z")


def one_line(text: str, limit: int = MAX_WORD_LENGTH) -> str:
    """Without line breaks, invisible characters, or the colon that follows a label."""
    if len(text) <= limit and _PLAIN.fullmatch(text):
        return text
    glyphs = _GLYPH.findall(" ".join(text[: limit * 4].split()))
    line = "".join(g if _JOINED_EMOJI.fullmatch(g) else "".join(map(_safe, g)) for g in glyphs).strip()
    return line if len(line) <= limit else "".join(_fitting(_GLYPH.findall(line), limit - 1, len)) + "…"


def _safe(character: str) -> str:
    if unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in _BLANKS:
        return ""
    return "・" if ":" in unicodedata.normalize("NFKC", character) else character


def quoted(word: str) -> str:
    """An unsent word has no text left."""
    return f"「{one_line(word)}」" if word else "取り消された言葉"


def shown_name(display_name: str, taken: Iterable[str]) -> str:
    """Numbered if it would look like another: whole, as a label, or with さん."""
    # 、 separates shared winners.
    name = one_line(display_name, MAX_NAME_LENGTH).replace("、", "・").replace("､", "・") or NO_NAME
    unavailable = {look for other in (*_RESERVED, *taken) if other for look in _looks_of(other)}
    candidates = (name if number == 1 else f"{name}({number})" for number in count(1))
    return next(candidate for candidate in candidates if unavailable.isdisjoint(_looks_of(candidate)))


def told_apart(names: Iterable[str]) -> list[str]:
    """For people from several tables, each of which has numbered only its own namesakes."""
    shown: list[str] = []
    for name in names:
        shown.append(name if shown_name(name, shown) == shown_name(name, ()) else shown_name(name, shown))
    return shown


def with_honorific(name: str) -> str:
    return name if _NUMBER.sub("", name).endswith(("さん", "くん", "ちゃん")) else f"{name}さん"


def robot_name(taken: Iterable[str]) -> str:
    """It is the robot that gives way, as a person keeps one name all evening."""
    return ROBOTS_NAME if shown_name(ROBOTS_NAME, taken) == ROBOTS_NAME else ROBOT_BESIDE_A_NAMESAKE


@lru_cache(maxsize=1024)
def label(name: str) -> str:
    """A name for a narrow column. It loses its middle, as it is the end that tells namesakes apart."""
    glyphs = _GLYPH.findall(name)
    if sum(map(_width, glyphs)) <= LABEL_WIDTH:
        return name
    head = _fitting(glyphs, LABEL_WIDTH // 2 - _width("…"), _width)
    tail = _fitting(glyphs[::-1], LABEL_WIDTH // 2, _width)[::-1]
    return f"{''.join(head).rstrip()}…{''.join(tail).lstrip()}"


def is_nameless(name: str) -> bool:
    return _NUMBER.sub("", name) == NO_NAME


def needs_pointing_out(name: str) -> bool:
    """Whether its owner might not know their own row."""
    return label(name) != name or name == NO_NAME or _NUMBER.search(name) is not None


def _fitting(glyphs: list[str], room: int, size_of: Callable[[str], int]) -> list[str]:
    return glyphs[: sum(used <= room for used in accumulate(map(size_of, glyphs)))]


def _width(glyph: str) -> int:
    return 1 if glyph.isascii() or unicodedata.east_asian_width(glyph[0]) == "H" else 2


def _looks_of(name: str) -> set[str]:
    return {
        "".join(c for c in fold(shown) if not c.isspace() and unicodedata.category(c) not in ("Mn", "Cf"))
        for shown in (name, label(name), with_honorific(name))
    }

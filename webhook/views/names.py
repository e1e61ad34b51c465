"""People's own text, made safe to show: it can never pass for a label, a line or another player."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from core.japanese.kana import fold

MAX_NAME_LENGTH = 20
MAX_WORD_LENGTH = 40
NO_NAME = "名無し"
NO_TITLE = "名前のないグループ"

_RESERVED = ("場", "出題", "残り", "お題", "優勝", "同点", "トニーが来た", "ボブ", "ロボ")
# Letters that draw nothing, beyond what Unicode files under control and format.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def one_line(text: str, limit: int = MAX_WORD_LENGTH) -> str:
    """Without line breaks, invisible characters, or the colon that follows a label."""
    shown = []
    for character in " ".join(text[: limit * 4].split()):
        if unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in _BLANKS:
            continue
        shown.append("・" if ":" in unicodedata.normalize("NFKC", character) else character)
    line = "".join(shown).strip()
    return line if len(line) <= limit else line[: limit - 1] + "…"


def quoted(word: str) -> str:
    """An unsent word has no text left."""
    return f"「{one_line(word)}」" if word else "取り消された言葉"


def shown_name(display_name: str, taken: Iterable[str]) -> str:
    # 、 separates shared winners.
    name = one_line(display_name, MAX_NAME_LENGTH).replace("、", "・").replace("､", "・") or NO_NAME
    unavailable = {_look_of(other) for other in (*_RESERVED, *taken) if other}
    candidates = (name if number == 1 else f"{name}({number})" for number in count(1))
    return next(candidate for candidate in candidates if _look_of(candidate) not in unavailable)


def _look_of(name: str) -> str:
    return "".join(c for c in fold(name) if not c.isspace() and unicodedata.category(c) != "Mn")

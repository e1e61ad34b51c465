"""Word Basket's commands. Their words are in commands.toml."""

import re
from dataclasses import replace

from core.japanese.kana import fold
from core.moves import Command
from core.phrasing.spelling import EMOJI_NAME
from core.phrasing.wording import Wording, read_wordings
from core.word_basket.attempts import parse_card

_FINAL_PARTICLES = set("ねよやだでなかはもがのに")


def _card(rest: str, is_addressed: bool) -> str | None:
    """リセットね is small talk about a reset; リセット ね names a card."""
    card = "".join(re.findall(r"[\w+]", EMOJI_NAME.sub("", fold(rest)))).rstrip("wー")
    is_set_off = is_addressed or not rest[:1].isalnum()
    return card if parse_card(card) and (is_set_off or card not in _FINAL_PARTICLES) else None


_SHARED = read_wordings("core.phrasing", Command)
_OWN = read_wordings(__package__, Command)
_OWN[Command.RESET] = replace(_OWN[Command.RESET], read_argument=_card)

WORDINGS: tuple[Wording, ...] = (*_OWN.values(), _SHARED[Command.HINT])
PASS = _SHARED[Command.PASS]

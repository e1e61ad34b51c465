"""Word Basket's commands. Their words are in commands.toml."""

import re
from dataclasses import replace
from enum import StrEnum, auto

from core.japanese.kana import fold
from core.moves import Command
from core.phrasing.spelling import EMOJI_NAME
from core.phrasing.wording import Wording, read_wordings, shared_wording

from .attempts import parse_card

_FINAL_PARTICLES = set("ねよやだでなかはもがのに")


class BasketCommand(StrEnum):
    RESET = auto()
    REACH = auto()
    CATCH = auto()


def _card(rest: str, is_addressed: bool) -> str | None:
    """リセットね is small talk about a reset; リセット ね names a card."""
    card = "".join(re.findall(r"[\w+]", EMOJI_NAME.sub("", fold(rest)))).rstrip("wー")
    is_set_off = is_addressed or not rest[:1].isalnum()
    return card if parse_card(card) and (is_set_off or card not in _FINAL_PARTICLES) else None


def _word(rest: str, is_addressed: bool) -> str | None:
    """/認める もみじのは, as its button sends it."""
    return rest.strip() if is_addressed and rest.startswith(" ") else None


_OWN = read_wordings(__package__, (*BasketCommand, Command.APPROVE, Command.OBJECT))
_OWN[BasketCommand.RESET] = replace(_OWN[BasketCommand.RESET], read_argument=_card)
_OWN[Command.APPROVE] = replace(_OWN[Command.APPROVE], read_argument=_word)

WORDINGS: tuple[Wording, ...] = (*_OWN.values(), shared_wording(Command.HINT))

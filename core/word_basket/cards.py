"""The 60 cards, and which words each accepts."""

from collections.abc import Iterable

from core.japanese.kana import ROWS, first_kana, last_kana

# As players see it: き, さ行 or 7+. A field is a kana or a row.
Card = str

KANA: tuple[Card, ...] = (*"".join(ROWS.values()), "わ")
ROW_CARDS: dict[Card, str] = {f"{head}行": row for head, row in ROWS.items()}
WILDS: tuple[Card, ...] = ("5", "6", "7+")
DECK: tuple[Card, ...] = (*KANA, "わ", *ROW_CARDS, *WILDS, *WILDS)
_ORDER = {card: position for position, card in enumerate(DECK)}


def kana_of(card: Card) -> str:
    """Every kana that a kana card or a row card stands for."""
    return ROW_CARDS.get(card, card)


def starts_on(reading: str, field: Card) -> bool:
    return bool(reading) and first_kana(reading) in kana_of(field)


def fits(card: Card, reading: str) -> bool:
    ending = last_kana(reading)
    if card not in WILDS:
        return ending in kana_of(card)
    return ending in KANA and (len(reading) >= 7 if card == "7+" else len(reading) == int(card))


def flexibility(card: Card) -> int:
    return 2 if card in WILDS else 1 if card in ROW_CARDS else 0


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Kana, then rows, then wilds: how a hand is shown, and the order in which it is spent."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]

"""The 60 cards, and which words each accepts."""

from collections.abc import Iterable

from core.japanese.kana import ROWS, first_kana, last_kana

# As players see it: き, さ行 or 7+. A field is a kana or a row.
Card = str

KANA: tuple[Card, ...] = (*"".join(ROWS.values()), "わ")
ROW_CARDS: dict[Card, str] = {f"{head}行": row for head, row in ROWS.items()}
WILDS: tuple[Card, ...] = ("5", "6", "7+")
DECK: tuple[Card, ...] = (*KANA, "わ", *ROW_CARDS, *WILDS, *WILDS)
_ROW_OF = {kana: (card,) for card, row in ROW_CARDS.items() for kana in row}
_ORDER = {card: position for position, card in enumerate(DECK)}


def kana_of(card: Card) -> str:
    """Every kana that a kana card or a row card stands for."""
    return ROW_CARDS.get(card, card)


def starts_on(reading: str, field: Card) -> bool:
    return bool(reading) and first_kana(reading) in kana_of(field)


def cards_for(reading: str) -> tuple[Card, ...]:
    """The cards that a word can spend, least flexible first."""
    ending = last_kana(reading)
    if ending not in KANA:
        return ()
    wild = "7+" if len(reading) >= 7 else str(len(reading))
    return (ending, *_ROW_OF.get(ending, ()), *((wild,) if wild in WILDS else ()))


def flexibility(card: Card) -> int:
    return 2 if card in WILDS else 1 if card in ROW_CARDS else 0


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Kana, then rows, then wilds, as a hand is shown."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]

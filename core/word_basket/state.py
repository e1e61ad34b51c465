"""A game of Word Basket, and what can happen in it."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from core.game import Game, Happening
from core.moves import PlayerId
from core.word_basket.cards import Card

SHORTEST_WORD = 3


class Hand(Struct, frozen=True, omit_defaults=True):
    cards: tuple[Card, ...] = ()
    declared: bool = False
    # When a play left one card undeclared, until it is declared or caught.
    lapse_since: int | None = None
    # A fingerprint, so that the rule outlives an unsent message.
    last_word: str = ""


class Throw(Struct, frozen=True, array_like=True):
    """A word and the card that it spends. `word` and `reading` are empty once unsent."""

    player: PlayerId
    word: str
    reading: str
    card: Card
    message_id: str = ""


class Offer(Struct, frozen=True):
    throw: Throw
    with_reach: bool
    at: int
    # How much later the table was asked about it.
    delay: int = 0


class LatestPlay(Struct, frozen=True):
    """What it takes to undo the chain's last word."""

    at: int
    is_common: bool
    field_before: Card
    hand_before: Hand
    objectors: tuple[PlayerId, ...] = ()


class PastField(Struct, frozen=True, array_like=True):
    field: Card
    moved_by: PlayerId
    until: int


class Basket(Game, frozen=True):
    pile: tuple[Card, ...]
    # The top card is last.
    basket: tuple[Card, ...]
    field: Card
    field_since: int
    # Those who left keep their cards, to find them again if they rejoin.
    hands: dict[PlayerId, Hand]
    chain: tuple[Throw, ...] = ()
    words_played: int = 0
    latest: LatestPlay | None = None
    offers: tuple[Offer, ...] = ()
    past_fields: tuple[PastField, ...] = ()
    barred: tuple[str, ...] = ()
    winner: PlayerId | None = None
    # In kana. The last card needs one more.
    shortest: int = SHORTEST_WORD
    # When the chain's last word was played.
    played_at: int = 0
    # Those who play by the children's rules.
    children: tuple[PlayerId, ...] = ()

    def with_hand(self, player: PlayerId, hand: Hand) -> "Basket":
        return replace(self, hands=self.hands | {player: hand})


class Dealt(Happening, frozen=True):
    shows_table = True


class Played(Happening, frozen=True):
    shows_table = True
    throw: Throw
    approved: bool = False


class BasketWon(Happening, frozen=True):
    shows_table = True
    rings_phones = True


class EndedOnN(Happening, frozen=True):
    is_objection = True
    shows_table = True
    player: PlayerId
    word: str
    drew: int


class HandReset(Happening, frozen=True):
    shows_table = True
    player: PlayerId


class Declared(Happening, frozen=True):
    player: PlayerId


class Caught(Happening, frozen=True):
    is_objection = True
    shows_table = True
    player: PlayerId
    drew: int


class Offered(Happening, frozen=True):
    is_objection = True
    throw: Throw


class Objected(Happening, frozen=True):
    throw: Throw


class TakenBack(Happening, frozen=True):
    shows_table = True
    throw: Throw


class Refusal(Enum):
    TOO_SHORT = auto()
    LAST_TOO_SHORT = auto()
    NO_MATCHING_CARD = auto()
    CARD_NOT_HELD = auto()
    CARD_DOES_NOT_FIT = auto()
    ENDS_ON_N = auto()
    REPEATED = auto()
    BARRED = auto()
    NOT_A_NOUN = auto()
    WILD_ON_TOP = auto()
    NOT_ON_LAST_CARD = auto()
    TOO_SOON_TO_CATCH = auto()
    NOBODY_TO_CATCH = auto()
    NOTHING_TO_APPROVE = auto()
    OWN_WORD = auto()
    NOTHING_TO_OBJECT_TO = auto()
    COMMON_WORD = auto()
    NO_CARDS_TO_DEAL = auto()
    TOO_SOON_FOR_HINT = auto()
    NOBODY_TO_ASK = auto()
    TWICE_RUNNING = auto()
    WRONG_START = auto()
    NOT_A_WORD = auto()
    AWAITS_APPROVAL = auto()
    NOT_IN_DICTIONARY = auto()


class Advice(Enum):
    HINT = auto()
    RESET_IS_WISE = auto()

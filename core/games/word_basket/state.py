"""A game of Word Basket, and what can happen in it."""

from msgspec import Struct
from msgspec.structs import replace

from core.game import Game
from core.games.word_basket.deck import Card
from core.moves import PlayerId
from core.news import Happening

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


class Basket(Game, frozen=True, tag="word_basket.Basket"):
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


class Dealt(Happening, frozen=True, tag="word_basket.Dealt"):
    shows_table = True


class Played(Happening, frozen=True, tag="word_basket.Played"):
    shows_table = True
    throw: Throw
    approved: bool = False


class BasketWon(Happening, frozen=True, tag="word_basket.BasketWon"):
    shows_table = True
    rings_phones = True


class EndedOnN(Happening, frozen=True, tag="word_basket.EndedOnN"):
    is_objection = True
    shows_table = True
    player: PlayerId
    word: str
    drew: int


class HandReset(Happening, frozen=True, tag="word_basket.HandReset"):
    shows_table = True
    player: PlayerId


class Declared(Happening, frozen=True, tag="word_basket.Declared"):
    player: PlayerId


class Caught(Happening, frozen=True, tag="word_basket.Caught"):
    is_objection = True
    shows_table = True
    player: PlayerId
    drew: int


class Offered(Happening, frozen=True, tag="word_basket.Offered"):
    is_objection = True
    throw: Throw


class Objected(Happening, frozen=True, tag="word_basket.Objected"):
    throw: Throw


class TakenBack(Happening, frozen=True, tag="word_basket.TakenBack"):
    shows_table = True
    throw: Throw


class RobotPassed(Happening, frozen=True, tag="word_basket.ComputerPassed"):
    pass

"""The pile of cards, as a chat's house rules shape it."""

from random import Random

from core.game import Context
from core.house import House

from ..deal import TOPICS_PER_CARD
from ..state import Guest
from .state import Jiten, PileCard

PILE_SIZE = 36
TONY_CARDS = 4
SHORT_PILE = 16
CARDS_PER_FRIEND = 3


def new_game(house: House, context: Context) -> Jiten:
    friends = [guest for guest, comes in ((Guest.CHRIS, house.chris), (Guest.EMILY, house.emily)) if comes]
    pile = _with_friends(shuffled_pile(context.rng), friends, context.rng)
    pile = pile[:SHORT_PILE] if house.short else pile
    return Jiten(pile, scores=dict.fromkeys(context.seats, 0), discarded=PILE_SIZE - len(pile), house=house)


def shuffled_pile(rng: Random) -> tuple[PileCard, ...]:
    guests: list[Guest | None] = [Guest.TONY] * TONY_CARDS
    guests += [None] * (PILE_SIZE - len(guests))
    rng.shuffle(guests)
    cards = [PileCard(at % TOPICS_PER_CARD + 1, guest) for at, guest in enumerate(guests)]
    return tuple(rng.sample(cards, PILE_SIZE))


def _with_friends(pile: tuple[PileCard, ...], friends: list[Guest], rng: Random) -> tuple[PileCard, ...]:
    plain = [at for at, card in enumerate(pile) if card.guest is None]
    guests = friends * CARDS_PER_FRIEND
    visits = dict(zip(rng.sample(plain, len(guests)), guests, strict=True))
    return tuple(PileCard(card.back, visits.get(at, card.guest)) for at, card in enumerate(pile))

"""The pile and the topics, as a chat's house rules and its own topics shape them."""

from collections.abc import Sequence
from random import Random

from core.game import Context
from core.games.bob.clues import Guest
from core.games.bob.deal import TOPICS_PER_CARD, chosen_topics, mark_of
from core.games.bob.jiten.state import Card, Jiten
from core.house import House
from core.topics.built_in import Topic

PILE_SIZE = 36
TONY_CARDS = 4
SHORT_PILE = 16
CARDS_PER_FRIEND = 3
# Among a thousand others, a chat's own topics would otherwise wait for months.
OWN_TOPIC_CHANCE = 1 / 3


class Dealer:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self.topics = topics

    def new_game(self, context: Context, house: House | None = None) -> Jiten:
        house = house or context.notebook.house
        friends = [
            guest for guest, comes in ((Guest.CHRIS, house.chris), (Guest.EMILY, house.emily)) if comes
        ]
        pile = _with_friends(shuffled_pile(context.rng), friends, context.rng)
        pile = pile[:SHORT_PILE] if house.short else pile
        return Jiten(pile, dict.fromkeys(context.seats, 0), discarded=PILE_SIZE - len(pile), house=house)

    def topics_for(self, game: Jiten, context: Context) -> Sequence[Topic]:
        own = [Topic(word, tuple(others)) for word, *others in context.notebook.own_topics]
        seen = set(context.notebook.seen.split()) if own else set()
        waiting = [topic for topic in own if mark_of(topic.word) not in seen]
        if waiting and context.rng.random() < OWN_TOPIC_CHANCE:
            return waiting
        return [*chosen_topics(self.topics, game.house, context), *own]


def shuffled_pile(rng: Random) -> tuple[Card, ...]:
    guests: list[Guest | None] = [Guest.TONY] * TONY_CARDS
    guests += [None] * (PILE_SIZE - len(guests))
    rng.shuffle(guests)
    cards = [Card(at % TOPICS_PER_CARD + 1, guest) for at, guest in enumerate(guests)]
    return tuple(rng.sample(cards, PILE_SIZE))


def _with_friends(pile: tuple[Card, ...], friends: list[Guest], rng: Random) -> tuple[Card, ...]:
    plain = [at for at, card in enumerate(pile) if card.guest is None]
    guests = friends * CARDS_PER_FRIEND
    visits = dict(zip(rng.sample(plain, len(guests)), guests, strict=True))
    return tuple(Card(card.back, visits.get(at, card.guest)) for at, card in enumerate(pile))

"""The pile and the topics, as a chat's house rules and its own topics shape them."""

from collections.abc import Sequence
from random import Random

from core.bob_jiten.pile import PILE_SIZE, mark_of, shuffled_pile
from core.bob_jiten.state import Card, Guest, Jiten
from core.bob_jiten.topics import Topic
from core.game import Context
from core.house import House

SHORT_PILE = 16
CARDS_PER_FRIEND = 3
# Among a thousand others, a chat's own topics would otherwise wait for months.
OWN_TOPIC_CHANCE = 1 / 3


def chosen_topics(topics: Sequence[Topic], house: House, context: Context) -> Sequence[Topic]:
    """The chosen level and category. A corner too small for a game gives way once it has been seen."""
    level = 1 if house.children else house.level
    at_level = [topic for topic in topics if topic.level == level] if level else topics
    if not house.category:
        return at_level
    narrow = [topic for topic in at_level if topic.category == house.category]
    seen = context.notebook.seen.split()
    has_enough = len(narrow) >= PILE_SIZE or any(mark_of(topic.word) not in seen for topic in narrow)
    return narrow if has_enough else at_level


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


def _with_friends(pile: tuple[Card, ...], friends: list[Guest], rng: Random) -> tuple[Card, ...]:
    plain = [at for at, card in enumerate(pile) if card.guest is None]
    guests = friends * CARDS_PER_FRIEND
    visits = dict(zip(rng.sample(plain, len(guests)), guests, strict=True))
    return tuple(Card(card.back, visits.get(at, card.guest)) for at, card in enumerate(pile))

"""Seeded random games of ライブ: what anyone is shown stays the same if the hidden cards are redealt."""

import msgspec
import pytest
from msgspec.structs import replace

from core.cards.view import Screen
from core.chat.hands import link
from core.games.word_basket.deck import in_order
from core.moves import Said, Watched
from core.news import Happening
from core.replies.page import page_of, ruling
from core.replies.render import render
from core.table.own_clock import due_at
from core.table.state import Moment
from tests.core.random_evening import GAMES, PEOPLE, RandomEvening


class OnPages(RandomEvening):
    """Half of what seated players say is typed on their pages."""

    def apply(self, move):
        table, self.mover = self.table, None
        if isinstance(move, Said) and table and move.player in table.seats and self.rng.random() < 0.5:
            moment = Moment(self.now, self.now, self.rng, GAMES, self.chat.notebook, False)
            self.chat, self.mover = link(self.chat, move.player, moment).state, move.player
            move = replace(move, is_on_page=True)
        super().apply(move)

    def check(self, news):
        self.news = news
        if self.mover:
            ruling(self.chat, news, GAMES, Screen(sender=self.mover, is_page=True))
        else:
            super().check(news)
        if self.table is None:
            return
        assert self.table.passes.keys() <= self.table.people.keys()
        if not self.mover:
            screen = Screen(bot_id="@bot")
            assert render(self.redealt(), news, GAMES, screen) == render(self.chat, news, GAMES, screen)
        latest = [each for each in news if isinstance(each, Happening)]
        for viewer in self.table.seats[:3]:
            screen = Screen(sender=viewer, is_page=True)
            page = page_of(self.chat, latest, GAMES, screen)
            assert page_of(self.redealt(but_for=viewer), latest, GAMES, screen) == page
            assert not any(person in msgspec.json.encode(page).decode() for person in PEOPLE)

    def redealt(self, but_for=None):
        if (game := self.table.game) is None:
            return self.chat
        others = {who: hand for who, hand in game.hands.items() if who != but_for}
        cards = [*game.pile, *game.basket, *(card for hand in others.values() for card in hand.cards)]
        dealt = iter(self.rng.sample(cards, len(cards)))
        hands = {
            who: replace(hand, cards=in_order(next(dealt) for _ in hand.cards))
            for who, hand in others.items()
        }
        basket = tuple(next(dealt) for _ in game.basket)
        game = replace(game, hands=game.hands | hands, basket=basket, pile=tuple(dealt))
        return self.chat.with_table(replace(self.table, game=game))

    def let_the_robot_think(self):
        if (due := due_at(self.table, GAMES)) is not None:
            self.now = max(self.now, due)
            self.apply(Watched(self.now))
            assert (due_at(self.table, GAMES) or self.now + 1) > self.now


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["live", "live_normal"])
def test_no_page_and_no_reply_depends_on_cards_that_it_may_not_see(kind, seed):
    evening = OnPages(kind, seed)
    for turn in range(150):
        if not (evening.table and evening.table.is_running):
            evening.begin()
        elif turn % 4:
            evening.act_at_random()
        else:
            evening.let_the_robot_think()

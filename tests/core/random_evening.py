"""Seeded random moves, sensible and not, with what must hold after each."""

import json
import re
from collections import Counter
from random import Random

from msgspec.structs import replace

from core.cards.view import Screen
from core.chat.errands import ForGroup
from core.chat.respond import respond
from core.chat.state import Chat
from core.games import load_games
from core.games.bob.commands import BobCommand
from core.games.bob.jiten.state import Jiten
from core.games.bob.lesson.state import MESSAGES, TOPICS, Lesson
from core.games.bob.quiz.state import Quiz
from core.games.word_basket.commands import BasketCommand
from core.games.word_basket.deck import DECK, kana_of
from core.games.word_basket.state import Basket
from core.games.word_basket.suggestions import playable
from core.house import SWITCHES, House
from core.moves import SECOND, Command, Departed, Said, Unsent
from core.news import Happening
from core.notebook import Notebook
from core.replies.render import render
from core.table.seating import CHILD
from webhook.line.flex import draw
from webhook.playground.standin import message_problems
from webhook.store.codec import Codec, Unshown

GAMES = load_games()
CODEC = Codec()
PEOPLE = [f"U{number:032x}" for number in range(9)]
NOISE = [
    "",
    "うーん",
    "ライオン",
    "大人の麦のドリンク",
    "天ぷら🍤",
    "中国の動物",
    "ワイン",
    "北海道",
    "沖縄",
    "{0}",
]
COMMANDS = [
    command
    for command in (*Command, *BasketCommand, *BobCommand)
    if command not in (Command.OPEN, Command.ERASE)
]


class RandomEvening:
    def __init__(self, kind, seed):
        self.rng = rng = Random(seed)
        house = House(**{switch: rng.random() < 0.3 for switch in SWITCHES}) if seed % 2 else House()
        self.kind, self.chat, self.now, self.moves = kind, Chat(notebook=Notebook(house=house)), 10**12, 0
        self.is_private = GAMES[kind].needs_privacy
        self.people = PEOPLE[:1] if self.is_private else PEOPLE

    @property
    def table(self):
        return self.chat.table

    def say(self, player, **fields):
        self.apply(Said(player=player, typed_at=self.tick(), message_id=str(self.moves), **fields))

    def tick(self):
        self.now += self.rng.choice([0, 1, 3, 6, 6, 12, 70]) * SECOND
        return self.now - (2 * SECOND if self.rng.random() < 0.05 else 0)

    def apply(self, move):
        self.moves += 1
        step, again = (respond(self.chat, move, GAMES, self.moves, is_private=self.is_private) for _ in "12")
        assert again == step
        self.chat = step.state
        for player in self.table.people if self.table else ():
            self.chat = self.chat.with_table(self.table.named(player, f"p{player[-1]}"))
        # An errand for a group is never shown as it is.
        self.check(tuple(each for each in step.news if not isinstance(each, ForGroup)))

    def check(self, news):
        game = self.table and self.table.game
        assert CODEC.decode_chat(CODEC.encode_chat(self.chat)) == replace(self.chat, notebook=Notebook())
        unshown = Unshown("", 0, tuple(each for each in news if isinstance(each, Happening)))
        assert CODEC.decode_unshown(CODEC.encode_unshown(unshown), "", False) == unshown
        reply = render(self.chat, news, GAMES, Screen(self.is_private, "@bot"))
        messages = [*map(draw, reply.messages)]
        self.news = news
        self.taps = re.findall(r'"text": "(/[^"]+）)"', json.dumps(messages, ensure_ascii=False))
        assert not messages or message_problems(messages) == []
        if isinstance(game, Basket):
            held = [card for hand in game.hands.values() for card in hand.cards]
            assert Counter([*game.pile, *game.basket, *held]) == Counter(DECK)
            assert game.winner is None or game.hands[game.winner].cards == ()
        if isinstance(game, Jiten):
            won = sum(game.scores.values()) - game.points_without_card
            assert len(game.pile) + bool(game.round) + game.discarded + won == 36
            if game.round:
                assert game.round.explainer in self.table.seats
                assert GAMES[self.kind].secrets(game)[0].player == game.round.explainer
        if isinstance(game, Jiten) and game.length:
            assert len(set(game.scores.values())) <= 1 and len(game.entries) <= game.length
        if isinstance(game, Lesson):
            assert game.score <= MESSAGES * len(game.entries) <= MESSAGES * TOPICS
        if topic := self.topic():
            assert topic not in json.dumps(messages, ensure_ascii=False)

    def topic(self):
        game = self.table and self.table.game
        in_play = game.round if isinstance(game, Jiten) else game.question if isinstance(game, Quiz) else None
        return in_play and in_play.topic.word

    def begin(self):
        self.say(PEOPLE[0], command=Command.OPEN, argument=self.kind, is_explicit=True)
        for player in self.people[: self.rng.randint(3, 8)]:
            self.say(player, command=Command.JOIN, argument=CHILD if self.rng.random() < 0.2 else "")
        self.say(self.table.seats[0], command=Command.START)

    def act_at_random(self):
        rng, player = self.rng, self.rng.choice(self.people)
        roll = rng.random()
        if roll < 0.03:
            self.apply(Departed((player,), self.tick()))
        elif roll < 0.08:
            self.apply(Unsent(str(self.moves - rng.randint(1, 3)), self.tick()))
        elif roll < 0.45:
            command = rng.choice(
                [
                    *COMMANDS,
                    *[Command.APPROVE, Command.OBJECT, Command.TAKE_BACK, BobCommand.FOUL, Command.JOIN] * 3,
                ]
            )
            argument = "daily" if command is Command.TODAY else ""
            self.say(player, command=command, argument=argument, is_explicit=rng.random() < 0.5)
        elif roll < 0.6:
            self.say(player, text=rng.choice(NOISE), has_picture=rng.random() < 0.1)
        elif roll < 0.7 and isinstance(self.table.game, Basket):
            self.say(player, text=kana_of(self.table.game.field)[0] + "ぬぽ" + rng.choice("こらすいたま"))
        else:
            self.act_sensibly()

    def act_sensibly(self):
        game, player = self.table.game, self.rng.choice(self.table.seats)
        if isinstance(game, Basket):
            options = [throw for seat in self.table.seats for throw in playable(game, seat, 3)]
            if options:
                throw = self.rng.choice(options)
                self.say(throw.player, text=throw.word)
            else:
                self.say(player, command=BasketCommand.RESET, is_explicit=True)
        elif isinstance(game, Jiten) and game.round and player == game.round.explainer:
            self.say(player, text="丸い")
        elif self.rng.random() < 0.2:
            self.say(player, command=Command.PASS)
        else:
            self.say(player, text=self.topic() or "東京")


KINDS = ["word_basket", "bob_jiten", "computer_weak", "bob_explains", "duo", "bob_guesses"]

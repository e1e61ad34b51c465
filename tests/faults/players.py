"""What a table's players say next, decided from the board that their chat shows."""

from tests.faults import phrases
from tests.faults.boards import Basket, Jiten, Tie, Won, shown_names
from tests.faults.model import WILDS, accepts, card_for, ending
from tests.faults.words import blunders_on, words_on


class Players:
    """`racing` is the share of turns on which two or three of them go for the same card or point."""

    def __init__(self, table, rng, racing=0.4):
        self.table, self.rng, self.racing = table, rng, racing
        self.names = table.record.players
        self.words_used = set()

    def play(self, game):
        """One game, to its result."""
        board = None
        while not isinstance(board, Won):
            match board:
                case None:
                    board = self.open(game)
                case Basket():
                    board = self.throw(board)
                case Jiten():
                    board = self.explain(board)
                case Tie():
                    board = self.table.move(list(zip(self.names, phrases.PREFECTURES, strict=False)))

    def open(self, game):
        self.words_used.clear()
        opener, *others = self.names
        self.table.say([(opener, game)])
        for name in others:
            self.table.say([(name, phrases.JOIN)])
        return self.table.move([(self.rng.choice(self.names), phrases.START)], has_one_winner=True)

    def throw(self, board):
        rng = self.rng
        hands = dict(zip(shown_names(self.names, board.names), board.hands, strict=True))
        order = rng.sample(list(hands), len(hands))
        plays = [(name, word) for name in order if (word := self.word_for(name, hands[name], board.field))]
        blunders = blunders_on(board.field)
        if len(plays) > 1 and rng.random() < self.racing:
            said = plays[: rng.choice((2, 2, 3))]
        elif blunders and rng.random() < 0.15:
            said = [(order[0], rng.choice(blunders))]
        elif not plays or rng.random() < 0.05:
            said = [(order[0], self.reset(hands[order[0]]))]
        else:
            said = plays[:1]
        self.words_used.update((name, text.split()[0]) for name, text in said)
        if len(said) == 1 and rng.random() < 0.06:
            # Two moves at once that must both count.
            other = next(name for name in order if name != said[0][0])
            return self.table.move([*said, (other, self.reset(hands[other]))])
        return self.table.move(said, has_one_winner=True)

    def word_for(self, name, hand, field):
        # A word that left the field as it was would let the loser of a race play too.
        words = [
            word
            for word in words_on(field)
            if card_for(word, hand.cards)
            and not accepts(field, ending(word))
            and (name, word) not in self.words_used
        ]
        return words and self.rng.choice(words) + (f" {phrases.REACH}" if len(hand.cards) == 2 else "")

    def reset(self, hand):
        tops = [card for card in hand.cards if card not in WILDS]
        return f"{phrases.RESET} {self.rng.choice(tops)}" if tops else phrases.RESET

    def explain(self, board):
        rng, table = self.rng, self.table
        seated = shown_names(self.names, board.names)
        explainer = next(name for name in seated if seated[name] == board.explainer)
        guessers = rng.sample([name for name in seated if name != explainer], len(seated) - 1)
        # The guessers understand the clue, which is to say that they are handed the topic.
        topic = table.topic_of(explainer)
        if topic is None:
            after = table.look()
            return table.move([(explainer, phrases.PASS)], has_one_winner=True) if after == board else after
        rivals = 2 if rng.random() < self.racing else 1
        plan = rng.choices(("answer", "at once", "miss", "foul", "nobody", "pass"), (10, 2, 2, 2, 1, 1))[0]
        after = board
        if plan == "at once":
            after = table.move([(explainer, phrases.CLUE), (guessers[0], topic)])
        elif plan != "pass":
            table.say([(explainer, phrases.FOUL_CLUE if plan == "foul" else phrases.CLUE)])
            if plan == "miss":
                table.say([(guessers.pop(), phrases.WRONG_ANSWER)])
            if plan == "nobody":
                after = table.move([(name, phrases.WRONG_ANSWER) for name in guessers])
            else:
                texts = rng.choices((phrases.CALL, topic) if plan == "foul" else (topic,), k=rivals)
                after = table.move(list(zip(guessers, texts, strict=False)), has_one_winner=True)
        return table.move([(explainer, phrases.PASS)], has_one_winner=True) if after == board else after

"""What a table's players say next, decided from the board that their chat shows."""

from tests.slow.faults import phrases
from tests.slow.faults.boards import Basket, Duo, Jiten, Lesson, Quiz, Tie, Won, as_seated, read_buttons
from tests.slow.faults.model.cards import ROWS, WILDS, accepts, card_for, ending
from tests.slow.faults.model.state import MINUTE, QUIET_AFTER
from tests.slow.faults.people import People
from tests.slow.faults.season_players import SeasonPlayers
from tests.slow.faults.table import Tap
from tests.slow.faults.words import blunders_on, made_up_word, telling_clue, words_on

VOTES, LEAVING, HOUSE_RULES, QUIET, ENDING = "votes", "leaving", "house rules", "quiet", "ending"
RIDDLE, LATE, NEW_RECORD = "riddle", "late", "new record"
# These come between two steps of any game, where the others shape a step of a group's.
TAKING_BACK, OLD_BUTTON = BETWEEN_STEPS = "taking back", "old button"
# And this between games.
SEASON = "season"
# Votes have the most ways to go.
TWISTS = (VOTES, VOTES, LEAVING, HOUSE_RULES, QUIET, ENDING, RIDDLE, LATE, NEW_RECORD, *BETWEEN_STEPS, SEASON)
# The buttons that are about a topic, and those about a change.
ON_A_TOPIC, ON_A_CHANGE = (phrases.PASS, phrases.CALL, phrases.HINT), (f"/{phrases.TAKE_BACK}",)
_SEAT_CHANGES = (phrases.JOIN, phrases.LEAVE, phrases.SURELY_LEAVE)


class Players:
    """`racing` is the share of turns on which two or three of them go for the same card or point.

    Each step returns the board that follows it, which is None once a game has ended early.
    """

    def __init__(self, table, deployment, racing, twists, twisting):
        self.table, self.rng, self.deployment = table, table.rng, deployment
        self.racing, self.twisting = racing, twisting
        self.between_steps = [each for each in twists if each in BETWEEN_STEPS]
        self.twists = (
            [] if table.is_solo else [each for each in twists if each not in (*BETWEEN_STEPS, SEASON)]
        )
        self.names = table.record.players
        self.people = People(table)
        self.season = (
            SeasonPlayers(table, self.people, twisting, lambda: self.play_to_the_end(self.game))
            if SEASON in twists
            else None
        )
        self.house = set()
        # An approved word becomes the chat's own, so none is made up twice.
        self.made_up = set()

    def play(self, game):
        """One game, to its end."""
        if RIDDLE in self.twists and self.rng.random() < self.twisting:
            self.people.try_the_riddle()
            self.people.sleep()
            self.people.try_the_riddle()
        # In a chat that is behind, what waits for a whole game would be older than LINE ever sends.
        may_wait = NEW_RECORD in self.twists and not self.table.record.was_behind
        on_their_way = self.people.start_afresh() if may_wait and self.rng.random() < self.twisting else []
        # Until the wish to stop arrives, the old record is still there.
        self.may_read_records = not on_their_way
        self.play_to_the_end(game)
        for event in on_their_way:
            self.table.arrive(event)

    def play_to_the_end(self, game):
        self.game = game
        self.seats = list(self.names[:2] if game == phrases.DUO else self.names)
        self.words_used, self.thrower = set(), None
        self.has_asked_to_end = False
        self.old_buttons, self.table.buttons = self.table.buttons, []
        rule = self.change_a_rule(game)
        while not (board := self.open(game, rule)):
            pass
        while board and not isinstance(board, Won):
            board = as_seated(board, self.seats)
            if self.is_due(OLD_BUTTON, 0.2) and self.old_buttons and not isinstance(board, Tie):
                self.tap_an_old_button(board)
            shown, seats, first_turn = (
                list(self.table.buttons),
                list(self.seats),
                len(self.table.record.turns),
            )
            after = self.step(board)
            after = after and as_seated(after, self.seats)
            if _has_changed(board, after):
                said = [typed for turn in self.table.record.turns[first_turn:] for typed in turn.typed]
                # Leaving the group is no move, so the one before it can still be taken back.
                gone = ON_A_CHANGE * all(typed.text != phrases.LEAVES_THE_GROUP for typed in said)
                gone += ON_A_TOPIC * (_topic_number(board) != _topic_number(after))
                self.old_buttons += [button for button in shown if button.startswith(gone)]
                after = self.think_again(board, after, seats, said)
            board = after
        if self.for_one_game:
            self.house.remove(phrases.RELAXED)

    def step(self, board):
        match board:
            case Basket():
                return self.throw(board)
            case Jiten():
                return self.explain(board)
            case Duo():
                return self.explain_in_turn(board)
            case Lesson(topic):
                clues = (phrases.CLUE, telling_clue(topic), phrases.FOUL_CLUE, phrases.PASS)
                text = self.rng.choices(clues, (5, 3, 1, 1))[0]
                return self.table.move([(self.names[0], text)], has_one_winner=True)
            case Quiz():
                return self.guess()
        return self.table.move(list(zip(self.names, phrases.PREFECTURES, strict=False)))

    def change_a_rule(self, game):
        self.for_one_game = False
        # A game for two has only のんびり, in which no answer is counted.
        if HOUSE_RULES not in self.twists or (game == phrases.DUO and self.rng.random() < 0.6):
            return None
        # Most games are played with few.
        rule = self.rng.choice(sorted(self.house) if len(self.house) > 1 else phrases.HOUSE_RULES[game])
        self.house ^= {rule}
        self.for_one_game = rule == phrases.RELAXED and rule in self.house and self.rng.random() < 0.5
        return rule

    def open(self, game, rule):
        opener, *others = self.seats
        if self.table.is_solo:
            return self.table.move([(opener, game)], has_one_winner=True)
        value = phrases.ON if rule in self.house else phrases.OFF
        # Twice, since a failover could take one back with nothing on any board to show it.
        settings = [(opener, f"{phrases.SETTING} {rule} {value}")] if rule else []
        lobby = [(opener, game), *((name, phrases.JOIN) for name in others)]
        for said in (*([] if self.for_one_game else settings), *lobby, *settings):
            self.table.say([said])
        return self.table.move([(self.rng.choice(self.seats), phrases.START)], has_one_winner=True)

    def is_due(self, twist, weight):
        return twist in self.between_steps and self.rng.random() < self.twisting * weight

    def tap_an_old_button(self, board):
        """Mostly a recent one, and by the player whose command it would be."""
        rng = self.rng
        button = rng.choice(self.old_buttons[-rng.choice((4, 4, 100)) :])
        is_explainers = button.startswith(phrases.PASS) and getattr(board, "explainer", "") in self.names
        name = board.explainer if is_explainers else rng.choice(self.seated(board))
        self.table.say([(name, Tap(button, phrases.TAPS_AN_OLD_BUTTON))])

    def seated(self, board):
        return [name for name in board.names or self.seats if name in self.names]

    def think_again(self, before, after, seats, said):
        """Now and then a step's last change is taken back, most often if it was a rare one."""
        table, texts = self.table, {typed.text: typed.sender for typed in said}
        # The rules do not say what becomes of leaving the group, or of a tie that has been broken.
        if phrases.LEAVES_THE_GROUP in texts or isinstance(before, Tie):
            return after
        has_ended = after is None or isinstance(after, Won | Tie)
        mover = next((texts[each] for each in _SEAT_CHANGES if each in texts), None)
        was_blunder = isinstance(before, Basket) and not texts.keys().isdisjoint(blunders_on(before.field))
        if not self.is_due(TAKING_BACK, 1.2 if has_ended or mover or was_blunder else 0.3):
            return after
        if isinstance(after, Jiten | Duo):
            # So that the topic is known, and its push has not just been slow, if it is replaced.
            self.topic_in_turn(after)
        elif has_ended and not isinstance(after, Tie) and self.rng.random() < 0.3:
            table.wait(15 * MINUTE)
        if table.is_solo or (mover and self.rng.random() < 0.7):
            back = table.move([(mover or self.names[0], phrases.TAKE_BACK)], has_one_winner=True)
        else:
            back = self.take_back([name for name in self.seated(before) if name != mover], after)
        if back and len(back.names) == len(before.names):
            self.seats = seats
        if isinstance(after, Won) and self.may_read_records:
            self.people.read_records([name for name in after.winners if name in self.names] or self.names[:1])
            if self.season:
                self.season.ask_for_the_ranking()
        return back

    def take_back(self, voters, board):
        """One asks. Then nobody agrees, or one or two do, maybe just as another plays on."""
        rng, table = self.rng, self.table
        asker, *others = rng.sample(voters, len(voters))
        reply = table.say([(asker, phrases.TAKE_BACK)])
        if not others or rng.random() < 0.15:
            # Asking again is no second voice.
            return table.move([(asker, phrases.TAKE_BACK)]) if rng.random() < 0.5 else table.look()
        buttons = [
            each for seen in reply for each in read_buttons(seen.encoded) if each.startswith(ON_A_CHANGE)
        ]
        yeses = (phrases.TAKE_BACK, *(Tap(button, phrases.AGREES) for button in buttons[-1:]))
        said = [(name, rng.choice(yeses)) for name in others[: rng.choice((1, 1, 2))]]
        if isinstance(board, Basket) and rng.random() < self.racing:
            hand = rng.choice(as_seated(board, self.seats).hands)
            if word := self.word_for(hand, board.field):
                self.words_used.add((hand.name, word.split()[0]))
                return table.move(rng.sample([said[0], (hand.name, word)], 2))
        return table.move(said, has_one_winner=True)

    def twist(self):
        is_due = self.twists and self.rng.random() < self.twisting
        twist = self.rng.choice(self.twists) if is_due else None
        if twist == RIDDLE:
            self.people.try_the_riddle()
        if twist and self.season and self.may_read_records and self.rng.random() < 0.1:
            self.season.ask_for_the_ranking()
        return twist

    def come_or_go(self, board, twist, fewest):
        """What is said about seats or about ending, if anything."""
        rng = self.rng
        if (absent := [name for name in self.seats if name not in board.names]) and rng.random() < 0.4:
            return [(absent[0], phrases.JOIN)]
        if twist == LEAVING and (len(board.names) > fewest or rng.random() < 0.1):
            self.seats.remove(leaver := rng.choice(board.names))
            self.seats.append(leaver)
            how = rng.choice((phrases.LEAVE, phrases.LEAVES_THE_GROUP))
            if how == phrases.LEAVE and leaver == getattr(board, "explainer", None):
                # From them it could be a clue, so the bot asks.
                self.table.say([(leaver, how)])
                how = phrases.SURELY_LEAVE
            return [(leaver, how)]
        if twist == ENDING and not self.has_asked_to_end:
            self.has_asked_to_end = True
            return [(name, phrases.END) for name in rng.sample(board.names, 1 + (rng.random() < 0.3))]
        return None

    def throw(self, board):
        rng, table, twist = self.rng, self.table, self.twist()
        if said := self.come_or_go(board, twist, fewest=2):
            return table.move(said)
        hands = {hand.name: hand for hand in board.hands if hand.name in self.names}
        order = rng.sample(list(hands), len(hands))
        if phrases.RELAXED in self.house and rng.random() < 0.7:
            order = [name for name in order if name != self.thrower]
        plays = [(name, word) for name in order if (word := self.word_for(hands[name], board.field))]
        blunders = blunders_on(board.field)
        if twist == VOTES and (word := self.make_up(hands[order[0]], board.field)):
            return self.vote(board, order[0], word, [play for play in plays if play[0] != order[0]])
        if twist == LATE and plays and phrases.RELAXED not in self.house:
            moves = [*plays, *((name, self.reset(hands[name])) for name in order[:2])]
            late, other = rng.sample(moves, 2)
            self.words_used.update((name, text.split()[0]) for name, text in (late, other))
            return self.arrive_late(late, other)
        if twist == QUIET and blunders and plays:
            table.wait(QUIET_AFTER + MINUTE)
            table.say([(order[0], rng.choice(blunders))])
        if len(plays) > 1 and rng.random() < self.racing:
            said = plays[: rng.choice((2, 2, 3))]
        elif blunders and rng.random() < 0.15:
            said = [(order[0], rng.choice(blunders))]
        elif table.is_solo and rng.random() < 0.1:
            said = [(order[0], phrases.PASS)]
        elif not plays or rng.random() < 0.05:
            said = [(order[0], self.reset(hands[order[0]]))]
        else:
            said = plays[:1]
        self.words_used.update((name, text.split()[0]) for name, text in said)
        self.thrower = said[0][0]
        if len(said) == 1 and len(order) > 1 and rng.random() < 0.06:
            # Two moves at once that must both count.
            other = next(name for name in order if name != said[0][0])
            return table.move([*said, (other, self.reset(hands[other]))])
        return table.move(said, has_one_winner=True)

    def arrive_late(self, said, meanwhile):
        """A move is redelivered minutes later, and half the time another has been made first."""
        table = self.table
        table.look()
        event = table.type_only(*said)
        table.wait(self.rng.randint(1, 18) * MINUTE)
        if self.rng.random() < 0.5:
            table.say([meanwhile])
        table.arrive(event)
        return table.look()

    def vote(self, board, name, word, rivals):
        """A made-up word is approved, unless a rival gets in first, and may be taken back."""
        rng, table = self.rng, self.table
        others = rng.sample([other for other in board.names if other != name], len(board.names) - 1)
        table.say([(name, word)])
        said = [(other, phrases.APPROVE) for other in others[: rng.choice((1, 2))]]
        if rivals and rng.random() < self.racing / 2:
            self.words_used.add((rivals[0][0], rivals[0][1].split()[0]))
            # Whether a rival's word may be objected to is the dictionary's business.
            return table.move(rng.sample([said[0], rivals[0]], 2))
        after = table.move(said, has_one_winner=True)
        if after == board or rng.random() < 0.3:
            return after
        if rng.random() < 0.3:
            table.wait(5 * MINUTE)
        after = table.move([(other, phrases.OBJECT) for other in others[: rng.choice((1, 2, 2))]])
        return self.take_back(board.names, after) if self.is_due(TAKING_BACK, 1.2) else after

    def word_for(self, hand, field):
        words = words_on(field)
        start = self.rng.randrange(len(words) + 1)
        for word in words[start:] + words[:start]:
            if self.is_playable(word, hand, field) and (hand.name, word) not in self.words_used:
                return _declaring(word, hand)
        return None

    def make_up(self, hand, field):
        for card in self.rng.sample(hand.cards, len(hand.cards)):
            last = "ろ" if card in WILDS else ROWS.get(card, card)[0]
            word = made_up_word(field, last, self.rng.choice("げぞぢぴゆ"))
            if word and word not in self.made_up and self.is_playable(word, hand, field):
                self.made_up.add(word)
                return _declaring(word, hand)
        return None

    def is_playable(self, word, hand, field):
        # A word that left the field as it was would let the loser of a race play too.
        is_legal = card_for(word, hand.cards, for_children=phrases.CHILDREN in self.house)
        return is_legal and not accepts(field, ending(word))

    def reset(self, hand):
        tops = [card for card in hand.cards if card not in WILDS]
        return f"{phrases.RESET} {self.rng.choice(tops)}" if tops else phrases.RESET

    def explain(self, board):
        table, explainer, twist = self.table, board.explainer, self.twist()
        # The guessers understand the clue, which is to say that they are handed the topic.
        if (topic := table.topic_of(explainer)) is None:
            after = table.look()
        elif said := self.come_or_go(board, twist, fewest=3):
            return table.move(said)
        else:
            after = self.try_topic(board, topic, twist)
        is_stuck = after and as_seated(after, self.seats) == board
        return table.move([(explainer, phrases.PASS)], has_one_winner=True) if is_stuck else after

    def topic_in_turn(self, board):
        """And its explainer, whom the board of a game for two may have no name for."""
        for explainer in [board.explainer] if board.explainer in self.names else self.names[:2]:
            if topic := self.table.topic_of(explainer):
                break
        return topic, explainer

    def explain_in_turn(self, duo):
        table, twist, pair = self.table, self.twist(), self.names[:2]
        topic, explainer = self.topic_in_turn(duo)
        board = Jiten(explainer, 0, tuple((name, duo.right) for name in pair))
        if topic and twist in (LEAVING, ENDING) and (said := self.come_or_go(board, twist, fewest=2)):
            return table.move(said)
        after = self.try_topic(board, topic, None if twist == VOTES else twist) if topic else table.look()
        is_stuck = after in (board, duo)
        return table.move([(explainer, phrases.PASS)], has_one_winner=True) if is_stuck else after

    def try_topic(self, board, topic, twist):
        rng, table, explainer = self.rng, self.table, board.explainer
        guessers = rng.sample([name for name in board.names if name != explainer], len(board.names) - 1)
        rivals = 2 if rng.random() < self.racing else 1
        if twist == VOTES:
            table.say([(explainer, phrases.DOUBTFUL_CLUE)])
            table.say([(guessers.pop(), phrases.CALL)])
            backers = rng.sample([explainer, *guessers], rivals)
            return table.move([(name, phrases.APPROVE) for name in backers], has_one_winner=True)
        has_whistle = phrases.WHISTLE in self.house or len(guessers) == 1
        if twist == QUIET and not has_whistle and rng.random() < 0.5:
            table.wait(QUIET_AFTER + MINUTE)
            table.say([(explainer, phrases.FOUL_CLUE)])
            return table.move([(guessers[0], phrases.CALL)], has_one_winner=True)
        if twist == QUIET:
            table.say([(explainer, phrases.CLUE)])
            table.wait(QUIET_AFTER + MINUTE)
            table.say([(guessers[0], phrases.WRONG_ANSWER)])
            return table.move([(guessers[0], topic)], has_one_winner=True)
        if twist == LATE:
            table.say([(explainer, phrases.CLUE)])
            moves = [(guessers[0], topic), (explainer, phrases.PASS), (guessers[-1], phrases.WRONG_ANSWER)]
            return self.arrive_late(*rng.sample(moves, 2))
        plan = rng.choices(("answer", "at once", "miss", "foul", "nobody", "pass"), (10, 2, 2, 2, 1, 1))[0]
        if plan == "pass":
            return board
        if plan == "at once":
            return table.move([(explainer, phrases.CLUE), (guessers[0], topic)])
        if plan == "foul" and has_whistle:
            return table.move([(explainer, phrases.FOUL_CLUE)], has_one_winner=True)
        table.say([(explainer, phrases.FOUL_CLUE if plan == "foul" else phrases.CLUE)])
        if plan in ("nobody", "miss") and len(guessers) == 1:
            return self.miss_in_turn(board, guessers[0], topic, 3 if plan == "nobody" else rng.choice((1, 2)))
        if plan == "nobody":
            return table.move([(name, phrases.WRONG_ANSWER) for name in guessers])
        if plan == "miss":
            table.say([(misser := guessers.pop(), phrases.WRONG_ANSWER)])
            if phrases.RELAXED not in self.house and self.is_due(TAKING_BACK, 2):
                # They have their answer again, if someone agrees.
                self.take_back(board.names, board)
                return table.move([(misser, topic)], has_one_winner=True)
        texts = rng.choices((phrases.CALL, topic) if plan == "foul" else (topic,), k=rivals)
        return table.move(list(zip(guessers, texts, strict=False)), has_one_winner=True)

    def miss_in_turn(self, board, partner, topic, misses):
        """Then they get it, if they have an answer left."""
        *earlier, last = (*phrases.WRONG_ANSWERS[:misses], topic)[: len(phrases.WRONG_ANSWERS)]
        for text in earlier:
            self.table.say([(partner, text)])
        if last == topic and phrases.RELAXED not in self.house and self.is_due(TAKING_BACK, 1):
            self.take_back(board.names, board)
        return self.table.move([(partner, last)])

    def guess(self):
        """Bob's topic is looked up where it is stored."""
        question = (self.deployment.stored_game(self.table.chat.id) or {}).get("question")
        if question is None:
            return self.table.look()
        record, topic = self.table.record, question["topic"]["word"]
        record.bobs_topics.append((len(record.turns) - 1, topic))
        text = self.rng.choice((topic, topic, topic, phrases.HINT, phrases.PASS, *phrases.WRONG_ANSWERS))
        return self.table.move([(self.names[0], text)], has_one_winner=True)


def _has_changed(before, after):
    """A board for two may only have learnt its explainer's name."""
    return _topic_number(before) != _topic_number(after) if isinstance(before, Duo) else before != after


def _topic_number(board):
    match board:
        case Jiten(pile=number) | Quiz(left=number) | Duo(number=number) | Lesson(number=number):
            return number
    return None


def _declaring(word, hand):
    return f"{word} {phrases.REACH}" if len(hand.cards) == 2 else word

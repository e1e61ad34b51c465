"""What a ライブ table's players do next. They go by the stored table, so they play on after a failover."""

import time

from tests.slow.faults import phrases
from tests.slow.faults.live.record import CLOSED, LOBBY, OVER, PLAYING
from tests.slow.faults.model.cards import WILDS, card_for
from tests.slow.faults.table import NUDGES, StuckError
from tests.slow.faults.words import blunders_on, words_on

# The bot ignores the same command from one player within 5 s.
SECOND_TAP_SECONDS = 5.5
ROBOT_THINKS_SECONDS = 11
ON_A_PAGE = 0.75
# With this many cards a player draws no more for the sake of it, so that games end.
FULL_HAND = 6
# Turns running whose moves changed nothing.
GIVE_UP_AFTER = 8


class LivePlayers:
    """`racing` is the share of words that have rivals, and `twisting` that of turns with something else."""

    def __init__(self, table, racing, twisting, *, has_robot):
        self.table, self.rng, self.names = table, table.rng, table.record.players
        self.racing, self.twisting, self.has_robot = racing, twisting, has_robot
        self.tapped_at = {}
        self.turns_in_vain = 0
        self.words_used = set()

    def play(self):
        """One game, until the group has been told its result."""
        self.deal()
        while self.table.stored.phase != OVER:
            self.step(self.table.stored)
        self.hear_the_result()

    def deal(self):
        table = self.table
        self.words_used, self.waits_for_robot = set(), self.has_robot
        while table.stored.phase == OVER:
            self.command(self.rng.choice(table.stored.seats), phrases.REMATCH)
        while table.stored.phase in (CLOSED, LOBBY):
            self.step(table.stored)

    def erase(self):
        """In a new game, with words racing it. Then each page is tried again."""
        table, eraser = self.table, self.names[0]
        self.deal()
        how = self.rng.choice((phrases.REMOVES_THE_BOT, phrases.CONFIRM_ERASURE))
        if how == phrases.CONFIRM_ERASURE:
            table.turn(table.in_group(eraser, phrases.ERASE))
        words = (self.word(table.stored, name) for name in table.pages if name in table.stored.hands)
        table.turn(table.in_group(eraser, how), *[move for move in words if move and move.link][:2])
        table.turn(*(table.on_page(page, phrases.RESET) for page in table.old_pages))
        table.live.left_over = table.deployment.left_over(table.chat.id, table.people.values())

    def step(self, stored):
        table, absent = self.table, [name for name in self.names if name not in stored.seats]
        if stored.phase == CLOSED:
            self.command(self.names[0], phrases.LIVE_ROBOT if self.has_robot else phrases.LIVE)
        elif absent and (stored.phase == LOBBY or self.rng.random() < 0.4):
            self.command(absent[0], phrases.SURELY_JOIN)
        else:
            for name in (name for name in stored.seats if name not in table.pages):
                table.ask_for_link(name)
            if table.stored.phase == LOBBY:
                self.command(self.rng.choice(table.stored.seats), phrases.SURELY_START)
            elif table.stored.phase == PLAYING:
                self.take_a_turn(table.stored)

    def take_a_turn(self, stored):
        rng = self.rng
        if self.waits_for_robot and stored.words_played:
            return self.wait_for_robot(stored)
        if rng.random() < self.twisting:
            twists = (self.blunder, self.blunder, self.leave, self.try_old_link, self.miss, self.look_on)
            if rng.choice(twists)(stored):
                return None
        names = rng.sample(stored.seats, len(stored.seats))
        words = [move for name in names if (move := self.word(stored, name))]
        moves = words[: rng.choice((2, 3)) if rng.random() < self.racing else 1]
        idle = [name for name in names if name not in (move.sender for move in moves)]
        resetter = max(
            idle, key=lambda name: (self.may_tap(name, phrases.RESET), len(stored.hands[name])), default=""
        )
        may_race = (
            resetter and self.may_tap(resetter, phrases.RESET) and len(stored.hands[resetter]) < FULL_HAND
        )
        if not moves or (may_race and rng.random() < self.racing / 4):
            self.wait_to_tap(resetter, phrases.RESET)
            moves.append(self.reset(stored, resetter))
        self.make(*moves)
        return self.think_again(stored) if len(moves) == 1 else None

    def word(self, stored, name):
        cards = stored.hands[name]
        known = [
            word for word in words_on(stored.field) if word not in self.words_used and card_for(word, cards)
        ]
        if not known:
            return None
        word = self.rng.choice(known)
        text = f"{word} {phrases.REACH}" if len(cards) == 2 and self.rng.random() < 0.5 else word
        choices = [card for card in cards if card_for(word, (card, card)) == card]
        return self.move(name, text, self.rng.choice(("", *choices)))

    def reset(self, stored, name):
        top = self.rng.choice([card for card in stored.hands[name] if card not in WILDS] or [""])
        move = self.move(name, phrases.RESET, top)
        return move if move.link else self.table.in_group(name, f"{phrases.RESET} {top}".strip())

    def blunder(self, stored):
        name = self.rng.choice(stored.seats)
        words = [word for word in blunders_on(stored.field) if len(word) > 3 or len(stored.hands[name]) > 1]
        if not words or len(stored.hands[name]) >= FULL_HAND:
            return False
        self.make(self.move(name, self.rng.choice(words)))
        self.think_again(stored)
        return True

    def miss(self, stored):
        """A word that fits no card, whose refusal must not tell the group what is held."""
        name = self.rng.choice(stored.seats)
        cards = stored.hands[name]
        words = [
            word for word in words_on(stored.field) if word[-1] != "ん" and not card_for(word, cards * 2)
        ]
        if words:
            self.make(self.move(name, self.rng.choice(words)))
        return bool(words)

    def look_on(self, stored):
        asks = self.table.in_group(
            self.rng.choice(stored.seats), self.rng.choice((phrases.STATUS, phrases.HINT))
        )
        self.table.turn(asks, privately=[(phrases.ONLOOKER, phrases.HAND)])
        return True

    def leave(self, stored):
        name = self.rng.choice(stored.seats)
        if len(stored.seats) < len(self.names) or not self.may_tap(name, phrases.SURELY_LEAVE):
            return False
        if self.rng.random() < 0.3:
            self.make(self.table.in_group(name, phrases.LEAVES_THE_GROUP))
        else:
            self.command(name, phrases.SURELY_LEAVE)
        self.try_old_link(stored)
        return True

    def try_old_link(self, _stored):
        if self.table.old_pages:
            self.table.turn(self.table.on_page(self.rng.choice(self.table.old_pages), phrases.RESET))
        return bool(self.table.old_pages)

    def think_again(self, before):
        """Not with the robot, which could move between the question and its answer."""
        stored, text = self.table.stored, phrases.SURELY_TAKE_BACK
        names = [name for name in stored.seats if self.may_tap(name, text)]
        is_due = self.rng.random() < self.twisting * (1.5 if stored.winner else 0.5)
        if is_due and not self.has_robot and len(names) > 1 and stored.hands != before.hands:
            for name in self.rng.sample(names, 2):
                self.command(name, text)

    def wait_for_robot(self, stored):
        """Once a game, since these players are far faster. If it knows no word, it never moves."""
        deadline = time.monotonic() + ROBOT_THINKS_SECONDS
        while time.monotonic() < deadline and self.table.read_stored().hands == stored.hands:
            time.sleep(0.1)
        self.waits_for_robot = False
        self.table.turn()

    def hear_the_result(self):
        """Now and then the pages are already in the next lobby when someone speaks in the group."""
        table, turns = self.table, self.table.live.turns
        won_in = next(at for at in range(len(turns) - 1, -1, -1) if table.live.before(at).phase != OVER)
        rematches = table.pages and self.rng.random() < self.twisting
        if rematches:
            page = self.rng.choice(list(table.pages.values()))
            self.wait_to_tap(page.link.owner, phrases.REMATCH)
            self.make(table.on_page(page, phrases.REMATCH))
        for _ in range(NUDGES):
            table.turn(table.in_group(phrases.ONLOOKER, phrases.NUDGE))
            if any("優勝：" in seen.text for turn in turns[won_in:] for seen in turn.seen):
                break
            # Time for an outage of LINE's to pass.
            time.sleep(table.settling_seconds / NUDGES)

    def command(self, name, text):
        self.wait_to_tap(name, text)
        self.make(self.move(name, text))

    def move(self, name, text, card=""):
        table, page = self.table, self.table.pages.get(name)
        return (
            table.on_page(page, text, card)
            if page and self.rng.random() < ON_A_PAGE
            else table.in_group(name, text)
        )

    def make(self, *moves):
        before = self.table.stored._replace(clock=0)
        self.table.turn(*moves)
        self.turns_in_vain = self.turns_in_vain + 1 if self.table.stored._replace(clock=0) == before else 0
        if self.turns_in_vain >= GIVE_UP_AFTER:
            raise StuckError
        for move in moves:
            self.words_used.add(word := move.text.split()[0])
            self.tapped_at[move.sender, word] = time.monotonic()

    def may_tap(self, name, text):
        return self.seconds_until_tap(name, text) <= 0

    def wait_to_tap(self, name, text):
        time.sleep(max(self.seconds_until_tap(name, text), 0))

    def seconds_until_tap(self, name, text):
        return self.tapped_at.get((name, text), float("-inf")) + SECOND_TAP_SECONDS - time.monotonic()

"""The real server, patient, with safeguards taken out: python -m tests.slow.faults.sabotage NAME..."""

import json
import sys
import uuid

import pytest
from msgspec import structs

from core import habit, house, record
from core.cards.messages import Plain
from core.chat import hands, mornings, pages, questions, results
from core.games.bob.daily import cards as daily_view
from core.games.bob.daily import rules as daily
from core.games.bob.duo import rules as duo
from core.games.bob.jiten.rules import BobJiten
from core.games.bob.lesson import rules as bob_guesses
from core.games.bob.quiz.state import Question
from core.games.word_basket import robot
from core.games.word_basket import rules as word_basket
from core.games.word_basket.live import Live
from core.games.word_basket.live_cards import LiveView
from core.games.word_basket.rules import WordBasket
from core.hearing import hear
from core.moves import HOUR, Command
from core.news import Step
from core.notebook import Notebook
from core.record import Record
from core.table import state, taking_back
from tests.support import steady
from tests.support.steady_server import wait_for_redis
from webhook import logs
from webhook.bot import deciding, handling, queueing
from webhook.bot.outbox import Outbox
from webhook.chat import Whisper
from webhook.hosting import main
from webhook.links import Links
from webhook.pages.seats import Seat
from webhook.store import scripts
from webhook.store.records import Records


def forget_event_ids():
    _cut("WRITE", "redis.call('ZADD', KEYS[3], write.now, write.event)")


def renew_retry_keys():
    send = Outbox._send_push
    Outbox._send_push = lambda self, whisper: send(
        self, structs.replace(whisper, retry_key=str(uuid.uuid4()))
    )


def let_one_objector_decide():
    ask = taking_back.ask

    def as_if_second(table, said, moment):
        first = state.Request("nobody", str(said.command), said.typed_at)
        is_objection = said.command is Command.OBJECT
        return ask(structs.replace(table, request=first) if is_objection else table, said, moment)

    taking_back.ask = as_if_second


def take_back_all_but_a_drawn_card():
    take_back = WordBasket.take_back
    WordBasket.take_back = lambda self, game, before, *rest: (
        Step(game) if game.basket == before.basket else take_back(self, game, before, *rest)
    )


def take_back_all_but_the_points():
    take_back = BobJiten.take_back

    def keeping_them(self, game, before, *rest):
        step = take_back(self, game, before, *rest)
        # Out of the discards, so that the bot's own count of the cards still comes right.
        discarded = step.state.discarded - sum(game.scores.values()) + sum(before.scores.values())
        return Step(structs.replace(step.state, scores=game.scores, discarded=discarded), step.news)

    BobJiten.take_back = keeping_them


def take_back_to_the_revealed_topic():
    """Without its wrong answers, which would be a second fault, in the points."""
    take_back = BobJiten.take_back

    def to_the_same_topic(self, game, before, *rest):
        if before.round is None or (game.round and game.draws == before.draws):
            return take_back(self, game, before, *rest)
        return Step(
            structs.replace(before, round=structs.replace(before.round, answers=(), spent=(), misses=0))
        )

    BobJiten.take_back = to_the_same_topic


def keep_results_that_are_taken_back():
    owed = deciding.owed
    deciding.owed = lambda before, after, games: (
        [] if after.table and after.table.is_running else owed(before, after, games)
    )


def obey_old_buttons():
    hear._is_stale = lambda *_, **__: False


def forget_what_leavers_had():
    for rules in (WordBasket, BobJiten):
        rules.join = lambda self, game, player, context, join=rules.join: join(
            self, self.forget(game, player), player, context
        )


def forget_house_rules():
    house.asked_for = lambda *_: {}


def never_fall_quiet():
    state.QUIET_AFTER = state.KEPT_FOR


def let_the_computer_move_twice():
    move = robot.move

    def twice(game, *arguments, **options):
        step = move(game, *arguments, **options)
        return step if step.state.winner else move(step.state, *arguments, **options)

    robot.move = twice


def score_bobs_clues_alike():
    Question.points = 3


def count_results_again():
    having = Record.having
    Record.having = lambda self, result, at: having(
        having(self, result, at), structs.replace(result, id=str(uuid.uuid4())), at
    )


def tally_wins_that_are_taken_back():
    with_result = results._with_result
    results._with_result = lambda chat, table, moment: (
        with_result(chat, table, moment) if table.is_over else chat
    )


def drop_the_tally_with_a_lobby():
    results.remembering_players = lambda before, step, now: (
        Step(structs.replace(step.state, games_today={}), step.news)
        if before.table and not step.state.table
        else step
    )


def count_eight_days():
    record.WEEK = 8


def count_records_from_their_start():
    Record.begun = lambda at, stopped_at: Record(at)


def begin_mornings_at_six():
    habit.MORNING = 6 * HOUR


def forget_that_a_morning_was_greeted():
    card = mornings._card
    mornings._card = lambda chat, *rest, **options: Step(chat, card(chat, *rest, **options).news)


def stop_records_on_arrival():
    Record.stopped = lambda self, at: None


def forget_questions():
    questions.to_keep = lambda *_: ()


def spare_what_overtook_an_erasure():
    dated = Notebook.dated
    Notebook.dated = lambda self, before, now: dated(self, before, now + 60_000)


def drop_late_events():
    handling.LATEST_ARRIVAL = 60_000


def apply_late_resets():
    word_basket.TIME_TO_SEE = handling.LATEST_ARRIVAL


def lose_results():
    Records.add = lambda self, owed: None


def forget_the_riddles_misses():
    daily._next_clue = lambda game, context, was_missed: structs.replace(game, was_missed=was_missed)


def show_todays_answer_for_yesterdays():
    daily_view.word_of_day = lambda day, word_of_day=daily_view.word_of_day: word_of_day(day + 1)


def explain_six_topics_to_bob():
    bob_guesses.TOPICS = 6


def play_eight_topics_for_two():
    duo.TOPICS = 8


def show_every_hand():
    """In the group's board, and on each page."""
    Live.public = lambda self, game: game
    board, page = LiveView.board, LiveView.page

    def cards(scene):
        return [" ".join(hand.cards) for hand in scene.game.hands.values()]

    LiveView.board = lambda self, scene, lines: board(self, scene, [*lines, *cards(scene)])
    LiveView.page = lambda self, scene, *rest: structs.replace(page(self, scene, *rest), notes=cards(scene))


def sign_refusals_with_an_id():
    move = Seat.move
    Seat.move = lambda self, *sent: (ruling := move(self, *sent)) and f"{ruling} {self.player}"


def log_links():
    token = Links.token

    def logging_it(self, *arguments):
        logs.info("link_given", token=(made := token(self, *arguments)))
        return made

    Links.token = logging_it


def keep_the_passes_of_leavers():
    hands.revoked = lambda before, step, *_: step


def push_page_resets():
    move = Seat.move

    def pushing(self, move_id, text, *rest):
        if "リセット" in text:
            self._bot.line.push(Whisper(self.player, Plain(["リセット"]), str(uuid.uuid4())))
        return move(self, move_id, text, *rest)

    Seat.move = pushing


def never_catch_the_group_up():
    pages.caught_up = lambda before, step, *_: step


def acknowledge_some_words_unplayed():
    move = Seat.move
    Seat.move = lambda self, move_id, text, *rest: "" if len(text) == 3 else move(self, move_id, text, *rest)


def wake_pages_only_for_a_new_field():
    view = Seat.view.func

    def by_its_field(self):
        shown = view(self)
        page = json.loads(shown.json)
        return shown._replace(version=f"{page['phase']}{page['field'].encode().hex()}")

    Seat.view = property(by_its_field)


def _cut(name, line):
    script = getattr(scripts, name)
    assert line in script
    setattr(scripts, name, script.replace(line, ""))


if __name__ == "__main__":
    monkeypatch = pytest.MonkeyPatch()
    steady.be_patient(monkeypatch)
    wait_for_redis(monkeypatch)
    queueing.PATIENCE_SECONDS = steady.PATIENCE_SECONDS
    for name in sys.argv[1:]:
        globals()[name]()
    main(["serve"])

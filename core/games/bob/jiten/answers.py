"""One answer each, and the explainer's last word on it."""

from core.japanese.clues.reactions import is_reaction
from core.japanese.guesses import Guess, Verdict, judge_guess
from core.moves import SECOND, PlayerId, Said
from core.news import Step, refuse

from ..fouls import harmless_words
from . import calls, turns
from .state import Answer, AnsweredWrongly, GaveUp, Jiten, Refusal
from .turns import Turn

ANSWERS_KEPT = 16
# Of two answers closer together than this, the explainer may have been typing 正解 for either.
TIME_TO_AWARD = 15 * SECOND


def guess_in(turn: Turn, text: str) -> Guess:
    harmless = harmless_words(turn.round.previous_spellings, turn.context)
    return judge_guess(text, turn.round.topic.spellings, harmless)


def take_answer(turn: Turn, said: Said) -> Step[Jiten]:
    round_, player = turn.round, said.player
    guess = guess_in(turn, said.text)
    has_begun = round_.had_begun(said.typed_at)
    is_right = guess.verdict is Verdict.CORRECT
    if has_begun and (foul := calls.repeated_foul(turn, said, is_right_answer=is_right)):
        # Partners have no calls, so to them it is talk.
        return Step(turn.game) if turn.game.length else calls.call(turn, said, foul)
    if player in round_.spent:
        # Judged without the topic, so that nothing tells whether it was right.
        harmless = harmless_words(round_.previous_spellings, turn.context)
        is_answer = judge_guess(said.text, (), harmless).verdict is not Verdict.CHAT
        return _second_answer(turn, player) if is_answer else Step(turn.game)
    if is_right:
        return turns.guessed(turn, player)
    if guess.verdict is Verdict.CHAT:
        return Step(_after_talk(turn, said).game)

    turn = _offered(turn, said, is_near=guess.near)
    # Two who share a score lose nothing to a rival by a second try at a near miss.
    if guess.near and (turn.game.house.relaxed or not has_begun or turn.game.length):
        return Step(turn.game, (AnsweredWrongly(player),))
    if turn.game.house.relaxed or not has_begun:
        return Step(turn.game)
    turn = turn.having(spent=(*round_.spent, player))
    return turns.close_if_nobody_can_answer(turn).after(AnsweredWrongly(player))


def give_up(turn: Turn, player: PlayerId) -> Step[Jiten]:
    if player not in turn.round.spent:
        turn = turn.having(spent=(*turn.round.spent, player))
        return turns.close_if_nobody_can_answer(turn).after(GaveUp(player))
    # A near miss is holding the topic open for an explainer who may be away.
    return turns.close(turn) if turn.is_out_of_answers else Step(turn.game)


def award(turn: Turn, said: Said) -> Step[Jiten]:
    """正解 from the explainer: for the message that it quotes, the player that it names, or the plain one."""
    round_ = turn.round
    answers = [each for each in round_.answers if each.player in turn.guessers and each.at <= said.typed_at]
    quoted = [answer.player for answer in answers if answer.message_id == said.quoted_id]
    if said.quoted_id and quoted:
        return turns.guessed(turn, quoted[0])
    if said.about and (not said.name_is_shared or any(each.player == said.about for each in answers)):
        # Not someone who gave up or lost their answer without offering one.
        has_answered = any(answer.player == said.about for answer in round_.answers)
        if said.about in turn.guessers and (has_answered or said.about not in round_.spent):
            return turns.guessed(turn, said.about)
        return refuse(turn.game, Refusal.NO_SUCH_ANSWER)
    if not answers:
        return refuse(turn.game, Refusal.NO_SUCH_ANSWER)
    means_the_latest = not (said.quoted_id or said.name_is_shared)
    if means_the_latest and round_.latest_was_second_answer:
        return refuse(turn.game, Refusal.SECOND_ANSWER)
    if means_the_latest and not round_.latest_is_unclear:
        return turns.guessed(turn, answers[-1].player)
    return refuse(turn.having(asked_who_at=turn.context.now).game, Refusal.WHOSE_ANSWER)


def _offered(turn: Turn, said: Said, *, is_near: bool = False) -> Turn:
    round_ = turn.round
    since = max(said.typed_at - TIME_TO_AWARD, round_.latest_clue_at or 0)
    rivals = (each for each in round_.answers if each.player != said.player)
    has_rival = any(each.is_near or (each.at >= since and not is_near) for each in rivals)
    answers = (*round_.answers, Answer(said.player, said.message_id, said.typed_at, is_near))
    return turn.having(
        answers=answers[-ANSWERS_KEPT:], latest_was_second_answer=False, latest_is_unclear=has_rival
    )


def _after_talk(turn: Turn, said: Said) -> Turn:
    """Talk costs nothing, but it may be what the explainer's next 正解 means, such as 背広 for スーツ."""
    round_ = turn.round
    if not said.text or round_.first_clue_at is None or is_reaction(said.text):
        return turn
    if guess_in(turn, f"答えは{said.text}").verdict is not Verdict.CHAT:
        return _offered(turn, said)
    was_plain = round_.answers and not round_.latest_is_unclear and round_.answers[-1].player != said.player
    return turn.having(latest_is_unclear=True) if was_plain else turn


def _second_answer(turn: Turn, player: PlayerId) -> Step[Jiten]:
    turn = turn.having(latest_was_second_answer=True)
    if player in turn.round.reminded:
        return Step(turn.game)
    return refuse(turn.having(reminded=(*turn.round.reminded, player)).game, Refusal.ONE_ANSWER_EACH)

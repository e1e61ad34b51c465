"""One answer each, and the explainer's last word on it."""

from core.bob_jiten import calls, turns
from core.bob_jiten.clues import harmless_words
from core.bob_jiten.state import Answer, AnsweredWrongly, GaveUp, Jiten, Refusal
from core.bob_jiten.turns import Turn
from core.game import Step, refuse
from core.japanese.guesses import Verdict, judge_guess
from core.moves import PlayerId, Said


def hear_guesser(turn: Turn, said: Said) -> Step[Jiten]:
    round_, player = turn.round, said.player
    harmless = harmless_words(round_.previous_spellings, turn.context)
    verdict = judge_guess(said.text, round_.topic.spellings, harmless).verdict
    if foul := calls.repeated_foul(turn, said.text, is_right_answer=verdict is Verdict.CORRECT):
        return calls.call(turn, player, foul)
    if player in round_.spent:
        # Judged without the topic, so that nothing tells whether it was right.
        is_answer = judge_guess(said.text, (), harmless).verdict is not Verdict.CHAT
        return _second_answer(turn, player) if is_answer else Step(turn.game)
    if verdict is Verdict.CHAT:
        return Step(turn.game)
    if verdict is Verdict.CORRECT:
        return turns.guessed(turn, player)
    answers = (*round_.answers, Answer(player, said.message_id))
    turn = turn.having(answers=answers, spent=(*round_.spent, player), latest_was_second_answer=False)
    return turns.close_if_nobody_can_answer(turn).after(AnsweredWrongly(player))


def give_up(turn: Turn, player: PlayerId) -> Step[Jiten]:
    if player in turn.round.spent:
        return Step(turn.game)
    return turns.close_if_nobody_can_answer(turn.having(spent=(*turn.round.spent, player))).after(
        GaveUp(player)
    )


def award(turn: Turn, said: Said) -> Step[Jiten]:
    """正解 from the explainer: the answer that it quotes, or else the latest."""
    if turn.round.latest_was_second_answer and not said.quoted_id:
        return refuse(turn.game, Refusal.SECOND_ANSWER)
    for answer in reversed(turn.round.answers):
        if said.quoted_id in ("", answer.message_id) and answer.player in turn.context.seats:
            return turns.guessed(turn, answer.player)
    return refuse(turn.game, Refusal.NO_SUCH_ANSWER)


def _second_answer(turn: Turn, player: PlayerId) -> Step[Jiten]:
    turn = turn.having(latest_was_second_answer=True)
    if player in turn.round.reminded:
        return Step(turn.game)
    return refuse(turn.having(reminded=(*turn.round.reminded, player)).game, Refusal.ONE_ANSWER_EACH)

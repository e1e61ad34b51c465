"""One answer each, and the explainer's last word on it."""

import re

from msgspec.structs import replace

from core.japanese.clues.reactions import is_reaction
from core.japanese.clues.remarks import is_remark
from core.japanese.guesses import Guess, Verdict, judge_guess, spelling_key
from core.japanese.kana import is_katakana
from core.moves import LONGEST_LONE_WORD, SECOND, PlayerId, Said
from core.news import Notice, Step, refuse
from core.phrasing.spelling import is_question, spelt

from ..fouls import harmless_words
from . import calls, turns
from .state import Answer, AnsweredWrongly, GaveUp, Jiten, Refusal, WhoseAnswer
from .turns import Turn

ANSWERS_KEPT = 16
_LAST_QUESTION = re.compile(
    r"[。!！\n]\s*+(\w[^。!！\n]*?(?:でしょうか|かな|(?<!ですか)[?？]))[。!！?？\s]*\Z"
)
# Of two answers closer together than this, the explainer may have been typing 正解 for either.
TIME_TO_AWARD = 15 * SECOND


def guess_in(turn: Turn, text: str) -> Guess:
    harmless = harmless_words(turn.round.previous_spellings, turn.context)
    guess = judge_guess(text, turn.round.topic.spellings, harmless)
    # Where a wrong answer costs nothing, one may follow a remark: 会議おわった。ユーラシア？
    if (
        guess.verdict is Verdict.CHAT
        and turn.game.house.relaxed
        and (later := _LAST_QUESTION.search(text[-60:]))
    ):
        return judge_guess(later[1], turn.round.topic.spellings, harmless)
    return guess


def take_answer(turn: Turn, said: Said) -> Step[Jiten]:
    round_, player = turn.round, said.player
    guess = guess_in(turn, said.text)
    has_begun = round_.had_begun(said.typed_at)
    is_right = guess.verdict is Verdict.CORRECT
    foul = calls.repeated_foul(turn, said, is_right_answer=is_right) if has_begun else None
    if foul and (said.is_certain or is_right):
        # Partners have no calls, so to them it is talk.
        return Step(turn.game) if turn.game.length else calls.call(turn, said, foul)
    if player in round_.spent:
        if not _is_any_answer(turn, said.text):
            return Step(turn.game)
        return refuse(turn.having(latest_was_second_answer=True).game, Refusal.ONE_ANSWER_EACH)
    if is_right:
        return turns.guessed(turn, player, round_.misses)
    if guess.verdict is Verdict.CHAT:
        return Step(_after_talk(turn, said).game)

    is_told = (has_begun or guess.near) and (said.is_certain or turn.game.house.relaxed)
    mark = calls.mark_of_word(guess.word)
    if any(each.mark == mark and each.misses < round_.misses for each in round_.answers):
        return refuse(turn.game, Refusal.ALREADY_TRIED)
    turn = offered(turn, Answer(player, said.message_id, said.typed_at, guess.near, is_told, mark))
    is_spared = turn.game.house.relaxed or not said.is_certain or (guess.near and turn.game.length)
    if is_spared or not has_begun:
        return Step(turn.game, (AnsweredWrongly(player, is_free=True),) if is_told else ())
    if round_.misses + 1 < turn.game.answers_each:
        return Step(turn.having(misses=round_.misses + 1).game, (AnsweredWrongly(player),))
    turn = turn.having(spent=(*round_.spent, player))
    return turns.close_if_nobody_can_answer(turn).after(AnsweredWrongly(player))


def why_not(turn: Turn, said: Said) -> Notice | None:
    """Judged without the topic, like `_is_any_answer`."""
    if (
        len(said.text) > LONGEST_LONE_WORD
        or is_reaction(said.text)
        or not _is_any_answer(turn, f"答えは{said.text}")
    ):
        return None
    if said.player in turn.round.spent:
        about = Refusal.ONE_ANSWER_EACH
    elif not turn.round.had_begun(said.typed_at):
        about = Refusal.NOT_BEGUN
    else:
        about = Refusal.NOT_THAT if _is_any_answer(turn, said.text) else Refusal.ONLY_TALK
    # One native word in katakana after another is a guesser who has not noticed that they do not count.
    is_guessing = about is Refusal.ONLY_TALK and is_katakana(said.text.rstrip("!！?？"))
    return Notice(about, reading=about.name if is_guessing else spelling_key(spelt(said.text)))


def _is_any_answer(turn: Turn, text: str) -> bool:
    """Judged without the topic, so that nothing tells whether it was right."""
    harmless = harmless_words(turn.round.previous_spellings, turn.context)
    return judge_guess(text, (), harmless).verdict is not Verdict.CHAT


def give_up(turn: Turn, player: PlayerId) -> Step[Jiten]:
    if player not in turn.round.spent:
        turn = turn.having(spent=(*turn.round.spent, player))
        return turns.close_if_nobody_can_answer(turn).after(GaveUp(player))
    # A near miss is holding the topic open for an explainer who may be away.
    return turns.close(turn) if turn.is_out_of_answers else refuse(turn.game, Refusal.ONE_ANSWER_EACH)


def award(turn: Turn, said: Said) -> Step[Jiten]:
    """正解 from the explainer: for the message that it quotes, the player that it names, or the plain one."""
    round_ = turn.round
    answers = [each for each in round_.answers if each.player in turn.guessers and each.at <= said.typed_at]
    quoted = [answer for answer in answers if answer.message_id == said.quoted_id]
    if said.quoted_id and quoted:
        return turns.guessed(turn, quoted[0].player, quoted[0].misses)
    misses = answers[-1].misses if answers else round_.misses
    if said.about and (not said.name_is_shared or any(each.player == said.about for each in answers)):
        # Not someone who gave up or lost their answer without offering one.
        has_answered = any(answer.player == said.about for answer in round_.answers)
        if said.about in turn.guessers and (has_answered or said.about not in round_.spent):
            return turns.guessed(turn, said.about, misses)
        return refuse(turn.game, Refusal.NO_SUCH_ANSWER)
    if not answers:
        return refuse(turn.game, Refusal.NO_SUCH_ANSWER)
    means_the_latest = not (said.quoted_id or said.name_is_shared)
    is_second = means_the_latest and round_.latest_was_second_answer
    if means_the_latest and said.is_certain and not (is_second or round_.latest_is_unclear):
        return turns.guessed(turn, answers[-1].player, misses)
    players = tuple(dict.fromkeys(answer.player for answer in answers))
    question = WhoseAnswer(
        Refusal.SECOND_ANSWER if is_second else Refusal.WHOSE_ANSWER, players=players, turn=turn.game.turn
    )
    return Step(turn.game if is_second else turn.having(asked_who_at=turn.context.now).game, (question,))


def offered(turn: Turn, answer: Answer) -> Turn:
    """With a rival's answer to the same clue close behind it, the explainer's 正解 could be for either."""
    round_ = turn.round
    since = max(answer.at - TIME_TO_AWARD, round_.latest_clue_at or 0)
    rivals = (each for each in round_.answers if each.player != answer.player)
    has_rival = any(each.is_near or (each.at >= since and not answer.is_near) for each in rivals)
    answers = (*round_.answers, replace(answer, misses=round_.misses))[-ANSWERS_KEPT:]
    return turn.having(answers=answers, latest_was_second_answer=False, latest_is_unclear=has_rival)


def _after_talk(turn: Turn, said: Said) -> Turn:
    """Talk costs nothing, but it may be what the explainer's next 正解 means, such as 背広 for スーツ."""
    round_ = turn.round
    if not said.text or is_reaction(said.text) or is_remark(said.text):
        return turn
    if round_.first_clue_at is not None and guess_in(turn, f"答えは{said.text}").verdict is not Verdict.CHAT:
        return offered(turn, Answer(said.player, said.message_id, said.typed_at))
    is_own_afterword = (
        round_.answers and round_.answers[-1].player == said.player and not is_question(said.text)
    )
    return turn if is_own_afterword or round_.latest_is_unclear else turn.having(latest_is_unclear=True)

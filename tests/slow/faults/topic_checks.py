"""A topic reaches its explainer alone, is charged for once, and stays out of the group until it ends."""

import json
import re
from dataclasses import dataclass
from urllib.parse import unquote

from tests.slow.faults import phrases
from tests.slow.faults.boards import Jiten, read_ended_topics, read_topics
from tests.slow.faults.record import Problem

LEAKED, CHARGED_TWICE = "topic leaked", "topic charged twice"
UNREPLACED = "revealed topic played again"
# A chat meets no topic again within this many draws.
RECENT = 40


@dataclass
class _Topic:
    word: str
    reader: str
    told_in: int
    was_pushed: bool = False
    was_revealed: bool = False


def topic_problems(record, states_after):
    """`states_after` holds, for each turn, the states that the chat may be in at its end."""
    # Each draw takes a card, so within a game the explainer and the pile stand for one topic.
    boards = [{_without_scores(state.board) for state in states} for states in states_after]
    topics, problems = [], []

    def report(kind, at, detail, first_told_in=None):
        problems.append(Problem(kind, record.chat_id, at, detail, first_told_in=first_told_in))

    for at, turn in enumerate(record.turns):
        for seen in turn.seen:
            if seen.reader is None and seen.answers is None:
                report(CHARGED_TWICE, at, "a push to the group is charged for each member")
            for word in read_topics(seen.text) if seen.reader else ():
                if word in record.riddles.values():
                    continue
                topic = next((each for each in topics[-RECENT:] if each.word == word), None)
                if topic is None:
                    topics.append(topic := _Topic(word, seen.reader, at))
                    if seen.reader not in _explainers(record, boards[at]):
                        report(LEAKED, at, f"{word} went to {seen.reader}, who is not explaining")
                if seen.reader != topic.reader:
                    report(LEAKED, at, f"{word} went to {topic.reader} and to {seen.reader}", topic.told_in)
                elif seen.answers is None:
                    if topic.was_pushed:
                        report(CHARGED_TWICE, at, word, topic.told_in)
                    topic.was_pushed = True
                elif topic.was_revealed and _is_prompt(seen, record, at):
                    report(UNREPLACED, at, word, topic.told_in)
        revealed = {
            word for seen in turn.seen if seen.reader is None for word in read_ended_topics(seen.text)
        }
        for topic in topics[-RECENT:] if revealed else ():
            topic.was_revealed |= topic.word in revealed

    # The card of house rules is the same whatever the topic, and may be slow to arrive.
    typed = (typed for turn in record.turns for typed in turn.typed)
    settings = {each.event_id for each in typed if each.text.startswith(phrases.SETTING)}
    for number, topic in enumerate(topics):
        earlier = [each.word for each in topics[max(number - RECENT, 0) : number]]
        for at in _turns_in_play(boards, topic.told_in):
            group = (s for s in record.turns[at].seen if s.reader is None and s.answers not in settings)
            if any(gives_away(seen, topic.word, earlier) for seen in group):
                report(LEAKED, at, f"{topic.word} was shown in the group")
    for at, word in record.bobs_topics:
        if any(gives_away(seen, word) for seen in record.turns[at].seen if _is_prompt(seen, record, at)):
            report(LEAKED, at, f"{word} was shown with Bob's clue")
    return problems


def _is_prompt(seen, record, at):
    return any(seen.answers == typed.event_id for typed in record.turns[at].typed)


def _without_scores(board):
    return Jiten(board.explainer, board.pile, ()) if isinstance(board, Jiten) else board


def _explainers(record, boards):
    """Anyone, until the first board of a game has said who."""
    return {board.explainer for board in boards if isinstance(board, Jiten)} or set(record.players)


def _turns_in_play(boards, told_in):
    """From the turn that drew the topic up to, but without, the first that may have ended it."""
    known = next((at for at in range(told_in, len(boards)) if _is_one_round(boards[at])), None)
    if known is None:
        return range(0)
    first = last = known
    while first > 0 and boards[known] <= boards[first - 1]:
        first -= 1
    while last + 1 < len(boards) and boards[last + 1] <= boards[known]:
        last += 1
    return range(min(first, told_in), last + 1)


def _is_one_round(boards):
    """Its explainer may be in doubt, if the board has no name for them."""
    return all(isinstance(each, Jiten) for each in boards) and len({each.pile for each in boards}) == 1


def gives_away(seen, word, earlier=()):
    text = seen.text + json.dumps(json.loads(seen.encoded or "{}"), ensure_ascii=False)
    text += " ".join(map(unquote, re.findall(r"(?:%[0-9A-Fa-f]{2})+", text)))
    # Neither an earlier 消しゴム nor the bot's own ボブジテン gives away a word inside it.
    for longer in (each for each in earlier if word in each):
        text = text.replace(longer, " ")
    return re.search(f"(?<![ァ-ー]){re.escape(word)}(?![ァ-ー])", text) is not None

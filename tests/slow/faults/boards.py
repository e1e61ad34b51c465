"""The stable text lines of the bot's messages, and a topic's number and end, as a script would read them."""

import json
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from tests.slow.faults import phrases

_LABELS = ("場", "出題", "残り", "お題", "禁止", "優勝", "同点", "ふたりで")
_KNOWN = {*phrases.NAMES, phrases.COMPUTER}
_SCORE = re.compile(r"(\d+)点")
_PROGRESS = re.compile(r"^第(\d+)問 / \d+(?:・(\d+)点)?$", re.MULTILINE)
_PARTNER = "|".join((*phrases.NAMES, phrases.NO_NAME))
_PARTNERS = re.compile(rf"^({_PARTNER})と({_PARTNER})で(\d+)点", re.MULTILINE)
_CARDS = re.compile(r"(?:(?:[ぁ-ゖ]行?|5|6|7\+)(?: |$))+(リーチ)?")


@dataclass(frozen=True)
class Hand:
    name: str
    cards: tuple[str, ...]
    has_declared: bool = False


@dataclass(frozen=True)
class Basket:
    field: str
    hands: tuple[Hand, ...]

    @property
    def names(self):
        return tuple(hand.name for hand in self.hands)


class _Scored:
    @property
    def names(self):
        return tuple(name for name, _ in self.scores)


@dataclass(frozen=True)
class Jiten(_Scored):
    explainer: str
    pile: int
    scores: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Quiz(_Scored):
    left: int
    scores: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Duo:
    explainer: str
    right: int
    number: int
    points: int
    names = ()


@dataclass(frozen=True)
class Lesson:
    topic: str
    number: int
    score: int = 0
    # Only the model knows this.
    last_topic: str = ""
    barred: tuple[str, ...] = ()
    names = ()


@dataclass(frozen=True)
class Tie(_Scored):
    tied: tuple[str, ...]
    scores: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Won(_Scored):
    """A game played to its end. With nobody to win over, it has a title in place of winners."""

    winners: tuple[str, ...]
    scores: tuple[tuple[str, int], ...] = ()
    # Those of a game for two, whose scores are its right answers.
    points: int = 0

    @property
    def names(self):
        return super().names or self.winners


class Totals(NamedTuple):
    games: int
    wins: int
    run: int


def read_board(text):
    """None if the text shows no game. A result that was missed may come before the next game's board."""
    _, result_ends, rest = text.rpartition("続けるなら「もう一回」と送ってね")
    if result_ends and (board := read_board(rest)):
        return board
    lines = [line.split("：", 1) for line in text.splitlines() if "：" in line]
    labelled = {label: value for label, value in lines if label in _LABELS}
    people = [(name, value) for name, value in lines if name not in _LABELS and not name.endswith("の最高")]
    scores = tuple((name, int(match[1])) for name, value in people if (match := _SCORE.fullmatch(value)))
    number, points = (int(each or 0) for each in [(0, 0), *_PROGRESS.findall(text)][-1])
    if "ふたりで" in labelled:
        right = int(labelled["ふたりで"].removesuffix("問"))
        if "出題" in labelled:
            return Duo(labelled["出題"], right, number, int(re.findall(r"いま(\d+)点", text)[-1]))
        *partners, points = _PARTNERS.findall(text)[-1]
        scores = tuple((name, right) for name in partners)
    if "優勝" in labelled:
        return Won(tuple(labelled["優勝"].split("、")), scores)
    if "称号は「" in text and not labelled.keys() - {"ふたりで"}:
        return Won((), scores, int(points))
    if "同点" in labelled:
        return Tie(tuple(labelled["同点"].split("、")), scores)
    if "出題" in labelled:
        explainer, left = labelled["出題"], int(labelled["残り"].removesuffix("枚"))
        return Quiz(left, scores) if explainer == phrases.BOB else Jiten(explainer, left, scores)
    if "場" in labelled:
        hands = (
            Hand(name, tuple(sorted(value.removesuffix("リーチ").split())), bool(match[1]))
            for name, value in people
            if (match := _CARDS.fullmatch(value))
        )
        return Basket(labelled["場"], tuple(hands))
    barred = tuple(labelled["禁止"].split("、")) if "禁止" in labelled else ()
    return Lesson(labelled["お題"], number, points, barred=barred) if "お題" in labelled else None


def read_marks(text):
    """Those of the last card, which begins with Bob's clue."""
    return re.findall("^(.+)：([1-3×]/3)$", text.rpartition("ボブ「")[2], re.MULTILINE)


def answers_record(text):
    return re.search("^(遊んだ回数：|戦績はまだ)", text, re.MULTILINE) is not None


def read_record(text):
    """None if the text shows no record."""
    found = [
        re.search(rf"^{label}：(\d+)[回日]$", text, re.MULTILINE) for label in ("遊んだ回数", "勝ち", "連続")
    ]
    return Totals(*(int(each[1]) for each in found)) if all(found) else None


def read_topics(text):
    return re.findall("^お題：(.+)$", text, re.MULTILINE)


def read_ended_topics(text):
    return re.findall("お題は「(.+?)」", text)


def read_buttons(encoded):
    """What is sent by each of those that are about a game, or something in one."""
    sent = re.findall(r'"text": "(/[^"]+)"', json.dumps(json.loads(encoded or "{}"), ensure_ascii=False))
    return [text for text in sent if re.search("（第[0-9]+回.*）$", text)]


def replies(seen):
    """The group's messages, as {event ID: the whole text of its reply}."""
    texts = {}
    for each in seen:
        if each.reader is None:
            texts[each.answers] = f"{texts.get(each.answers, '')}\n{each.text}"
    return texts


def as_seated(board, seats):
    """The board with real names. A failed look-up leaves a stand-in name, known by the order of the seats."""
    names = board.names
    if _KNOWN.issuperset(names):
        return board
    nameless = (seat for seat in seats if seat not in names)
    real = {name: name if name in _KNOWN else next(nameless, name) for name in names}
    if isinstance(board, Basket):
        return replace(board, hands=tuple(replace(hand, name=real[hand.name]) for hand in board.hands))
    board = replace(board, scores=tuple((real[name], score) for name, score in board.scores))
    match board:
        case Jiten(explainer):
            return replace(board, explainer=real.get(explainer, explainer))
        case Tie(tied):
            return replace(board, tied=tuple(real.get(name, name) for name in tied))
        case Won(winners):
            return replace(board, winners=tuple(real.get(name, name) for name in winners))
    return board

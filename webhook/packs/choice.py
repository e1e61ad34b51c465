"""Which fields of a line are topics, be they cells or words with a mark between them.

Lines that are laid out alike say the same kind of thing in the same place, so a column is judged whole:
it holds topics if most of it looks like topics and does not repeat.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum

from webhook.packs.looks import Look, are_of_a_kind, could_be_a_topic, is_known, is_place, look_of
from webhook.packs.spellings import is_spelling

Grid = Sequence[Sequence[str]]
"""Each field's first word, without marks or notes."""

LIST_LENGTH = 3
"""Two words may be a topic and a remark on it. This many are a list."""


class Doubt(Enum):
    TWO_WORDS = (
        "言葉が並んでいて、どれがお題かわかりません。お題は 1 行に 1 つずつ書くか、"
        "表にして 1 行目に列の名前（お題、分類など）を書いてください"
    )
    ONE_OR_SEVERAL = (
        "1 つのお題か、いくつかのお題かわかりません。1 つなら空白や記号を取り、"
        "別々なら 1 行に 1 つずつ書いてください。注は（）に入れると省きます"
    )
    OTHER_ORDER = (
        "ほかの行と列の順が違うようです。順をそろえるか、1 行目に列の名前（お題、分類など）を書いてください"
    )
    IN_OR_OUT = "（）の中と外の、どちらがお題かわかりません。お題だけを 1 行に 1 つずつ書いてください"
    HEADING = "見出しかお題かわかりません。見出しなら先頭に # を付け、お題なら「」で囲んでください"
    SENTENCE = "お題ではなく文のようです。メモなら先頭に # を付け、お題なら「」で囲んでください"
    BROKEN_QUOTES = '引用符（"）の対応が合っていません'


def topic_columns(grid: Grid) -> list[int]:
    found: list[int] = []
    # A line that is there twice, or with two spellings, is no sign of a category.
    rivalled = {tuple(row) for row in grid if sum(map(could_be_a_topic, row)) > 1}
    for at in range(max(map(len, grid), default=0)):
        uses = Counter(column(rivalled, at))
        votes = _votes([row for row in grid if field(row, at)], at, uses, follows_a_topic=bool(found))
        # The topic usually comes first, so the first column wins a tie.
        if votes and 2 * sum(votes) >= len(votes) + bool(found):
            found.append(at)
    if len(grid) < LIST_LENGTH and _is_list(grid, found):
        # With so few lines, one odd word in the middle of a list would speak for its column.
        return list(range(found[0], found[-1] + 1))
    return found


def choose(grid: Grid, columns: Sequence[int], *, pairs_are_lists: bool) -> list[list[int] | Doubt]:
    """For each row, where its topics are."""
    picks = [_picks(row, columns) for row in grid]
    pairs = [[row[at] for at in each] for row, each in zip(grid, picks, strict=True) if len(each) == 2]
    are_peers = pairs_are_lists and 2 * sum(map(are_of_a_kind, pairs)) >= len(pairs) > 0
    shortest_list = 2 if are_peers or _is_list(grid, columns) else LIST_LENGTH
    # In ピザ,イタリア,チーズ over カレー,インド,スパイス, the columns say different things.
    has_lists = len({names_places(grid, at) for at in columns}) == 1

    def choice(row: Sequence[str], pick: list[int]) -> list[int] | Doubt:
        if len(pick) == 1:
            return Doubt.OTHER_ORDER if _is_out_of_order(row, pick[0]) else pick
        return pick if has_lists and len(pick) >= shortest_list else Doubt.TWO_WORDS

    return list(map(choice, grid, picks))


def field(row: Sequence[str], at: int) -> str:
    return row[at] if at < len(row) else ""


def column(grid: Iterable[Sequence[str]], at: int) -> list[str]:
    """Its filled fields."""
    return [word for row in grid if (word := field(row, at))]


def names_places(grid: Grid, at: int) -> bool:
    words = column(grid, at)
    return len(words) > 1 and all(map(is_place, words))


def _votes(rows: Grid, at: int, uses: Counter[str], *, follows_a_topic: bool) -> list[bool]:
    # A note follows its topic, so a phrase counts only where there is no topic before it.
    wanted = {Look.TOPIC} if follows_a_topic else {Look.TOPIC, Look.PHRASE}
    # Next to ピカチュウ, ルフィ and マリオ are no proposers.
    if any(len(row[at]) > 4 and look_of(row[at]) is Look.TOPIC and is_known(row[at]) for row in rows):
        wanted.add(Look.PERSON)
    return [
        uses[row[at]] < 2
        and look_of(row[at]) in wanted
        and not (at and could_be_a_topic(row[at - 1]) and is_spelling(row[at], row[at - 1]))
        for row in rows
    ]


def _picks(row: Sequence[str], columns: Sequence[int]) -> list[int]:
    if not columns:
        # Nothing stands out, as in a list of people. What has no katakana is still no topic.
        return [at for at, word in enumerate(row) if could_be_a_topic(word)] or [0]
    first, *rest = [at for at in columns if field(row, at)] or columns[:1]
    return [first, *(at for at in rest if not is_spelling(row[at], row[first]))]


def _is_list(grid: Grid, columns: Sequence[int]) -> bool:
    lengths = [sum(1 for at in columns if field(row, at)) for row in grid]
    return 2 * sum(length >= LIST_LENGTH for length in lengths) >= sum(length > 1 for length in lengths) > 0


def _is_out_of_order(row: Sequence[str], at: int) -> bool:
    word = field(row, at)
    if look_of(word) in (Look.TOPIC, Look.PHRASE):
        return False
    return any(look_of(other) is Look.TOPIC and not is_spelling(other, word) for other in row)

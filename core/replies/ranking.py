"""順位: today's wins for everyone, and the week's for those who keep a record."""

from collections.abc import Mapping
from itertools import combinations

from core.cards.messages import Card, Message, Pages, Title
from core.cards.names import label, robot_name
from core.cards.parts import Part, Text, bold, column, note, row, small_print
from core.cards.results import offering, standings
from core.chat.errands import RankingShown
from core.moves import ROBOT, PlayerId, day_of
from core.record import START_RECORD
from core.replies.menu import COLOR

MAX_RANKED = 10
# All of six people's.
MAX_PAIRS = 15
_PAIRS_UNDER_THE_WEEK = 3
_NO_WINS = "きょうは、まだだれも勝っていないよ"
_WHOSE_WEEK = "7日分は、戦績をつけていて、きょうここに来た人だけ"
_FOR_THE_WEEK = "戦績をつけると、7日間の順位と対戦成績も出るよ"

Names = Mapping[PlayerId, str]


def placed(figures: Mapping[PlayerId, int]) -> list[tuple[str, PlayerId]]:
    """The best first. Equals share a place."""
    best = sorted(figures, key=lambda who: -figures[who])[:MAX_RANKED]
    return [(f"{1 + sum(other > figures[who] for other in figures.values())}位", who) for who in best]


def ranking_card(shown: RankingShown, today: Mapping[PlayerId, int], *, is_private: bool) -> Message:
    names, day = {**shown.names, ROBOT: robot_name(shown.names.values())}, day_of(shown.at)
    rows = [(f"{place} {label(names[who])}", f"{today[who]}勝") for place, who in placed(today)]
    body: list[Part] = [bold("きょう"), standings(rows)] if today else [note(_NO_WINS)]
    lines = _wins_line("きょう", today, names) or [_NO_WINS]

    weeks = {who: record.games_of_the_week(day) for who, record in shown.records.items()}
    # A record from before results were dated may not know which are today's.
    undated = {who: today.get(who, 0) for who, record in shown.records.items() if not record.counts_from}
    wins = {who: max(sum(games.values()), undated.get(who, 0)) for who, games in weeks.items()}
    riddles = {who: record.riddles_of_the_week(day) for who, record in shown.records.items()}
    if weeks:
        whose = [] if is_private else [_WHOSE_WEEK]
        rows = [
            (f"{place} {label(names[who])}", f"{wins[who]}勝・ボブ{riddles[who]}問")
            for place, who in placed(wins)
        ]
        solved = "、".join(f"{names[who]} {riddles[who]}問" for _, who in placed(riddles) if riddles[who])
        body += [bold("この7日"), standings(rows), *map(small_print, whose)]
        lines += _wins_line("この7日", wins, names) or ["この7日の勝ちは、まだないよ"]
        lines += [f"この7日の今日のボブは {solved}"] if solved else []
        lines += whose
    if shown.player not in shown.records:
        offer, offer_lines = offering(_FOR_THE_WEEK, f"戦績 {START_RECORD}")
        body, lines = body + offer, lines + offer_lines

    title = Title("順位", COLOR)
    if not (pairs := _head_to_head(weeks, names)):
        return Card(lines, body, title)
    lines.append("対戦成績は " + "、".join(map(" ".join, pairs)))
    table = column(*(_pair(*each) for each in pairs))
    if len(pairs) <= _PAIRS_UNDER_THE_WEEK:
        return Card(lines, [*body, bold("対戦成績"), table], title)
    return Pages(lines, [Card([], body, title), Card([], [table], Title("対戦成績", COLOR, "この7日"))])


def _wins_line(period: str, wins: Mapping[PlayerId, int], names: Names) -> list[str]:
    winners = "、".join(f"{names[who]} {wins[who]}勝" for _, who in placed(wins) if wins[who])
    return [f"{period}：{winners}"] if winners else []


def _head_to_head(weeks: Mapping[PlayerId, Mapping[str, bool]], names: Names) -> list[tuple[str, str, str]]:
    """Of the games that both played and just one of them won. The pairs with most of those come first."""

    def over(one: PlayerId, other: PlayerId) -> int:
        return sum(won and weeks[other].get(game) is False for game, won in weeks[one].items())

    pairs = [
        sorted([(over(a, b), a), (over(b, a), b)], key=lambda each: -each[0])
        for a, b in combinations(weeks, 2)
    ]
    pairs.sort(key=lambda pair: -(pair[0][0] + pair[1][0]))
    return [
        (label(names[ahead]), f"{more}対{fewer}", label(names[behind]))
        for (more, ahead), (fewer, behind) in pairs[:MAX_PAIRS]
        if more
    ]


def _pair(ahead: str, score: str, behind: str) -> Part:
    left, right = Text(ahead, "xs", align="end", wrap=True, share=3), Text(behind, "xs", wrap=True, share=3)
    return row(left, bold(score, "xs", align="center", share=2), right, gap="xs")

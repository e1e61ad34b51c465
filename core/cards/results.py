"""What every game's ending shares."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from core.cards.messages import Card, Title
from core.cards.names import label
from core.cards.parts import (
    GOLD,
    Box,
    Button,
    Part,
    Text,
    abreast,
    announcement,
    bold,
    column,
    headline,
    in_rows,
    note,
    panel,
    paragraph,
    row,
)
from core.cards.view import G, Scene
from core.moves import PlayerId
from core.news import News
from core.record import START_RECORD, Record

# A name and its figure, of which three fit side by side on the narrowest phone: あおい10点.
_SHORT_ENTRY = 6
# Enough of a tint to show whose figure is whose, and not the one that buttons have.
_CELL_COLOR = "#E9EDF3"


class ResultTold(News, frozen=True):
    """A game has just ended, and its card has a word on the records of these people."""

    game: str
    day: int
    people: tuple[PlayerId, ...]
    offers_a_record: bool
    # To be filled in, with this result counted, for those who keep one. None if they cannot be read.
    records: Mapping[PlayerId, Record] | None = None


def result_card(
    scene: Scene[Any],
    title: str,
    color: str,
    details: list[Part],
    detail_lines: list[str],
    lines: Sequence[str] = (),
) -> Card:
    """The news in `lines`, the winners, the game's own `details`, and もう一回."""
    body: list[Part] = [*map(paragraph, lines)]
    crowned = []
    if scene.winners:
        names = "、".join(map(scene.name, scene.winners))
        crown = bold("🏆 優勝", share=0, is_centred=True)
        body.append(row(crown, headline(names, color), color=GOLD, radius=8, gap="md", padding=(3, 10, 10)))
        crowned.append(f"優勝：{names}")
    lead = _new_leaders(scene)
    tally = [wins_line(scene)] if sum(scene.wins.values()) > 1 and not scene.was_stopped else []
    offer, offer_lines = record_offer(scene)
    again = abreast(Button(f"もう一回 {scene.title}", "もう一回", color), Button("ことばこ", "ほかの遊び"))
    return Card(
        [*lines, *crowned, *lead, *detail_lines, *tally, *offer_lines, "続けるなら「もう一回」と送ってね"],
        [*body, *map(announcement, lead), *details, *map(note, tally), *offer, again],
        Title(title, color, "結果"),
    )


def with_leavers(scene: Scene[G], players: Iterable[PlayerId]) -> Scene[G]:
    """A game that ends early was theirs too. Often it ends because they left."""
    leavers = (who for who in players if who in scene.names and who not in scene.seats)
    return replace(scene, seats=(*scene.seats, *leavers)) if scene.was_stopped else scene


def who_was_ahead(scene: Scene[Any], figures: Mapping[PlayerId, int]) -> list[str]:
    """Of a game that ended early, unless all were level."""
    ahead = leaders(figures)
    is_told = scene.was_stopped and len(ahead) < len(figures)
    return [f"リードしていたのは {'、'.join(map(scene.name, ahead))}"] if is_told else []


def leaders(figures: Mapping[PlayerId, int]) -> list[PlayerId]:
    best = max(figures.values(), default=0)
    return [who for who, figure in figures.items() if figure == best]


def wins_line(scene: Scene[Any]) -> str:
    ranked = sorted(scene.wins, key=lambda player: -scene.wins[player])
    return "きょうの勝ち数は " + "、".join(
        f"{scene.name(player)} {scene.wins[player]}勝" for player in ranked
    )


def result_told(scene: Scene[Any]) -> ResultTold | None:
    return next((each for each in scene.news if isinstance(each, ResultTold)), None)


def record_offer(scene: Scene[Any]) -> tuple[list[Part], list[str]]:
    """To those of its players who have none, as parts and as lines."""
    told = result_told(scene)
    if told is None or told.records is None or not told.offers_a_record:
        return [], []
    if all(have_one := [who in told.records for who in scene.seats]):
        return [], []
    whom = "まだの人も、" if any(have_one) else ""
    return offering(f"{whom}きょうの分から自分の記録を残す？", f"戦績 {START_RECORD}")


def offering(question: str, command: str) -> tuple[list[Part], list[str]]:
    """Beside its button, and as a line."""
    beside = row(note(question, share=3, is_centred=True), Button(command, size="xs", share=2), gap="sm")
    return [beside], [f"{question}「/{command}」"]


def _new_leaders(scene: Scene[Any]) -> list[str]:
    """Of the day, and among those with records, of the week where that is more than the day."""
    if not (scene.winners and (told := result_told(scene))):
        return []
    weeks = {who: record.games_of_the_week(told.day) for who, record in (told.records or {}).items()}
    week = {who: sum(games.values()) for who, games in weeks.items()}
    has_a_week = len(week) > 1 and any(wins > scene.wins.get(who, 0) for who, wins in week.items())
    won = [who for who, games in weeks.items() if games.get(told.game)]
    return [
        *_if_the_lead_changed(scene, "きょう", scene.wins, scene.winners),
        *(
            f"{line}（きょういる人の中で）"
            for line in _if_the_lead_changed(scene, "この7日", week, won)
            if has_a_week
        ),
    ]


def _if_the_lead_changed(
    scene: Scene[Any], period: str, wins: Mapping[PlayerId, int], winners: Collection[PlayerId]
) -> list[str]:
    before = {who: count - (who in winners) for who, count in wins.items()}
    ahead = leaders(wins)
    risen = [who for who in ahead if who in winners]
    if not any(before.values()) or ahead == leaders(before):
        return []
    how = "トップに並んだ" if len(risen) < len(ahead) else "単独トップに" if len(ahead) == 1 else "トップに"
    return [f"👑 {'、'.join(map(scene.san, risen))}が、{period}の{how}！"]


def score_lines(scene: Scene[Any], scores: Mapping[PlayerId, int]) -> list[str]:
    return [f"{scene.name(player)}：{scores[player]}点" for player in scene.seats]


def ranked_scores(
    scene: Scene[Any], scores: Mapping[PlayerId, int], answered: Collection[PlayerId] = ()
) -> Box:
    ranked = sorted(scene.seats, key=lambda player: -scores[player])
    board = scoreboard([(scene.name(who), f"{scores[who]}点") for who in ranked])
    done = "、".join(label(scene.name(who)) for who in ranked if who in answered)
    return column(board, note(f"回答済み {done}"), gap="xs") if done else board


def scoreboard(rows: Sequence[tuple[str, str]]) -> Box:
    """Names and their figures, two or three to a line."""
    are_short = all(len(name + figure) <= _SHORT_ENTRY for name, figure in rows)
    per_row = min(len(rows), 3 if are_short and len(rows) != 4 else 2)
    # Blanks keep the last line's columns under the others.
    cells = [*(_cell(*each) for each in rows), *[column()] * (-len(rows) % per_row)]
    return column(*in_rows(cells, per_row), gap="xs")


def standings(rows: Iterable[tuple[str, str]]) -> Box:
    """Each row is a heading, which is shown whole, and a figure."""
    lines = (
        row(Text(heading, wrap=True, is_centred=True), bold(figure, share=0, is_centred=True), gap="md")
        for heading, figure in rows
    )
    return panel(*lines, gap="xs")


def _cell(name: str, figure: str) -> Box:
    """A name wraps, as cutting it might make two alike."""
    who = Text(label(name), "12px" if len(name) <= 6 else "xxs", wrap=True, is_centred=True)
    held = bold(figure, "xs", share=0, align="end", is_centred=True)
    return row(who, held, color=_CELL_COLOR, radius=6, padding=(2, 5, 5))

"""What every game's ending shares."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from core.cards.messages import Card, Title
from core.cards.names import label
from core.cards.parts import (
    GOLD,
    MUTED,
    Box,
    Button,
    Part,
    Text,
    abreast,
    announcement,
    bold,
    column,
    headline,
    note,
    panel,
    paragraph,
    row,
    small_print,
)
from core.cards.view import Scene
from core.moves import PlayerId
from core.news import News
from core.record import START_RECORD

_MAX_ROWS_IN_A_COLUMN = 4


class RecordOffered(News, frozen=True):
    """Told on the card of a chat's first result."""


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
        body.append(panel(bold("🏆 優勝", align="center"), headline(names, color), color=GOLD))
        crowned.append(f"優勝：{names}")
    if sum(scene.wins.values()) > 1:
        ranked = sorted(scene.wins, key=lambda player: -scene.wins[player])
        wins = "、".join(f"{scene.name(player)} {scene.wins[player]}勝" for player in ranked)
        details = [*details, column(note("きょうの勝ち数"), announcement(wins))]
        detail_lines = [*detail_lines, f"きょうの勝ち数は {wins}"]
    offer = record_offer(scene)
    again = abreast(Button(f"もう一回 {scene.title}", "もう一回", color), Button("ことばこ", "ほかの遊び"))
    return Card(
        [*lines, *crowned, *detail_lines, *offer, "続けるなら「もう一回」と送ってね"],
        [*body, *details, *map(small_print, offer), again],
        Title(title, color, "結果"),
    )


def record_offer(scene: Scene[Any]) -> list[str]:
    return [f"自分の記録を残したい人は「/戦績 {START_RECORD}」"] if scene.has(RecordOffered) else []


def score_lines(scene: Scene[Any], scores: Mapping[PlayerId, int]) -> list[str]:
    return [f"{scene.name(player)}：{scores[player]}点" for player in scene.seats]


def ranked_scores(
    scene: Scene[Any], scores: Mapping[PlayerId, int], answered: Collection[PlayerId] = ()
) -> Box:
    ranked = sorted(scene.seats, key=lambda player: -scores[player])
    rows = [
        _row(scene.name(who), f"{scores[who]}点", "回答済み" if who in answered else "") for who in ranked
    ]
    # A remark needs the full width. Without any, a big table is folded so that its card fits the screen.
    if len(rows) <= _MAX_ROWS_IN_A_COLUMN or answered:
        return panel(*rows, gap="sm")
    rows = [_row(scene.name(who), f"{scores[who]}点", is_narrow=True) for who in ranked]
    half = (len(rows) + 1) // 2
    return row(*(panel(*part, gap="xs", padding=6) for part in (rows[:half], rows[half:])), gap="sm")


def standings(rows: Iterable[tuple[str, str]]) -> Box:
    """Each row is a name and a figure."""
    return panel(*(_row(name, figure) for name, figure in rows), gap="sm")


def _row(name: str, figure: str, remark: str = "", *, is_narrow: bool = False) -> Box:
    """A name wraps, as cutting it might make two alike."""
    return row(
        Text(label(name), "xxs" if is_narrow else "sm", wrap=True, is_centred=True),
        *([Text(remark, "xs", MUTED, share=0, is_centred=True)] if remark else []),
        bold(figure, share=0, align="end"),
        gap="xs" if is_narrow else "md",
    )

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
    bold,
    column,
    headline,
    in_rows,
    note,
    panel,
    paragraph,
    row,
    small_print,
)
from core.cards.view import G, Scene
from core.moves import PlayerId
from core.news import News
from core.record import START_RECORD

# A name and its figure, of which three fit side by side on the narrowest phone: あおい10点.
_SHORT_ENTRY = 6
# Enough of a tint to show whose figure is whose, and not the one that buttons have.
_CELL_COLOR = "#E9EDF3"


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
        crown = bold("🏆 優勝", share=0, is_centred=True)
        body.append(row(crown, headline(names, color), color=GOLD, radius=8, gap="md", padding=(3, 10, 10)))
        crowned.append(f"優勝：{names}")
    if sum(scene.wins.values()) > 1:
        details, detail_lines = [*details, note(wins_line(scene))], [*detail_lines, wins_line(scene)]
    offer = record_offer(scene)
    again = abreast(Button(f"もう一回 {scene.title}", "もう一回", color), Button("ことばこ", "ほかの遊び"))
    return Card(
        [*lines, *crowned, *detail_lines, *offer, "続けるなら「もう一回」と送ってね"],
        [*body, *details, *map(small_print, offer), again],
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


def record_offer(scene: Scene[Any]) -> list[str]:
    return [f"自分の記録を残したい人は「/戦績 {START_RECORD}」"] if scene.has(RecordOffered) else []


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
    """Each row is a name and a figure."""
    return panel(*(row(*_entry(name, figure, "sm"), gap="md") for name, figure in rows), gap="xs")


def _cell(name: str, figure: str) -> Box:
    size = "12px" if len(name) <= 6 else "xxs"
    return row(*_entry(name, figure, size), color=_CELL_COLOR, radius=6, padding=(2, 5, 5))


def _entry(name: str, figure: str, size: str) -> tuple[Text, Text]:
    """A name wraps, as cutting it might make two alike."""
    return (
        Text(label(name), size, wrap=True, is_centred=True),
        bold(figure, "sm" if size == "sm" else "xs", share=0, align="end", is_centred=True),
    )

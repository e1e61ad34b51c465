"""What every game's ending shares."""

from typing import Any

from core.game import Info
from core.moves import PlayerId
from core.table.results import START
from core.table.state import TableNote
from webhook.chat import Json
from webhook.views import flex
from webhook.views.names import label
from webhook.views.scene import Scene

GOLD = "#FFF0BF"

_MAX_ROWS_IN_A_COLUMN = 4


def result_card(
    scene: Scene[Any],
    title: str,
    color: str,
    winners: tuple[PlayerId, ...],
    lines: list[str],
    details: list[Json],
    detail_lines: list[str],
) -> Json:
    body = [flex.text(line, wrap=True) for line in lines]
    alt_lines = list(lines)
    if winners:
        names = "、".join(map(scene.name, winners))
        crown = [
            flex.bold("🏆 優勝", align="center"),
            flex.headline(names, color),
        ]
        body.append(flex.panel(crown, GOLD))
        alt_lines.append(f"優勝：{names}")
    if sum((tally := scene.table.tally(winners)).values()) > 1:
        ranked = sorted(tally, key=lambda player: -tally[player])
        wins = "、".join(f"{scene.name(player)} {tally[player]}勝" for player in ranked)
        details = [*details, flex.column([flex.note("きょうの勝ち数"), flex.bold(wins, wrap=True)])]
        detail_lines = [*detail_lines, f"きょうの勝ち数は {wins}"]
    body += [
        *details,
        *map(flex.small_print, record_offer(scene)),
        flex.buttons(
            flex.button(flex.says("もう一回"), color), flex.button(flex.says("ことばこ", "ほかの遊び"))
        ),
    ]
    alt_lines += [*detail_lines, *record_offer(scene), "続けるなら「もう一回」と送ってね"]
    return flex.card(alt_lines, body, flex.title_bar(title, color, "結果"))


def record_offer(scene: Scene[Any]) -> list[str]:
    is_offered = Info(TableNote.RECORD_OFFERED) in scene.news
    return [f"自分の記録を残したい人は「/戦績 {START}」"] if is_offered else []


def score_lines(scene: Scene[Any], scores: dict[PlayerId, int]) -> list[str]:
    return [f"{scene.name(player)}：{scores[player]}点" for player in scene.table.seats]


def standings(rows: list[tuple[str, str, str]], *, is_narrow: bool = False) -> Json:
    """Each row is a name, a remark and a figure. A name wraps, as cutting it might make two alike."""
    return flex.panel(
        [
            flex.row(
                [
                    flex.text(label(name), "xxs" if is_narrow else "sm", wrap=True, gravity="center"),
                    *([flex.text(remark, "xs", flex.MUTED, flex=0, gravity="center")] if remark else []),
                    flex.bold(figure, flex=0, align="end"),
                ],
                spacing="xs" if is_narrow else "md",
            )
            for name, remark, figure in rows
        ],
        flex.WHITE,
        spacing="xs" if is_narrow else "sm",
        paddingAll="6px" if is_narrow else "10px",
    )


def ranked_scores(scene: Scene[Any], scores: dict[PlayerId, int], remarks: dict[PlayerId, str]) -> Json:
    ranked = sorted(scene.table.seats, key=lambda player: -scores[player])
    rows = [(scene.name(player), remarks.get(player, ""), f"{scores[player]}点") for player in ranked]
    # A remark needs the full width. Without any, a big table is folded so that its card fits the screen.
    if len(rows) <= _MAX_ROWS_IN_A_COLUMN or remarks:
        return standings(rows)
    half = (len(rows) + 1) // 2
    return flex.row([standings(part, is_narrow=True) for part in (rows[:half], rows[half:])], spacing="sm")

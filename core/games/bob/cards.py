"""What the cards of Bob's games share."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from core.cards.messages import Card, Message, Pages, Title
from core.cards.names import one_line
from core.cards.parts import (
    ALERT,
    GOLD,
    SHADE,
    Box,
    Button,
    Text,
    announcement,
    bold,
    column,
    note,
    panel,
    paragraph,
)
from core.cards.results import ranked_scores, result_card, score_lines, who_was_ahead, with_leavers
from core.cards.view import G, Scene, View
from core.house import House
from core.moves import PlayerId

from .state import Entry, Guest

BOB = "ボブ"
COLOR = "#2B5FAD"
# Each guest's announcement and rule.
GUESTS = {
    Guest.TONY: ("トニーが来た", "助詞は禁止。単語を並べるだけで説明してね"),
    Guest.CHRIS: ("クリスが来た", "1回の説明は3語までにしてね"),
    Guest.EMILY: ("エミリーが来た", "色の言葉は禁止だよ"),
}

WHO_GUESTS_ARE = {
    Guest.TONY: "トニーはボブの友だち。日本語は単語しかわからないんだ",
    Guest.CHRIS: "クリスはボブの友だち。長い話が苦手なんだ",
    Guest.EMILY: "エミリーはボブの友だち。色の名前をまだ知らないんだ",
}
_SOLO_TITLES = {100: "歩く辞典", 80: "ボブの親友", 50: "ボブの友だち", 0: "ボブの顔見知り"}
_MAX_SLIPS_SHOWN = 12
_ENTRIES_ON_A_PAGE = 4
# LINE allows 12 cards side by side, and one is the result.
_MAX_PAGES = 11


class InBobsVoice(View[G]):
    """For the ways to play in which Bob himself explains or guesses."""

    color = COLOR
    rules_text: str

    def how_to_play(self, house: House) -> str:
        return self.rules_text

    def speaker(self, scene: Scene[Any]) -> str:
        return BOB


def speech(clues: Sequence[str], color: str) -> Box:
    """Bob's clues so far, with the latest large."""
    *earlier, latest = clues
    return column(*map(note, earlier), bold(latest, "md", color, wrap=True))


def speech_lines(clues: Sequence[str]) -> list[str]:
    return [f"{BOB}「{clue}」" for clue in clues]


def with_dictionary(result: Card, entries: Sequence[Entry]) -> Message:
    """Beside the result, the evening's own dictionary: each topic with the clue that got it."""
    defined = [(one_line(entry.word), one_line(entry.clue.text)) for entry in entries if entry.clue]
    slips = list(dict.fromkeys(one_line(slip.text) for entry in entries for slip in entry.slips))
    if not defined and not slips:
        return result
    parts = [column(bold(word, "xs", COLOR), Text(clue or "…", "12px", wrap=True)) for word, clue in defined]
    lines = ["きょうのボブジテン", *(f"【{word}】{clue}" for word, clue in defined)]
    if slips:
        missed = "、".join(slips[:_MAX_SLIPS_SHOWN]) + ("…" if len(slips) > _MAX_SLIPS_SHOWN else "")
        parts.append(panel(note("見逃された言葉"), paragraph(missed), color=SHADE))
        lines.append(f"見逃された言葉は {missed}")
    count = min(ceil(len(parts) / _ENTRIES_ON_A_PAGE), _MAX_PAGES)
    size, title = ceil(len(parts) / count), Title("きょうのボブジテン", COLOR, f"{len(defined)}語")
    pages = [Card([], parts[at : at + size], title) for at in range(0, len(parts), size)]
    # The result's lines come last, as it is the first that are cut from a long text.
    return Pages([*lines, *result.lines], [result, *pages])


def scored_result(
    scene: Scene[Any],
    scores: Mapping[PlayerId, int],
    lines: Sequence[str] = (),
    buttons: Sequence[Button] = (),
    *,
    most: int = 0,
) -> Card:
    """Alone there is no winner, but a title for the share of `most` that was scored."""
    scene = with_leavers(scene, scores)
    verdict = who_was_ahead(scene, {who: scores[who] for who in scene.seats})
    if most and len(scene.seats) == 1 and not scene.was_stopped:
        verdict = [earned_title(_SOLO_TITLES, scores[scene.seats[0]], most)]
    details = [*map(announcement, verdict), *([ranked_scores(scene, scores)] if scene.seats else [])]
    return result_card(
        scene, scene.title, COLOR, [*details, *buttons], [*verdict, *score_lines(scene, scores)], lines
    )


def earned_title(titles: Mapping[int, str], score: int, most: int) -> str:
    """Each title is listed under the least percentage that earns it, the highest first."""
    return f"称号は「{next(title for least, title in titles.items() if 100 * score >= least * most)}」"


def visitor(arrival: str, *rule: str) -> Box:
    lines = (Text(line, "12px", align="center", wrap=True) for line in rule)
    return panel(bold(f"{arrival}！", "md", ALERT, align="center"), *lines, color=GOLD, padding=4)

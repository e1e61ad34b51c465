"""What the cards of Bob's games share."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.cards.messages import Card, Message, Title
from core.cards.names import one_line
from core.cards.parts import SHADE, Box, Part, Text, bold, column, note, panel, paragraph
from core.cards.results import ranked_scores, result_card, score_lines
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
_MAX_SLIPS_SHOWN = 12


class InBobsVoice(View[G]):
    """For the ways to play in which Bob himself explains or guesses."""

    color = COLOR
    rules_text: str

    def how_to_play(self, house: House) -> str:
        return self.rules_text

    def speaker(self, scene: Scene[Any]) -> str:
        return BOB


def speech(clues: Sequence[str], color: str, *heading: Part) -> Box:
    """Bob's clues so far, with the latest large."""
    *earlier, latest = clues
    return panel(*heading, *map(note, earlier), bold(latest, "lg", color, wrap=True), gap="sm")


def speech_lines(clues: Sequence[str]) -> list[str]:
    return [f"{BOB}「{clue}」" for clue in clues]


def dictionary(entries: Sequence[Entry]) -> list[Message]:
    """The evening's own dictionary: each topic with the clue that got it."""
    defined = [(one_line(entry.word), one_line(entry.clue.text)) for entry in entries if entry.clue]
    slips = list(dict.fromkeys(one_line(slip.text) for entry in entries for slip in entry.slips))
    if not defined and not slips:
        return []
    body = [column(bold(word, "sm", COLOR), Text(clue or "…", "xs", wrap=True)) for word, clue in defined]
    lines = ["きょうのボブジテン", *(f"【{word}】{clue}" for word, clue in defined)]
    if slips:
        missed = "、".join(slips[:_MAX_SLIPS_SHOWN]) + ("…" if len(slips) > _MAX_SLIPS_SHOWN else "")
        body.append(panel(note("見逃された言葉"), paragraph(missed), color=SHADE))
        lines.append(f"見逃された言葉は {missed}")
    return [Card(lines, body, Title("きょうのボブジテン", COLOR, f"{len(defined)}語"))]


def scored_result(scene: Scene[Any], scores: Mapping[PlayerId, int], lines: Sequence[str] = ()) -> Card:
    details: list[Part] = [ranked_scores(scene, scores)] if scene.seats else []
    return result_card(scene, scene.title, COLOR, details, score_lines(scene, scores), lines)

"""The card that gathers a game's players."""

from typing import Any

from msgspec.structs import replace

from core.capabilities import HasLength, PlaysOnPages
from core.cards.messages import Card, Title
from core.cards.names import label
from core.cards.parts import Box, Button, abreast, announcement, bold, column, note, row, small_print
from core.cards.view import HAND_LINK, HOW_TO_SEE_A_HAND, Scene
from core.chat.private import tagged
from core.game import Rules
from core.house import House, in_force
from core.table.news import Opened

# In questions.
_SHORTER = (5, 10)


def what_next(rules: Rules[Any], scene: Scene[None]) -> str:
    short = rules.min_players - len(scene.seats)
    return f"あと{short}人で遊べるよ" if short > 0 else "そろったら「開始」"


def how_long(rules: HasLength[Any], house: House, chosen: int) -> str:
    questions = _questions(rules, house, chosen)
    return f"{questions}問、{max(round(questions * rules.seconds_a_question / 300), 1) * 5}分くらい"


def lobby(rules: Rules[Any], scene: Scene[None], length: int) -> Card:
    color, screen, is_relaxed = rules.view.color, scene.screen, scene.house.relaxed
    players = "、".join(map(scene.name, scene.seats))
    has_pages = isinstance(rules, PlaysOnPages)
    options = "" if is_relaxed or has_pages else "1日かけて遊ぶなら「のんびり」。"
    options += f"{HOW_TO_SEE_A_HAND}。" if has_pages else ""
    options += "最初に説明したい人は「親友」。" if rules.has_best_friend else ""
    options += "身内ネタをこっそり混ぜるなら「お題を足す」。" if rules.deals_own_topics else ""
    notes = [f"設定は「{settings}」"] if (settings := in_force(scene.house)) else []
    if scene.has(Opened) and (short := label(scene.name(screen.sender))) != scene.name(screen.sender):
        notes.append(f"{scene.san(screen.sender)}は「{short}」と表示するね")
    pace = [] if has_pages else [scene.button("のんびりなし" if is_relaxed else "のんびり")]
    variations = rules.view.variations(scene)
    # One fits among the tools, and more take a row.
    beside, below = (variations, []) if len(variations) < 2 else ([], [variations])
    tools = [Button("ルール"), *pace, *beside, Button("設定"), scene.button("終了", "やめる")]
    hand = screen.link(*HAND_LINK, color) if has_pages else []
    typed = f"/お題追加 {tagged(screen.chat)}"
    topics = screen.link("お題を足す", typed) if rules.deals_own_topics else []
    # LINE's links do not open in its PC app, where people search for the ID instead.
    friend = [replace(link, size="xs", share=7) for link in screen.link(f"友だち追加（ID {screen.bot_id}）")]
    length_row, length_lines = _length(rules, scene, length) if isinstance(rules, HasLength) else ([], [])
    body = [
        note(rules.view.pitch),
        announcement(f"参加者 {len(scene.seats)}人：{players}"),
        *map(note, notes),
        *length_row,
        *([small_print(options)] if options else []),
        column(
            abreast(
                scene.button("参加", about=scene.this_game, color=color),
                *hand,
                *topics,
                scene.button("開始", color=color),
            ),
            *(abreast(*(replace(each, size="xs") for each in buttons)) for buttons in (*below, tools)),
            row(scene.button("こどもで参加", about=scene.this_game, size="xs", share=3), *friend, gap="sm"),
            gap="sm",
        ),
    ]
    how = f"遊ぶ人は「参加」、そろったら「開始」と送ってね。{options}"
    title = Title(
        rules.title, color, "〜".join(map(str, sorted({rules.min_players, rules.max_players}))) + "人"
    )
    lines = [f"「{rules.title}」をやる人、集まれ！", f"参加者は {players}", how, *length_lines, *notes]
    return Card(lines, body, title)


def _questions(rules: HasLength[Any], house: House, chosen: int) -> int:
    full = rules.full_length(house)
    return min(chosen or full, full)


def _length(rules: HasLength[Any], scene: Scene[None], chosen: int) -> tuple[list[Box], list[str]]:
    """How long it will be, beside a button for each other length."""
    full, told = rules.full_length(scene.house), how_long(rules, scene.house, chosen)
    lengths = sorted(
        {min(each, full) for each in (*_SHORTER, full)} - {_questions(rules, scene.house, chosen)}
    )
    others = [f"{each}問" for each in lengths]
    buttons = (scene.button(f"長さ {each}", each, size="xs", share=2) for each in others)
    change = "。変えるなら" + "".join(f"「{each}」" for each in others) if others else ""
    return [row(bold(told, "xs", share=5, is_centred=True), *buttons, gap="sm")], [f"長さは{told}{change}"]

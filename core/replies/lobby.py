"""The card that gathers a game's players."""

from typing import Any

from core.cards.messages import Card, Title
from core.cards.names import label
from core.cards.parts import Button, abreast, bold, note, panel, paragraph
from core.cards.view import Scene
from core.game import Rules
from core.house import in_force
from core.table.news import Opened


def lobby(rules: Rules[Any], scene: Scene[None]) -> Card:
    color, screen, is_relaxed = rules.view.color, scene.screen, scene.house.relaxed
    players = "、".join(map(scene.name, scene.seats))
    how = "遊ぶ人は「参加」、そろったら「開始」と送ってね。"
    how += "" if is_relaxed else "1日かけて遊ぶなら「のんびり」。"
    how += "最初に説明したい人は「親友」。" if rules.has_best_friend else ""
    notes = [how, f"設定は「{settings}」"] if (settings := in_force(scene.house)) else [how]
    if scene.has(Opened) and (short := label(scene.name(screen.sender))) != scene.name(screen.sender):
        notes.append(f"{scene.san(screen.sender)}は「{short}」と表示するね")
    pace = scene.button("のんびりなし" if is_relaxed else "のんびり")
    body = [
        paragraph(rules.view.pitch),
        panel(note(f"参加者 {len(scene.seats)}人"), bold(players, "md", wrap=True)),
        *map(note, notes),
        abreast(scene.button("参加", about=scene.this_game, color=color), scene.button("開始", color=color)),
        abreast(Button("ルール"), pace, Button("設定"), scene.button("終了", "やめる")),
        # LINE's links do not open in its PC app, where people search for the ID instead.
        abreast(
            scene.button("こどもで参加", about=scene.this_game, size="xs"),
            *screen.link(f"友だち追加（ID {screen.bot_id}）"),
        ),
    ]
    title = Title(rules.title, color, f"{rules.min_players}〜{rules.max_players}人")
    return Card([f"「{rules.title}」をやる人、集まれ！", f"参加者は {players}", *notes], body, title)

"""A group's own topics: the invitation in the group, and the answers in the 1:1 chat."""

from collections.abc import Mapping
from enum import Enum

from core.bob_jiten.own_topics import MAX_OWN_TOPICS
from core.bob_jiten.topic_edits import MAX_TOPICS_PER_MESSAGE, Edit, TopicsEdited
from core.table.private import addressed_to
from core.table.state import Chat
from webhook.chat import Json
from webhook.views import flex
from webhook.views.jiten_board import COLOR
from webhook.views.names import quoted
from webhook.views.rulings import TOPIC_PROBLEMS
from webhook.views.scene import Screen

_EDITS: Mapping[Enum, str] = {
    Edit.ADDED: "を入れたよ",
    Edit.REMOVED: "を消したよ",
    Edit.NOT_FOUND: "は入っていないよ",
    Edit.IS_COMMAND: "は操作に使う言葉なので、お題にできないよ",
    Edit.FULL: f"は入らなかったよ。{MAX_OWN_TOPICS}個までだから「/お題削除 言葉」で減らしてね",
    **{problem: f"… {reason}" for problem, reason in TOPIC_PROBLEMS.items()},
}
_USAGE = [
    "「/お題追加 タナカスペシャル」のように送ってね。",
    f"・「、」で区切ると{MAX_TOPICS_PER_MESSAGE}個まで一度に入るよ",
    "・別の呼び方は「タナカスペシャル/タナスペ」",
    "・消すときは「/お題削除 タナカスペシャル」",
]


def invitation(chat: Chat, screen: Screen, *, typed_in_group: bool) -> Json:
    lines = [
        "ここで送るとみんなに見えるから、受け付けなかったよ。"
        if typed_in_group
        else "身内ネタのお題を、こっそり混ぜられるよ。",
        "30分以内に、1対1のトークで「/お題追加 言葉」と送ってね。消すときは「/お題削除 言葉」。",
    ]
    body = [
        *(flex.text(line, wrap=True) for line in lines),
        *screen.private_chat_button(f"/お題追加 {addressed_to(chat.title)}", "1対1のトークを開く", COLOR),
    ]
    return flex.card(lines, body, flex.title_bar("うちらのお題", COLOR, f"{len(chat.notebook.own_topics)}個"))


def edited(notice: TopicsEdited, group: Chat) -> Json:
    lines = [quoted(entry) + _EDITS[edit] for entry, edit in notice.edits] or list(_USAGE)
    if notice.left_over:
        first = quoted(notice.left_over[0])
        lines.append(
            f"一度に{MAX_TOPICS_PER_MESSAGE}個までだよ。{first}から後の{len(notice.left_over)}個は、もう一度送ってね"
        )
    if any(edit is Edit.ADDED for _, edit in notice.edits):
        lines.append(f"みんなには内緒で、ボブジテンに混ぜるね（ぜんぶで{len(group.notebook.own_topics)}個）")
    return flex.plain([f"▼ {_which(group)}のお題", *lines])


def _which(group: Chat) -> str:
    table = group.table
    players = "、".join(table.names[player] for player in table.seats) if table else ""
    return f"「{group.title}」" + (f"（{players}）" if players else "")

"""A group's own topics: the invitation in the group, and the answers in the 1:1 chat."""

from core.cards.messages import Card, Plain, Title
from core.cards.names import quoted
from core.cards.parts import paragraph
from core.cards.view import Screen
from core.chat.private import addressed_to
from core.chat.state import Chat
from core.topics.edits import MAX_TOPICS_PER_MESSAGE, Edit, Edits

COLOR = "#2B5FAD"
_USAGE = [
    "「/お題追加 タナカスペシャル」のように送ってね。",
    f"・「、」で区切ると{MAX_TOPICS_PER_MESSAGE}個まで一度に入るよ",
    "・別の呼び方は「タナカスペシャル/タナスペ」",
    "・消すときは「/お題削除 タナカスペシャル」",
]


def invitation(chat: Chat, screen: Screen, *, typed_in_group: bool) -> Card:
    lines = [
        "ここで送るとみんなに見えるから、受け付けなかったよ。"
        if typed_in_group
        else "身内ネタのお題を、こっそり混ぜられるよ。",
        "30分以内に、1対1のトークで「/お題追加 言葉」と送ってね。消すときは「/お題削除 言葉」。",
    ]
    link = screen.link("1対1のトークを開く", f"/お題追加 {addressed_to(chat.title)}", COLOR)
    title = Title("うちらのお題", COLOR, f"{len(chat.notebook.own_topics)}個")
    return Card(lines, [*map(paragraph, lines), *link], title)


def edited(edits: Edits, group: Chat) -> Plain:
    lines = [
        quoted(entry) + (result.value if isinstance(result, Edit) else f"… {result.value}")
        for entry, result in edits.results
    ] or list(_USAGE)
    if rest := edits.left_over:
        lines.append(
            f"一度に{MAX_TOPICS_PER_MESSAGE}個までだよ。{quoted(rest[0])}から後の{len(rest)}個は、もう一度送ってね"
        )
    if any(result is Edit.ADDED for _, result in edits.results):
        lines.append(f"みんなには内緒で、ボブジテンに混ぜるね（ぜんぶで{len(group.notebook.own_topics)}個）")
    return Plain([f"▼ {_which(group)}のお題", *lines])


def _which(group: Chat) -> str:
    table = group.table
    players = "、".join(table.names[player] for player in table.seats) if table else ""
    if not group.title:
        return f"{players} のグループ"
    return f"「{group.title}」" + (f"（{players}）" if players else "")

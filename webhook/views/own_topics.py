"""A group's own topics: the invitation in the group, and the answers in the 1:1 chat."""

from enum import Enum

from core.bob_jiten.own_topics import MAX_OWN_TOPICS, TopicProblem
from core.notebook import Notebook
from webhook.chat import Json
from webhook.views import flex
from webhook.views.jiten_board import COLOR
from webhook.views.names import quoted
from webhook.views.rulings import TOPIC_PROBLEMS
from webhook.views.scene import Screen


class Edit(Enum):
    ADDED = "を入れたよ"
    REMOVED = "を消したよ"
    NOT_FOUND = "は入っていないよ"
    IS_COMMAND = "は操作に使う言葉なので、お題にできないよ"
    FULL = f"は入らなかったよ。{MAX_OWN_TOPICS}個までだから「/お題削除 言葉」で減らしてね"


def invitation(notebook: Notebook, screen: Screen, *, typed_in_group: bool) -> Json:
    lines = [
        "ここで送るとみんなに見えるから、受け付けなかったよ。"
        if typed_in_group
        else "身内ネタのお題を、こっそり混ぜられるよ。",
        "30分以内に、1対1のトークで「/お題追加 言葉」と送ってね。消すときは「/お題削除 言葉」。",
    ]
    body = [
        *(flex.text(line, wrap=True) for line in lines),
        *screen.private_chat_button("/お題追加 ", "1対1のトークを開く", COLOR),
    ]
    return flex.card(lines, body, flex.title_bar("うちらのお題", COLOR, f"{len(notebook.own_topics)}個"))


def usage(at_once: int) -> list[Json]:
    lines = [
        "「/お題追加 タナカスペシャル」のように送ってね。",
        f"・「、」で区切ると{at_once}個まで一度に入るよ",
        "・別の呼び方は「タナカスペシャル/タナスペ」",
        "・消すときは「/お題削除 タナカスペシャル」",
    ]
    return [flex.plain(lines)]


def which_group() -> list[Json]:
    return [
        flex.plain(
            [
                "どのグループのお題か教えてね。先にそのグループで「/お題追加」とだけ送ってから、ここでもう一度どうぞ"
            ]
        )
    ]


def edited(edits: list[tuple[str, Edit | TopicProblem]], total: int) -> list[Json]:
    lines = [
        quoted(entry) + (edit.value if isinstance(edit, Edit) else f"… {TOPIC_PROBLEMS[edit]}")
        for entry, edit in edits
    ]
    if any(edit is Edit.ADDED for _, edit in edits):
        lines.append(f"みんなには内緒で、ボブジテンに混ぜるね（ぜんぶで{total}個）")
    return [flex.plain(lines)]

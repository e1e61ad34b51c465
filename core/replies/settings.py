"""The 設定 pages, and the question before データ削除."""

from collections.abc import Sequence

from core.cards.messages import Card, Pages, Plain, Title
from core.cards.parts import (
    ALERT,
    MUTED,
    Box,
    Button,
    Part,
    abreast,
    bold,
    column,
    in_rows,
    paragraph,
    row,
    small_print,
)
from core.hearing.commands import NO, YES
from core.house import ANY, BOXED, CATEGORY, LEVEL, LEVEL_NAMES, OFF, ON, SWITCHES, House, in_force
from core.replies.menu import COLOR

MAX_CATEGORIES_SHOWN = 15
SWITCHES_PER_PAGE = 4

_EFFECTS = {
    "relaxed": "1日かけて遊ぶ。続けて出すのは10分後、答えは何度でも",
    "handicap": "前の回の勝者は手札が1枚多い",
    "children": "2文字OK、「ん」の罰なし。お題はかんたん",
    "short": "ボブジテンが約半分の長さ",
    "rotation": "説明する人が席の順に回る",
    "whistle": "反則はことばこがすぐ止める",
    "chris": "クリスの回は3語まで",
    "emily": "エミリーの回は色の言葉が禁止",
}


def changed(house: House, *, in_lobby: bool) -> Plain:
    return Plain([f"{'この' if in_lobby else '次の'}回からの設定は「{_in_force(house)}」"])


def settings_pages(house: House, categories: Sequence[str]) -> Pages:
    """Each is short enough to be seen whole above the keyboard."""
    choices = [ANY, *categories[:MAX_CATEGORIES_SHOWN]]
    chips: list[Part] = [_chip(CATEGORY[0], name, name == (house.category or ANY)) for name in choices]
    chips += [column()] * (-len(choices) % 4)
    switches: list[Part] = [
        _switch(field, names[0], getattr(house, field)) for field, names in SWITCHES.items()
    ]
    pages = [switches[at : at + SWITCHES_PER_PAGE] for at in range(0, len(switches), SWITCHES_PER_PAGE)]
    topics = [
        bold(f"お題の{LEVEL[0]}"),
        abreast(*(_chip(LEVEL[0], name, level == house.level) for level, name in LEVEL_NAMES.items())),
        bold(f"お題の{CATEGORY[0]}"),
        column(*in_rows(chips, 4), gap="sm"),
        abreast(Button(f"設定 {BOXED}", BOXED), Button("データ削除")),
    ]
    pages.append(topics)
    lines = [
        f"いまの設定は「{_in_force(house)}」",
        f"「/設定 ハンデ {ON}」「/設定 {LEVEL[0]} かんたん」「/設定 {CATEGORY[0]} 食べ物」で変えてね",
        *(f"{names[0]} … {_EFFECTS[field]}" for field, names in SWITCHES.items()),
    ]
    numbered = enumerate(pages, 1)
    return Pages(
        lines, [Card([], page, Title(f"設定 {n}/{len(pages)}", COLOR, "次の回から")) for n, page in numbered]
    )


def confirm_erasure() -> Card:
    yes, no = f"データ削除 {YES}", f"データ削除 {NO}"
    lines = [
        "このトークの記録をぜんぶ消すよ（途中のゲーム、設定、単語帳、追加したお題、1対1なら戦績も）。"
        "もとには戻せないよ。",
        f"よければ2分以内に「/{yes}」、やめるなら「/{no}」と送ってね。",
    ]
    return Card(
        lines, [*map(paragraph, lines), abreast(Button(no, "消さない"), Button(yes, "ぜんぶ消す", ALERT))]
    )


def _in_force(house: House) -> str:
    return in_force(house) or "標準のまま"


def _switch(field: str, name: str, is_on: bool) -> Box:
    chips = abreast(_chip(name, ON, is_on), _chip(name, OFF, not is_on))
    meaning = column(bold(name), small_print(_EFFECTS[field]))
    return row(meaning, column(chips, width="96px", is_centred=True), gap="sm")


def _chip(setting: str, value: str, is_chosen: bool) -> Button:
    # Only what differs from the boxed rules stands out.
    color = MUTED if value in (OFF, ANY) else COLOR
    return Button(f"設定 {setting} {value}", value[:20], color if is_chosen else "", "xs")

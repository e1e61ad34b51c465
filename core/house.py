"""A chat's house rules. With none set, the games are the boxed ones."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict

from core.japanese.kana import fold


class House(Struct, frozen=True, omit_defaults=True):
    handicap: bool = False
    children: bool = False
    short: bool = False
    rotation: bool = False
    whistle: bool = False
    chris: bool = False
    emily: bool = False
    # 0 and empty mean any.
    level: int = 0
    category: str = ""
    relaxed: bool = False


RELAXED = "のんびり"
# What players call each field of House: its name, then other ways to type it.
SWITCHES = {
    "relaxed": (RELAXED, "のんびりモード"),
    "handicap": ("ハンデ", "ハンディ"),
    "children": ("こども", "子供", "子ども"),
    "short": ("短め", "みじかめ"),
    "rotation": ("順番", "じゅんばん"),
    "whistle": ("自動反則", "じどうはんそく"),
    "chris": ("クリス",),
    "emily": ("エミリー",),
}
LEVEL = ("難しさ", "むずかしさ")
CATEGORY = ("分野", "ぶんや")
ON, OFF, ANY, BOXED = "あり", "なし", "ぜんぶ", "もとに戻す"
LEVELS = {1: "かんたん", 2: "ふつう", 3: "むずかしい"}
LEVEL_NAMES = {0: ANY} | LEVELS

_ON_OFF = dict.fromkeys((ON, "おん", "on", ""), True) | dict.fromkeys((OFF, "おふ", "off"), False)
_LEVELS = {name: level for level, name in LEVEL_NAMES.items()} | {
    "全部": 0,
    "簡単": 1,
    "普通": 2,
    "難しい": 3,
}


def asked_for(text: str, categories: Iterable[str]) -> dict[str, object] | None:
    """The fields that 「ハンデ あり」 or 「分野 食べ物」 sets. None if it names no setting and value."""
    typed = _key(text)
    if typed in (BOXED, "元に戻す", "もとにもどす", "りせっと"):
        return asdict(House())
    choices: dict[str, tuple[tuple[str, ...], dict[str, object]]] = {
        **{field: (names, dict(_ON_OFF)) for field, names in SWITCHES.items()},
        "level": (LEVEL, dict(_LEVELS)),
        "category": (CATEGORY, {_key(name): name for name in categories} | {ANY: "", "全部": ""}),
    }
    for field, (names, values) in choices.items():
        for name in map(_key, names):
            if typed.startswith(name) and (value := typed.removeprefix(name)) in values:
                return {field: values[value]}
    return None


def in_force(house: House) -> str:
    """In a line. Empty for the boxed rules."""
    rules = [names[0] for field, names in SWITCHES.items() if getattr(house, field)]
    if house.level and not house.children:
        rules.append(f"{LEVEL[0]}は{LEVEL_NAMES[house.level]}")
    if house.category:
        rules.append(f"{CATEGORY[0]}は{house.category}")
    return "・".join(rules)


def _key(text: str) -> str:
    return "".join(fold(text).split()).replace(":", "").replace("=", "").rstrip("!。")

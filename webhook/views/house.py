"""The 設定 card, and the house rules in a line."""

from core.house import ANY, BOXED, CATEGORY, LEVEL, LEVEL_NAMES, OFF, ON, SWITCHES, House
from core.table.erasure import NO, YES
from webhook.chat import Json
from webhook.views import flex
from webhook.views.menu import COLOR
from webhook.views.scene import Screen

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


def in_force(house: House) -> str:
    """Empty for the boxed rules."""
    rules = [names[0] for field, names in SWITCHES.items() if getattr(house, field)]
    if house.level and not house.children:
        rules.append(f"{LEVEL[0]}は{LEVEL_NAMES[house.level]}")
    if house.category:
        rules.append(f"{CATEGORY[0]}は{house.category}")
    return "・".join(rules)


def changed(house: House, *, in_lobby: bool) -> str:
    pace = f"\n{_EFFECTS['relaxed']}。返事がないときは「続き」" if house.relaxed and in_lobby else ""
    return f"{'この' if in_lobby else '次の'}回からの設定は「{in_force(house) or '箱のルールのまま'}」{pace}"


def settings_card(house: House, screen: Screen) -> Json:
    """Pages side by side, each short enough to be seen whole above the keyboard."""
    categories = dict.fromkeys(each for game in screen.hosted.values() for each in game.rules.categories)
    choices = [ANY, *list(categories)[:MAX_CATEGORIES_SHOWN]]
    category_chips = [_chip(CATEGORY[0], name, name == (house.category or ANY)) for name in choices]
    category_chips += [flex.column([])] * (-len(choices) % 4)
    switches = [_switch(field, names[0], getattr(house, field)) for field, names in SWITCHES.items()]
    pages = [switches[at : at + SWITCHES_PER_PAGE] for at in range(0, len(switches), SWITCHES_PER_PAGE)]
    topics = [
        flex.bold(f"お題の{LEVEL[0]}"),
        flex.buttons(*(_chip(LEVEL[0], name, level == house.level) for level, name in LEVEL_NAMES.items())),
        flex.bold(f"お題の{CATEGORY[0]}"),
        flex.column(
            [flex.buttons(*category_chips[at : at + 4]) for at in range(0, len(choices), 4)], spacing="sm"
        ),
        flex.buttons(flex.button(flex.says(f"設定 {BOXED}", BOXED)), flex.button(flex.says("データ削除"))),
    ]
    pages.append(topics)
    alt_lines = [
        f"いまの設定は「{in_force(house) or '箱のルールのまま'}」",
        f"「/設定 ハンデ {ON}」「/設定 {LEVEL[0]} かんたん」「/設定 {CATEGORY[0]} 食べ物」で変えてね",
        *(f"{names[0]} … {_EFFECTS[field]}" for field, names in SWITCHES.items()),
    ]
    cards = [
        flex.card([], page, flex.title_bar(f"設定 {number}/{len(pages)}", COLOR, "次の回から"))
        for number, page in enumerate(pages, 1)
    ]
    return flex.carousel(alt_lines, cards)


def confirm_erasure() -> Json:
    command = f"データ削除 {YES}"
    lines = [
        "このトークの記録をぜんぶ消すよ（途中のゲーム、設定、単語帳、追加したお題、1対1なら戦績も）。"
        "もとには戻せないよ。",
        f"よければ2分以内に「/{command}」、やめるなら「/データ削除 {NO}」と送ってね。",
    ]
    body = [
        *(flex.text(line, wrap=True) for line in lines),
        flex.buttons(
            flex.button(flex.says(f"データ削除 {NO}", "消さない")),
            flex.button(flex.says(command, "ぜんぶ消す"), flex.ALERT),
        ),
    ]
    return flex.card(lines, body)


def _switch(field: str, name: str, is_on: bool) -> Json:
    label = flex.column([flex.bold(name), flex.text(_EFFECTS[field], "xxs", flex.MUTED, wrap=True)])
    chips = flex.buttons(_chip(name, ON, is_on), _chip(name, OFF, not is_on))
    return flex.row([label, flex.column([chips], width="96px", justifyContent="center")], spacing="sm")


def _chip(setting: str, value: str, is_chosen: bool) -> Json:
    # Only what differs from the boxed rules stands out.
    color = flex.MUTED if value in (OFF, ANY) else COLOR
    return flex.button(
        flex.says(f"設定 {setting} {value}", value[:20]), color if is_chosen else "", size="xs"
    )

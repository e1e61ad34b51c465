"""Word Basket's board and result."""

from functools import cache, lru_cache

from core.cards.messages import Card, Message, Plain
from core.cards.names import label, one_line
from core.cards.parts import (
    ALERT,
    MUTED,
    WHITE,
    Box,
    Part,
    Text,
    abreast,
    announcement,
    bold,
    column,
    note,
    paragraph,
    row,
)
from core.cards.results import result_card, standings
from core.cards.view import Scene
from core.japanese.kana import fold
from core.moves import ROBOT, PlayerId

from . import deck
from .deck import ROW_CARDS, WILDS, kana_of
from .plays import longest
from .state import Basket, Dealt, Played, Throw

TITLE = "ワードバスケット"
COLOR = "#1F7A5A"
CARDS_PER_ROW = 6
# With more, everything is drawn smaller, so that the top hand stays in sight above the keyboard.
MAX_ROOMY_PLAYERS = 5

_HAND_COLOR = "#DDEDE2"
_ROW_COLOR = "#BFDDFB"
_WILD_COLOR = "#FFD978"
_FIRST_TIME = (
    "場の文字で始まり、自分の手札の文字で終わる言葉を送ろう（{}文字以上）。早いもの勝ち！"
    "数字のカードは、その文字数の言葉で出せるよ。残り1枚で「リーチ」"
)
_REACH_BADGE = column(
    bold("リーチ", "xs", WHITE, align="center"), color=ALERT, radius=16, width="64px", is_centred=True
)


def with_reading(throw: Throw) -> str:
    """市場（しじょう）: the reading is shown wherever the spelling does not give it."""
    if not throw.word:
        return "…"
    return one_line(throw.word) + ("" if fold(throw.word) == throw.reading else f"（{throw.reading}）")


def in_play(scene: Scene[Basket], lines: list[str]) -> list[Message]:
    """The field comes last, to stay in sight above the keyboard."""
    game = scene.game
    if scene.has(Dealt):
        lines = [*lines, _FIRST_TIME.format(game.shortest)]
    throws = [news.throw for news in scene.news if isinstance(news, Played)]
    # With no play in the news, the latest is shown only while the field is still its own.
    throws = throws[-2:] or ([game.last_throw] if game.last_throw else [])
    players = _players(scene)
    hands = [(scene.name(who), game.hands[who].cards, game.hands[who].declared) for who in players]
    is_tight = len(players) > MAX_ROOMY_PLAYERS
    body = [
        *map(announcement, lines),
        column(*(_hand(*hand, is_tight) for hand in hands), gap="2px" if is_tight else "3px"),
        _buttons(scene, is_tight),
        _field(game.field, [(scene.san(throw.player), throw) for throw in throws], is_tight),
    ]
    alt_lines = [
        *lines,
        *(_played(scene, throw) for throw in throws),
        f"場：{game.field}",
        *(f"{name}：{' '.join(cards)}{' リーチ' if declared else ''}" for name, cards, declared in hands),
    ]
    return [*_photo_finish(scene), Card(alt_lines, body)]


def result(scene: Scene[Basket], lines: list[str]) -> list[Message]:
    game = scene.game
    if game.winner:
        earlier = [news.throw for news in scene.news if isinstance(news, Played)][-2:-1]
        last_word = f"{_played(scene, game.chain[-1])}で上がり！"
        lines = [*lines, *(_played(scene, throw) for throw in earlier), last_word]
    held = [(scene.name(player), len(game.hands[player].cards)) for player in _players(scene)]
    left = sorted(held, key=lambda each: each[1])
    details: list[Part] = [standings((name, f"あと{count}枚" if count else "上がり") for name, count in left)]
    detail_lines = ["、".join(f"{name} あと{count}枚" for name, count in left if count)]
    if words := [throw for throw in game.chain if throw.word]:
        chain = " → ".join(one_line(throw.word, 16) for throw in words)
        if game.words_played > len(game.chain):
            chain = f"… {chain}"
        best = longest(tuple(words))
        record = f"{with_reading(best)} {len(best.reading)}文字"
        details += [
            column(note(f"つないだ言葉 {game.words_played}個"), paragraph(chain)),
            column(note(f"いちばん長い言葉 {scene.san(best.player)}"), announcement(record)),
        ]
        detail_lines += [f"つないだ言葉は {chain}", f"いちばん長いのは{scene.san(best.player)}の {record}"]
    return [*_photo_finish(scene), result_card(scene, TITLE, COLOR, details, detail_lines, lines)]


def _players(scene: Scene[Basket]) -> tuple[PlayerId, ...]:
    return (ROBOT, *scene.seats) if ROBOT in scene.game.hands else scene.seats


def _played(scene: Scene[Basket], throw: Throw) -> str:
    return f"{scene.san(throw.player)}「{with_reading(throw)}」"


def _photo_finish(scene: Scene[Basket]) -> list[Message]:
    """A card cannot quote a message, so a close race gets a line that does."""
    screen = scene.screen
    plays = [n.throw for n in scene.news if isinstance(n, Played) and n.throw.message_id and not n.approved]
    if not (screen.was_raced and screen.quote and plays):
        return []
    return [Plain([f"{scene.san(plays[-1].player)}が先！"], screen.quote)]


def _buttons(scene: Scene[Basket], is_tight: bool) -> Box:
    """The same on every board of a game, so that none hints that someone has forgotten リーチ."""
    commands = ["リセット", "リーチ", "ヒント", *(["パス"] if ROBOT in scene.game.hands else [])]
    return abreast(*(scene.button(command, size="xs" if is_tight else "sm") for command in commands))


# Enough for every seat of a process at its limit.
@lru_cache(maxsize=4096)
def _hand(name: str, cards: tuple[deck.Card, ...], declared: bool, is_tight: bool) -> Box:
    faces = [*(_face(card, is_tight) for card in cards), *([_REACH_BADGE] if declared else [])]
    rows = (row(*faces[at : at + CARDS_PER_ROW], gap="3px") for at in range(0, len(faces), CARDS_PER_ROW))
    size = "xs" if len(name) <= 4 else "10px" if is_tight else "xxs"
    owner = bold(label(name), size, wrap=True, is_centred=True)
    held = column(*rows, gap="3px", share=2 if is_tight else 3)
    # A strip for each player, so that a hand of several rows reads as one.
    return row(owner, held, gap="xs", color=_HAND_COLOR, radius=8, padding=(1 if is_tight else 2, 6, 2))


@cache
def _face(card: deck.Card, is_tight: bool) -> Box:
    color = _WILD_COLOR if card in WILDS else _ROW_COLOR if card in ROW_CARDS else WHITE
    sizes = ("xxs", "sm", "md") if is_tight else ("12px", "md", "lg")
    size = sizes[0] if card in ROW_CARDS else sizes[1] if card in WILDS else sizes[2]
    height = "24px" if is_tight else "29px"
    # A share of the row: on a narrow phone, fixed widths would push the last card out of sight.
    return column(
        bold(card, size, align="center"), width="15%", height=height, color=color, radius=5, is_centred=True
    )


def _field(field: deck.Card, plays: list[tuple[str, Throw]], is_tight: bool) -> Box:
    story = []
    for name, throw in plays:
        word = with_reading(throw)
        story += [
            Text(f"{name}が「{throw.card}」を出した", "xxs", WHITE, wrap=True),
            bold(word, "xl" if len(word) <= 7 else "md", WHITE, wrap=True),
        ]
    if not plays:
        prompt = f"「{field}」から始めよう"
        if field in ROW_CARDS:
            prompt = f"{'・'.join(kana_of(field))} のどれかから"
        story = [bold(prompt, "sm", WHITE, wrap=True)]
    side, sizes = ("54px", ("lg", "xxl")) if is_tight else ("78px", ("xxl", "4xl"))
    kana = bold(field, sizes[0] if field in ROW_CARDS else sizes[1], COLOR, align="center")
    caption = Text("場", "xxs", MUTED, is_in_corner=True)
    face = column(kana, caption, width=side, height=side, color=WHITE, radius=10, is_centred=True)
    padding = (5, 12, 5) if is_tight else (8, 12, 8)
    return row(column(*story, is_centred=True), face, color=COLOR, radius=12, gap="md", padding=padding)

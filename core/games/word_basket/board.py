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
    row,
    small_print,
)
from core.cards.results import result_card, scoreboard, who_was_ahead, with_leavers
from core.cards.view import Scene
from core.japanese.kana import fold
from core.moves import ROBOT, PlayerId

from . import deck
from .deck import ROW_CARDS, WILDS, kana_of
from .plays import CHILDRENS_SHORTEST_WORD, longest
from .state import Basket, Dealt, Played, Throw

TITLE = "ワードバスケット"
COLOR = "#1F7A5A"
CARDS_PER_ROW = 6

_HAND_COLOR = "#DDEDE2"
_ROW_COLOR = "#BFDDFB"
_WILD_COLOR = "#FFD978"
_FIRST_TIME = (
    "場の文字で始まり、手札の文字で終わる言葉（{}）を、早いもの勝ちで送ろう。"
    "数字のカードは文字数。残り1枚で「リーチ」"
)
_REACH_BADGE = column(
    bold("リーチ", "xs", WHITE, align="center"), color=ALERT, radius=16, width="56px", is_centred=True
)


def with_reading(throw: Throw) -> str:
    """市場（しじょう）: the reading is shown wherever the spelling does not give it."""
    if not throw.word:
        return "…"
    return one_line(throw.word) + ("" if fold(throw.word) == throw.reading else f"（{throw.reading}）")


def in_play(scene: Scene[Basket], lines: list[str]) -> list[Message]:
    """The field stands beside the hands, so that all of it stays in sight above the keyboard."""
    game = scene.game
    first_time = [_first_time(scene)] if scene.has(Dealt) else []
    throws = [news.throw for news in scene.news if isinstance(news, Played)]
    # With no play in the news, the latest is shown only while the field is still its own.
    throws = throws[-2:] or ([game.last_throw] if game.last_throw else [])
    hands = [(scene.name(who), game.hands[who].cards, game.hands[who].declared) for who in players(scene)]
    childs_rule = _childs_rule(scene)
    story = [throw_row(scene.name(throw.player), throw) for throw in throws]
    if not throws and game.field in ROW_CARDS:
        story = [row(announcement(f"{'・'.join(kana_of(game.field))} のどれかから"))]
    body = [
        *map(announcement, lines),
        *map(note, first_time),
        *([column(*story)] if story else []),
        row(column(*(_hand(*hand) for hand in hands), gap="2px"), field_face(game.field), gap="sm"),
        *map(small_print, childs_rule),
        _buttons(scene),
    ]
    alt_lines = [
        *lines,
        *first_time,
        *(played(scene, throw) for throw in throws),
        f"場：{game.field}",
        *(f"{name}：{' '.join(cards)}{' リーチ' if declared else ''}" for name, cards, declared in hands),
        *childs_rule,
    ]
    return [*photo_finish(scene), Card(alt_lines, body)]


def result(scene: Scene[Basket], lines: list[str]) -> list[Message]:
    game = scene.game
    scene = with_leavers(scene, game.hands)
    if game.winner:
        earlier = [news.throw for news in scene.news if isinstance(news, Played)][-2:-1]
        last_word = f"{played(scene, game.chain[-1])}で上がり！"
        lines = [*lines, *(played(scene, throw) for throw in earlier), last_word]
    held = [(scene.name(player), len(game.hands[player].cards)) for player in players(scene)]
    left = [(name, count) for name, count in sorted(held, key=lambda each: each[1]) if count]
    details: list[Part] = [scoreboard([(name, f"残{count}枚") for name, count in left])] if left else []
    detail_lines = ["、".join(f"{name} あと{count}枚" for name, count in left)]
    if game.words_played:
        ahead = who_was_ahead(scene, {who: -len(game.hands[who].cards) for who in players(scene)})
        details, detail_lines = [*map(announcement, ahead), *details], [*ahead, *detail_lines]
    if words := [throw for throw in game.chain if throw.word]:
        chain = " → ".join(one_line(throw.word, 16) for throw in words)
        if game.words_played > len(game.chain):
            chain = f"… {chain}"
        best = longest(tuple(words))
        record = f"{with_reading(best)} {len(best.reading)}文字"
        details.append(
            column(
                Text(f"{game.words_played}語：{chain.replace(' → ', '→')}", "12px", wrap=True),
                small_print(f"最長 {record}・{label(scene.name(best.player))}"),
            )
        )
        detail_lines += [f"つないだ言葉は {chain}", f"いちばん長いのは{scene.san(best.player)}の {record}"]
    return [*photo_finish(scene), result_card(scene, TITLE, COLOR, details, detail_lines, lines)]


def players(scene: Scene[Basket]) -> tuple[PlayerId, ...]:
    return (ROBOT, *scene.seats) if ROBOT in scene.game.hands else scene.seats


def played(scene: Scene[Basket], throw: Throw) -> str:
    return f"{scene.san(throw.player)}「{with_reading(throw)}」"


def photo_finish(scene: Scene[Basket]) -> list[Message]:
    """A card cannot quote a message, so a close race gets a line that does."""
    screen = scene.screen
    plays = [n.throw for n in scene.news if isinstance(n, Played) and n.throw.message_id and not n.approved]
    if not (screen.was_raced and screen.quote and plays):
        return []
    return [Plain([f"{scene.san(plays[-1].player)}が先！"], screen.quote)]


def _first_time(scene: Scene[Basket]) -> str:
    """Where ages are mixed it gives the adults' length, and `_childs_rule` the other."""
    game = scene.game
    children = [who for who in scene.seats if who in game.children]
    if len(children) == len(scene.seats) or game.shortest == CHILDRENS_SHORTEST_WORD:
        return _FIRST_TIME.format(f"{CHILDRENS_SHORTEST_WORD}文字以上")
    return _FIRST_TIME.format(f"{'おとなは' if children else ''}{game.shortest}文字以上")


def _childs_rule(scene: Scene[Basket]) -> list[str]:
    names = "、".join(scene.san(who) for who in scene.seats if who in scene.game.children)
    shortest = CHILDRENS_SHORTEST_WORD
    return [f"{names}は{shortest}文字からOK（最後の1枚は{shortest + 1}文字）"] if names else []


def _buttons(scene: Scene[Basket]) -> Box:
    """The same on every board of a game, so that none hints that someone has forgotten リーチ."""
    commands = ["リセット", "リーチ", "ヒント", *(["パス"] if ROBOT in scene.game.hands else [])]
    return abreast(*(scene.button(command, size="xs") for command in commands))


def throw_row(name: str, throw: Throw) -> Box:
    """The card is named where the word's ending does not give it."""
    word = with_reading(throw)
    spent = f"・{throw.card}" if throw.card in ROW_CARDS or throw.card in WILDS else ""
    return row(
        bold(word, "md" if len(word) <= 12 else "xs", COLOR, wrap=True, is_centred=True),
        Text(label(name) + spent, "xxs", MUTED, share=0, is_centred=True),
        gap="sm",
    )


# Enough for every seat of a process at its limit.
@lru_cache(maxsize=4096)
def _hand(name: str, cards: tuple[deck.Card, ...], declared: bool) -> Box:
    faces = [*map(_face, cards), *([_REACH_BADGE] if declared else [])]
    rows = (row(*faces[at : at + CARDS_PER_ROW], gap="2px") for at in range(0, len(faces), CARDS_PER_ROW))
    owner = bold(label(name), "12px" if len(name) <= 3 else "10px", wrap=True, is_centred=True)
    held = column(*rows, gap="2px", share=3, is_centred=True)
    # A strip for each player, so that a hand of several rows reads as one.
    return row(owner, held, color=_HAND_COLOR, radius=6, padding=(1, 4, 1))


@cache
def _face(card: deck.Card) -> Box:
    color = _WILD_COLOR if card in WILDS else _ROW_COLOR if card in ROW_CARDS else WHITE
    size = "10px" if card in ROW_CARDS else "sm" if card in WILDS else "md"
    # A share of the row: on a narrow phone, fixed widths would push the last card out of sight.
    return column(
        bold(card, size, align="center"), width="15.4%", height="23px", color=color, radius=4, is_centred=True
    )


@cache
def field_face(field: deck.Card) -> Box:
    kana = bold(field, "lg" if field in ROW_CARDS else "xxl", WHITE, align="center")
    caption = Text("場", "10px", WHITE, is_in_corner=True)
    return column(kana, caption, width="50px", color=COLOR, radius=6, is_centred=True)

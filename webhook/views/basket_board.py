"""Word Basket's board and result, in Flex."""

from functools import cache, lru_cache

from core.japanese.kana import fold
from core.moves import PlayerId
from core.word_basket.cards import ROW_CARDS, WILDS, Card, kana_of
from core.word_basket.plays import longest
from core.word_basket.state import Basket, Dealt, Played, Throw
from webhook.chat import Json
from webhook.views import flex, results
from webhook.views.names import label, one_line
from webhook.views.scene import Scene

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
_REACH_BADGE = flex.column(
    [flex.bold("リーチ", "xs", flex.WHITE, align="center")],
    backgroundColor=flex.ALERT,
    cornerRadius="16px",
    width="64px",
    justifyContent="center",
)


def with_reading(throw: Throw) -> str:
    """市場（しじょう）: the reading is shown wherever the spelling does not give it."""
    if not throw.word:
        return "…"
    return one_line(throw.word) + ("" if fold(throw.word) == throw.reading else f"（{throw.reading}）")


def board(
    scene: Scene[Basket], lines: list[str], players: tuple[PlayerId, ...], commands: tuple[str, ...]
) -> list[Json]:
    """The field comes last, to stay in sight above the keyboard."""
    game = scene.game
    if scene.has(Dealt):
        lines = [*lines, _FIRST_TIME.format(game.shortest)]
    throws = [news.throw for news in scene.news if isinstance(news, Played)]
    # With no play in the news, the latest is shown only while the field is still its own.
    throws = throws[-2:] or list(game.chain[-1:] if game.latest else ())
    hands = [
        (scene.name(player), game.hands[player].cards, game.hands[player].declared) for player in players
    ]
    is_tight = len(players) > MAX_ROOMY_PLAYERS
    body = [
        *(flex.bold(line, wrap=True) for line in lines),
        flex.column([_hand(*hand, is_tight) for hand in hands], spacing="2px" if is_tight else "3px"),
        _buttons(commands, is_tight),
        _field(game.field, [(scene.san(throw.player), throw) for throw in throws], is_tight),
    ]
    alt_lines = [
        *lines,
        *(_played(scene, throw) for throw in throws),
        f"場：{game.field}",
        *(f"{name}：{' '.join(cards)}{' リーチ' if declared else ''}" for name, cards, declared in hands),
    ]
    return [*_photo_finish(scene), flex.card(alt_lines, body)]


def result(scene: Scene[Basket], lines: list[str], players: tuple[PlayerId, ...]) -> list[Json]:
    game = scene.game
    if game.winner:
        earlier = [news.throw for news in scene.news if isinstance(news, Played)][-2:-1]
        lines = [
            *lines,
            *(_played(scene, throw) for throw in earlier),
            f"{_played(scene, game.chain[-1])}で上がり！",
        ]
    left = sorted(((scene.name(p), len(game.hands[p].cards)) for p in players), key=lambda each: each[1])
    details = [
        results.standings([(name, "", f"あと{count}枚" if count else "上がり") for name, count in left])
    ]
    detail_lines = ["、".join(f"{name} あと{count}枚" for name, count in left if count)]
    if words := [throw for throw in game.chain if throw.word]:
        chain = " → ".join(one_line(throw.word, 16) for throw in words)
        if game.words_played > len(game.chain):
            chain = f"… {chain}"
        best = longest(tuple(words))
        record = f"{with_reading(best)} {len(best.reading)}文字"
        details += [
            flex.column([flex.note(f"つないだ言葉 {game.words_played}個"), flex.text(chain, wrap=True)]),
            flex.column(
                [flex.note(f"いちばん長い言葉 {scene.san(best.player)}"), flex.bold(record, wrap=True)]
            ),
        ]
        detail_lines += [f"つないだ言葉は {chain}", f"いちばん長いのは{scene.san(best.player)}の {record}"]
    winners = (game.winner,) if game.winner else ()
    card = results.result_card(scene, "ワードバスケット", COLOR, winners, lines, details, detail_lines)
    return [*_photo_finish(scene), card]


def _played(scene: Scene[Basket], throw: Throw) -> str:
    return f"{scene.san(throw.player)}「{with_reading(throw)}」"


def _photo_finish(scene: Scene[Basket]) -> list[Json]:
    """Flex cannot quote a message, so a close race gets a line that does."""
    screen = scene.screen
    plays = [n.throw for n in scene.news if isinstance(n, Played) and n.throw.message_id and not n.approved]
    if not (screen.was_raced and screen.quote_token and plays):
        return []
    return [flex.plain([f"{scene.san(plays[-1].player)}が先！"], screen.quote_token)]


@cache
def _buttons(commands: tuple[str, ...], is_tight: bool) -> Json:
    size = "xs" if is_tight else "sm"
    return flex.buttons(*(flex.button(flex.says(command), size=size) for command in commands))


@lru_cache(maxsize=1024)
def _hand(name: str, cards: tuple[Card, ...], declared: bool, is_tight: bool) -> Json:
    faces = [*(_card(card, is_tight) for card in cards), *([_REACH_BADGE] if declared else [])]
    rows = [
        flex.row(faces[at : at + CARDS_PER_ROW], spacing="3px") for at in range(0, len(faces), CARDS_PER_ROW)
    ]
    size = "xs" if len(name) <= 4 else "10px" if is_tight else "xxs"
    owner = flex.bold(label(name), size, wrap=True, gravity="center")
    # A strip for each player, so that a hand of several rows reads as one.
    return flex.row(
        [owner, flex.column(rows, spacing="3px", flex=2 if is_tight else 3)],
        spacing="xs",
        backgroundColor=_HAND_COLOR,
        cornerRadius="8px",
        **flex.padding(1 if is_tight else 2, 6, 2),
    )


@cache
def _card(card: Card, is_tight: bool) -> Json:
    color = _WILD_COLOR if card in WILDS else _ROW_COLOR if card in ROW_CARDS else flex.WHITE
    sizes = ("xxs", "sm", "md") if is_tight else ("12px", "md", "lg")
    size = sizes[0] if card in ROW_CARDS else sizes[1] if card in WILDS else sizes[2]
    return flex.column(
        [flex.bold(card, size, align="center")],
        # A share of the row: on a narrow phone, fixed widths would push the last card out of sight.
        width="15%",
        height="24px" if is_tight else "29px",
        backgroundColor=color,
        cornerRadius="5px",
        justifyContent="center",
    )


def _field(field: Card, plays: list[tuple[str, Throw]], is_tight: bool) -> Json:
    story = []
    for name, throw in plays:
        word = with_reading(throw)
        story += [
            flex.text(f"{name}が「{throw.card}」を出した", "xxs", flex.WHITE, wrap=True),
            flex.bold(word, "xl" if len(word) <= 7 else "md", flex.WHITE, wrap=True),
        ]
    if not plays:
        prompt = (
            "・".join(kana_of(field)) + " のどれかから" if field in ROW_CARDS else f"「{field}」から始めよう"
        )
        story = [flex.bold(prompt, "sm", flex.WHITE, wrap=True)]
    side, sizes = ("54px", ("lg", "xxl")) if is_tight else ("78px", ("xxl", "4xl"))
    face = flex.column(
        [
            flex.bold(field, sizes[0] if field in ROW_CARDS else sizes[1], COLOR, align="center"),
            flex.text("場", "xxs", flex.MUTED, position="absolute", offsetTop="0px", offsetStart="2px"),
        ],
        width=side,
        height=side,
        backgroundColor=flex.WHITE,
        cornerRadius="10px",
        justifyContent="center",
    )
    contents = [flex.column(story, justifyContent="center"), face]
    return flex.row(
        contents,
        backgroundColor=COLOR,
        cornerRadius="12px",
        spacing="md",
        **(flex.padding(5, 12, 5) if is_tight else flex.padding(8, 12, 8)),
    )

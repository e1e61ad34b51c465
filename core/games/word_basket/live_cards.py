"""ライブ in the chat, which sees how many cards each player holds, and on each player's page."""

from msgspec.structs import replace

from core.cards.messages import Card, Message, question
from core.cards.names import label, one_line
from core.cards.page import PlayerPage, Question, Seat, Word
from core.cards.parts import Button, abreast, announcement, column, row
from core.cards.results import scoreboard
from core.cards.view import HAND_LINK, HOW_TO_SEE_A_HAND, Scene
from core.game import Rules
from core.house import House
from core.moves import ROBOT, PlayerId
from core.news import Happening

from . import board
from .cards import BasketView
from .deck import ROW_CARDS, kana_of
from .plays import shortest_for
from .robot import STRENGTHS
from .state import Basket, Dealt, Offer, Offered

LIVE, WITHOUT_ROBOT = "ライブ", "ロボなし"
WORDS_SHOWN = 8
OFFERS_SHOWN = 2
_STRENGTHS = tuple(strength.names[0] for strength in STRENGTHS)
_HOW_IT_DIFFERS = """

【ライブ】
手札は自分のページだけに出るよ。1対1のトークで「手札」と送って開こう。
カードをタップしてから送ると、そのカードを出す（リセットなら、それが場になる）
やめるときは「抜ける」か「終了」と書いてね"""


def with_robot(strength: str) -> str:
    return f"ロボと{LIVE} {strength}"


class LiveView(BasketView):
    pitch = "手札をかくして競うワードバスケット。「参加」したら「手札を見る」で自分のページを開こう。"
    instructions = "場の文字で始まり、手札の文字で終わる名詞を、早いもの勝ちで出そう"

    def how_to_play(self, house: House) -> str:
        return super().how_to_play(replace(house, relaxed=False)) + _HOW_IT_DIFFERS

    def tell(self, happening: Happening, scene: Scene[Basket]) -> str:
        # A page shows it among its questions, until it is answered.
        return (
            "" if isinstance(happening, Offered) and scene.screen.is_page else super().tell(happening, scene)
        )

    def welcome(self, player: PlayerId, scene: Scene[Basket]) -> str:
        return f"場は「{scene.game.field}」"

    def variations(self, scene: Scene[None]) -> list[Button]:
        has_room = len(scene.seats) < Rules.max_players
        others = [each for each in _STRENGTHS if has_room and with_robot(each) != scene.title]
        robots = [scene.button(with_robot(each), f"ロボ {each}") for each in others]
        can_do_without = scene.title != LIVE and not scene.screen.is_private
        return [*robots, *([scene.button(WITHOUT_ROBOT)] if can_do_without else [])]

    def board(self, scene: Scene[Basket], lines: list[str]) -> list[Message]:
        game, is_private = scene.game, scene.screen.is_private
        throws = [game.last_throw] if game.last_throw else []
        counts = scoreboard([(scene.name(who), _held(game, who)) for who in board.players(scene)])
        story = [board.throw_row(scene.name(throw.player), throw) for throw in throws]
        link = [] if is_private else scene.screen.link(*HAND_LINK, self.color)
        where = [] if is_private or not scene.has(Dealt) else [HOW_TO_SEE_A_HAND]
        body = [
            *map(announcement, [*lines, *where]),
            row(column(*story, counts, gap="xs", is_centred=True), board.field_face(game.field), gap="sm"),
            abreast(*link, scene.button("リセット"), scene.button("リーチ")),
        ]
        alt_lines = [*lines, *where, *(board.played(scene, throw) for throw in throws), *_state(scene)]
        return [*board.photo_finish(scene), Card(alt_lines, body), *self._open_vote(scene)]

    def _open_vote(self, scene: Scene[Basket]) -> list[Message]:
        """It may have been raised on a page, and whoever plays in the chat has a vote too."""
        asked = [Offered(each.throw) for each in _open_offers(scene) if not scene.has(Offered)]
        return [question([self.tell(each, scene)], self.answers(each, scene)) for each in asked[:1]]

    def page(self, scene: Scene[Basket], viewer: PlayerId, hand: tuple[str, ...]) -> PlayerPage:
        game = scene.game
        is_anothers = game.last_throw is not None and game.last_throw.player != viewer
        return PlayerPage(
            lines=[*_state(scene), f"手札：{' '.join(hand)}"],
            seats=[_seat(scene, who, viewer) for who in board.players(scene)],
            field=game.field,
            prompt=_prompt(game, viewer, len(hand)),
            hand=hand,
            words=_latest_words(scene, viewer),
            notes=[] if game.chain else [self.instructions],
            questions=[_question(each, scene, viewer) for each in _open_offers(scene)[:OFFERS_SHOWN]],
            # Always the same, so that none hints that someone has forgotten リーチ.
            buttons=[
                *map(scene.button, ("リセット", "ヒント", "リーチ忘れ")),
                scene.button("リーチ", color=self.color),
            ],
            objection=scene.button("異議", about=scene.disputable)
            if scene.disputable and is_anothers
            else None,
        )


def _open_offers(scene: Scene[Basket]) -> list[Offer]:
    """The latest first."""
    return [
        each for each in scene.game.offers[::-1] if not each.is_silent and each.throw.player in scene.seats
    ]


def _held(game: Basket, player: PlayerId) -> str:
    hand = game.hands[player]
    return f"{len(hand.cards)}枚{' リーチ' if hand.declared else ''}"


def _state(scene: Scene[Basket]) -> list[str]:
    held = (f"{scene.name(who)}：{_held(scene.game, who)}" for who in board.players(scene))
    return [f"場：{scene.game.field}", *held]


def _seat(scene: Scene[Basket], player: PlayerId, viewer: PlayerId) -> Seat:
    hand = scene.game.hands[player]
    badge = "リーチ" if hand.declared else ""
    return Seat(label(scene.name(player)), len(hand.cards), badge, player == viewer, player == ROBOT)


def _prompt(game: Basket, viewer: PlayerId, cards: int) -> str:
    shortest = shortest_for(game, viewer) + (cards == 1)
    start = kana_of(game.field) if game.field in ROW_CARDS else f"「{game.field}」"
    return f"{start}から {shortest}文字以上"


def _latest_words(scene: Scene[Basket], viewer: PlayerId) -> list[Word]:
    game = scene.game
    throws = game.chain[-WORDS_SHOWN:]
    return [
        Word(
            number,
            board.with_reading(each),
            label(scene.name(each.player)),
            each.card,
            is_mine=each.player == viewer,
            is_current=each is game.last_throw,
        )
        for number, each in enumerate(throws, game.words_played - len(throws) + 1)
    ]


def _question(offer: Offer, scene: Scene[Basket], viewer: PlayerId) -> Question:
    throw, word = offer.throw, board.with_reading(offer.throw)
    if throw.player == viewer:
        return Question(f"「{word}」は辞書にないよ。みんなに聞いているところ")
    approve = scene.button(f"認める {one_line(throw.word)}", "認める")
    return Question(f"{scene.san(throw.player)}の「{word}」は辞書にないよ。あり？", [approve])

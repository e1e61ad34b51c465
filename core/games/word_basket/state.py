"""A game of Word Basket, and what can happen in it."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from core.game import Game
from core.moves import PlayerId
from core.news import Deed, Happening, News, Note

from .deck import Card

SHORTEST_WORD = 3


class Hand(Struct, frozen=True, omit_defaults=True):
    cards: tuple[Card, ...] = ()
    declared: bool = False
    # When a play left one card undeclared, until it is declared or caught.
    lapse_since: int | None = None
    # A fingerprint, so that the rule outlives an unsent message.
    last_word: str = ""


class Throw(Struct, frozen=True, array_like=True):
    """A word and the card that it spends. `word` and `reading` are empty once unsent."""

    player: PlayerId
    word: str
    reading: str
    card: Card
    message_id: str = ""


class Offer(Struct, frozen=True):
    throw: Throw
    with_reach: bool
    at: int
    # How much later the table was asked about it.
    delay: int = 0
    # It looked like talk, so the table was not asked. 認める still plays it.
    is_silent: bool = False


class PastField(Struct, frozen=True, array_like=True):
    field: Card
    moved_by: PlayerId
    until: int


class Basket(Game, frozen=True, tag="word_basket.Basket"):
    pile: tuple[Card, ...]
    # The top card is last.
    basket: tuple[Card, ...]
    field: Card
    field_since: int
    # Those who left keep their cards, to find them again if they rejoin.
    hands: dict[PlayerId, Hand]
    chain: tuple[Throw, ...] = ()
    words_played: int = 0
    # The field is the last kana of the chain's last word, rather than a card that was turned or reset.
    field_is_played: bool = False
    # Who last sent a word on this field that was neither played nor offered, and when.
    tried: tuple[PlayerId, int] | None = None
    offers: tuple[Offer, ...] = ()
    past_fields: tuple[PastField, ...] = ()
    barred: tuple[str, ...] = ()
    winner: PlayerId | None = None
    # In kana. The last card needs one more.
    shortest: int = SHORTEST_WORD
    # When the chain's last word was played.
    played_at: int = 0
    # Those who play by the children's rules.
    children: tuple[PlayerId, ...] = ()
    # In ライブ: when the robot last began to think. 0 until a page has been opened.
    thinking_since: int = 0

    @property
    def cue(self) -> str:
        return self.field

    @property
    def last_throw(self) -> Throw | None:
        return self.chain[-1] if self.field_is_played else None

    def as_kept(self) -> "Basket":
        """Without what waited on the field, which may have been talk. One change is at most two words."""
        return replace(self, chain=self.chain[-2:], offers=(), past_fields=(), tried=None)

    def with_hand(self, player: PlayerId, hand: Hand) -> "Basket":
        return replace(self, hands=self.hands | {player: hand})


class Dealt(Happening, frozen=True, tag="word_basket.Dealt"):
    shows_table = True


class Played(Happening, frozen=True, tag="word_basket.Played"):
    shows_table = True
    throw: Throw
    approved: bool = False
    is_common: bool = False

    def deed(self) -> Deed:
        player, word, _, _, message_id = astuple(self.throw)
        return Deed("言葉", player, word, message_id, moves_on=True, is_disputable=not self.is_common)


class BasketWon(Happening, frozen=True, tag="word_basket.BasketWon"):
    what = ""
    shows_table = True
    rings_phones = True


class EndedOnN(Happening, frozen=True, tag="word_basket.EndedOnN"):
    what = "「ん」の罰"
    is_setback = True
    shows_table = True
    player: PlayerId
    word: str
    drew: int


class HandReset(Happening, frozen=True, tag="word_basket.HandReset"):
    shows_table = True
    player: PlayerId

    def deed(self) -> Deed:
        return Deed("リセット", self.player, moves_on=True)


class Declared(Happening, frozen=True, tag="word_basket.Declared"):
    what = ""
    player: PlayerId


class Caught(Happening, frozen=True, tag="word_basket.Caught"):
    what = "リーチ忘れの指摘"
    shows_table = True
    player: PlayerId
    drew: int


class Offered(Happening, frozen=True, tag="word_basket.Offered"):
    what = ""
    is_setback = True
    throw: Throw


class Unplayed(News, frozen=True):
    """A word has been taken back, and the chat unlearns what that taught it."""

    throw: Throw
    is_barred: bool


class RobotPassed(Happening, frozen=True, tag="word_basket.ComputerPassed"):
    what = ""


class Refusal(Note):
    TOO_SHORT = "{word}は短いよ。{detail}文字以上でね"
    LAST_TOO_SHORT = "最後の1枚は{detail}文字以上でね"
    NO_MATCHING_CARD = "{word}の終わりは「{detail}」。合うカードが手札にないよ"
    NO_MATCHING_NUMBER = "{word}の終わりは「{detail}」で、{length}文字。合うカードが手札にないよ"
    CARD_NOT_HELD = "「{detail}」は手札にないよ"
    CARD_DOES_NOT_FIT = "{word}では「{detail}」は出せないよ"
    ENDS_ON_N = "{word}は「ん」で終わっちゃうよ。ほかの言葉にしよう"
    REPEATED = "{word}は自分が前に出した言葉。続けては使えないよ"
    BARRED = "{word}は異議が通ったので、この回は使えないよ"
    NOT_A_NOUN = "{word}は名詞じゃないよ"
    WILD_ON_TOP = "数字のカードは場にできないよ。ほかのを選んでね"
    NOT_ON_LAST_CARD = "リーチは残り1枚のときだよ"
    TOO_SOON_TO_CATCH = "リーチ忘れを言えるのは、出してから10秒後だよ"
    NOBODY_TO_CATCH = "リーチ忘れの人はいないよ"
    HAS_NOT_FORGOTTEN = "その人は、リーチ忘れじゃないよ"
    NOTHING_TO_APPROVE = "いま認める言葉はないよ"
    OWN_WORD = "自分の言葉は、ほかの人に決めてもらってね"
    NOT_WAITING = "その言葉は、いまは待っていないよ"
    WHICH_TO_APPROVE = "どの言葉のこと？いま待っているのは{word}だよ"
    NOTHING_TO_OBJECT_TO = "いま異議を言える言葉はないよ"
    WHICH_TO_OBJECT_TO = "その言葉は、いま場に出ていないよ。いま出ているのは{word}"
    COMMON_WORD = "{word}は辞書にあるふつうの言葉だから、ありだよ。まちがえて出たなら「今のなし」"
    HAS_LEFT = "いまは抜けていることになっているよ。戻るなら「参加」"
    NO_CARDS_TO_DEAL = "配るカードが足りないよ。少し進んだら、また「参加」してね"
    TOO_SOON_FOR_HINT = "ヒントはあと{detail}秒待ってね"
    TWICE_RUNNING = "のんびり中だよ。ほかの人が出すか、あと{detail}分たったらどうぞ"
    WRONG_START = "{word}は出せないよ。いまの場は「{detail}」"
    OVERTAKEN = "{word}は、場が動く前に届いた言葉だよ。いまの場は「{detail}」"
    LOST_RACE = "おしい、{detail}が先！{word}はまた今度"
    NOT_ONE_WORD = "「{detail}」で始まる名詞を、1つだけ送ってね"
    NO_PASSING = "ライブにパスはないよ。困ったら「リセット」か「ヒント」"
    NOT_WITH_THIS_HAND = "それは、いまの手札では出せないよ"
    NOT_A_WORD = "{word}は名詞に見えないので、おしゃべりだと思ったよ"
    AWAITS_APPROVAL = "{word}は名詞の辞書にないよ。ほかの人の「認める」を待っているよ"
    NOBODY_TO_ASK = "{word}は辞書にないよ。ほかの言葉でどうぞ"


class Advice(Note):
    HINT = "ヒントは{word}。{detail}文字だよ"
    HINT_IS_PRIVATE = "ヒントは、手札のページで押してね"
    RESET_IS_WISE = "ことばこも思いつかないよ。「リセット」がよさそう"

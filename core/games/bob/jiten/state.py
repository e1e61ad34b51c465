"""A game of Bob Jiten, and what can happen in it."""

from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from core.game import Game
from core.house import House
from core.japanese.findings import Finding
from core.moves import PlayerId
from core.news import Deed, Happening, Note, Notice
from core.topics.built_in import Topic

from ..scores import Scoreboard
from ..state import Clue, Entry, Guest

PARTNERS_ANSWERS = 3


class PileCard(Struct, frozen=True, array_like=True, omit_defaults=True):
    back: int
    guest: Guest | None = None


class Foul(Struct, frozen=True, array_like=True):
    """Something the referee noticed, whether or not anyone calls it."""

    finding: Finding
    message_id: str
    # Once the clue is unsent, this is all that is left to recognise the word by.
    unsent_mark: str = ""
    at: int = 0
    # Its message may have been no clue. A call is upheld, but the bot itself says nothing of it.
    in_passing: bool = False


class Answer(Struct, frozen=True, array_like=True):
    """What a guesser offered, which the explainer may award. Its text is not kept."""

    player: PlayerId
    message_id: str
    at: int = 0
    # A near miss keeps the topic open for the explainer's word.
    is_near: bool = False
    # The bot has offered it to the explainer, which it does not do for talk.
    is_offered: bool = False
    # A fingerprint of its word.
    mark: str = ""
    # Its round's, when it was given.
    misses: int = 0


class Call(Struct, frozen=True, omit_defaults=True):
    """A call awaiting 認める: on something doubtful, or with no `foul`, on nothing found."""

    player: PlayerId
    at: int
    foul: Foul | None = None


class Round(Struct, frozen=True, omit_defaults=True):
    explainer: PlayerId
    card: PileCard
    number: int
    topic: Topic
    drawn_at: int
    told_at: int
    previous_spellings: tuple[str, ...] = ()
    # Fingerprints of the wrong answers to the previous topic, which people go on talking about.
    previous_marks: tuple[str, ...] = ()
    first_clue_at: int | None = None
    # The latest of the longest.
    latest_clue: Clue | None = None
    fouls: tuple[Foul, ...] = ()
    # Wrong answers, and nouns that cost nothing, such as native words.
    answers: tuple[Answer, ...] = ()
    latest_was_second_answer: bool = False
    # Guessers with no answer left, and those who may call no more.
    spent: tuple[PlayerId, ...] = ()
    silenced: tuple[PlayerId, ...] = ()
    calls: tuple[Call, ...] = ()
    # Something else has been said that a bare 正解 might mean instead of the latest answer.
    latest_is_unclear: bool = False
    asked_who_at: int | None = None
    latest_clue_at: int | None = None
    # Of its explainer and its guest, those who are new to this game.
    introduces: tuple[str, ...] = ()
    # A player of this chat added the topic, in secret.
    is_own: bool = False
    # The latest few, for 状況.
    clues: tuple[Clue, ...] = ()
    # A partner's wrong answers that have counted.
    misses: int = 0

    def had_begun(self, at: int) -> bool:
        return self.first_clue_at is not None and at >= self.first_clue_at


class Tie(Struct, frozen=True, omit_defaults=True):
    players: tuple[PlayerId, ...]
    told_at: int
    answered: tuple[PlayerId, ...] = ()
    # Only the best distance so far is held, and only until the tie is broken.
    nearest: tuple[PlayerId, ...] = ()
    nearest_km: int | None = None
    since: int = 0


class Jiten(Game, Scoreboard, frozen=True, tag="bob_jiten.Jiten"):
    # The top card is first.
    pile: tuple[PileCard, ...]
    round: Round | None = None
    draws: int = 0
    discarded: int = 0
    # A right answer on an empty pile scores a point that is no card.
    points_without_card: int = 0
    passes_running: int = 0
    entries: tuple[Entry, ...] = ()
    tie: Tie | None = None
    # As they stood at the start.
    house: House = House()
    # The explainers and guests so far.
    introduced: tuple[str, ...] = ()
    # A game of this many topics for one shared score, rather than one to the end of the pile.
    length: int = 0
    # If it has been shortened, how many topics it has in all.
    stops_after: int = 0
    # Where it has a `length`: the credit that went on wrong answers, and by number of topics, the chat's
    # best at the start.
    points_lost: int = 0
    bests: dict[int, int] = {}

    @property
    def needs_full_table(self) -> bool:
        return self.tie is None

    def as_kept(self) -> "Jiten":
        """Where anyone lives is not kept, so a tie-break that is taken back starts again."""
        return replace(self, tie=self.tie and Tie(self.tie.players, self.tie.told_at, since=self.tie.since))

    @property
    def turn(self) -> str:
        return f"お題{self.draws}" if self.round else "同点"

    @property
    def is_last_topic(self) -> bool:
        return self.topics_left == 1

    @property
    def limit(self) -> int:
        """In topics. 0 if it runs to the end of the pile."""
        return self.stops_after or self.length

    @property
    def topics_left(self) -> int:
        """Counting this one, if each is guessed and so takes two cards."""
        in_the_pile = len(self.pile) // 2 + 1
        return min(self.limit - len(self.entries), in_the_pile) if self.limit else in_the_pile

    @property
    def answers_each(self) -> int:
        """Partners take nothing from a rival by trying again."""
        return PARTNERS_ANSWERS if self.length else 1

    @property
    def shared_score(self) -> int:
        """Where it has a `length`: each right answer scores for both, and nothing else scores."""
        return max(self.scores.values(), default=0)

    @property
    def to_beat(self) -> int:
        return self.bests.get(self.limit, 0)

    @property
    def shared_points(self) -> int:
        """3 for a first answer, 2 for a second and 1 for a third."""
        return PARTNERS_ANSWERS * self.shared_score - self.points_lost


class Ending(StrEnum):
    GUESSED = auto()
    FOUL = auto()
    NOBODY = auto()
    PASSED = auto()
    SKIPPED = auto()
    ABANDONED = auto()
    WHISTLED = auto()


_ENDINGS = {
    Ending.GUESSED: "正解",
    Ending.FOUL: "反則の指摘",
    Ending.NOBODY: "正解者なし",
    Ending.PASSED: "パス",
    Ending.SKIPPED: "番のスキップ",
    Ending.ABANDONED: "お題の打ち切り",
    Ending.WHISTLED: "反則",
}
# A topic that one of these closes may still be given to someone by its explainer. Tables store these names.
WRONG_ANSWER, FALSE_CALL, GIVING_UP = "はずれ", "はずれた指摘", "降参"


class TopicDrawn(Happening, frozen=True, tag="bob_jiten.TopicDrawn"):
    what = ""
    shows_table = True
    rings_phones = True


class TopicEnded(Happening, frozen=True, tag="bob_jiten.TopicEnded"):
    ending: Ending
    # Empty for a player's own topic that was never played. It stays secret, to be dealt again.
    word: str
    explainer: PlayerId
    scorer: PlayerId | None = None
    foul: Finding | None = None
    slips: tuple[str, ...] = ()
    # How the notebook knows such a topic.
    unplayed_mark: str = ""
    # What its buttons were about, if its explainer may yet allow an answer.
    turn: str = ""
    # A partner's, before the right answer.
    misses: int = 0

    def deed(self) -> Deed:
        return Deed(_ENDINGS[self.ending], self.scorer or self.explainer, moves_on=True)


class AnsweredWrongly(Happening, frozen=True, tag="bob_jiten.AnsweredWrongly"):
    is_setback = True
    player: PlayerId
    # They may answer again.
    is_free: bool = False

    def deed(self) -> Deed | None:
        return None if self.is_free else Deed(WRONG_ANSWER)


class GaveUp(Happening, frozen=True, tag="bob_jiten.GaveUp"):
    what = GIVING_UP
    player: PlayerId


class CallPutToTable(Happening, frozen=True, tag="bob_jiten.CallPutToTable"):
    what = ""
    is_setback = True
    player: PlayerId
    finding: Finding


class CallRejected(Happening, frozen=True, tag="bob_jiten.CallRejected"):
    what = FALSE_CALL
    is_setback = True
    player: PlayerId
    lost_answer: bool


class Tied(Happening, frozen=True, tag="bob_jiten.Tied"):
    what = ""
    shows_table = True
    rings_phones = True


class HomeNamed(Happening, frozen=True, tag="bob_jiten.HomeNamed"):
    what = "都道府県"
    player: PlayerId


class JitenWon(Happening, frozen=True, tag="bob_jiten.JitenWon"):
    what = ""
    shows_table = True
    rings_phones = True
    by_distance: bool = False


class Refusal(Note):
    ONE_ANSWER_EACH = "このお題ではもう答えられないよ。次のお題を待ってね"
    SECOND_ANSWER = "2回めの答えは数えないよ。ほかの答えなら、それに返信して「正解」と送ってね"
    NO_SUCH_ANSWER = "正解にできる回答がないよ。まだの人は「答えは〇〇」で答えてね"
    TOO_SOON_TO_SKIP = "あと{detail}秒で飛ばせるよ"
    NO_CLUE_YET = "まだ説明が始まっていないよ。あと{detail}秒たったら「スキップ」で次の人に回せるよ"
    WHOSE_ANSWER = "正解にするなら、だれの答えか教えてね"
    NOT_BEGUN = "まだ説明が始まっていないよ"
    GUESSERS_ONLY = "指摘するのは、答える人だよ"
    NO_MORE_CALLS = "このお題ではもう指摘できないよ"
    ALREADY_TRIED = "それはもう聞いたよ。回数には数えないね"
    NOT_THAT = "ちがうよ。まだ答えられるよ"
    ONLY_TALK = "答えに数えるのはカタカナ語だよ。ほかの言葉で答えるなら「答えは〇〇」"
    EXPLAINER_ONLY = "「正解」を決めるのは説明する人だよ"
    NO_CALL_TO_APPROVE = "いま認められる指摘はないよ"
    BREAKING_TIE = "同点の人の都道府県を待っているよ（2分まで）"


class WhoseAnswer(Notice, frozen=True, kw_only=True):
    """The explainer is offered a button for each of these players."""

    players: tuple[PlayerId, ...]
    turn: str

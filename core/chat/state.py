"""A chat: its tables, its notebook, and the questions that it has put."""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from core.capabilities import UsesNotebook
from core.cards.names import NO_NAME, is_nameless
from core.game import Games
from core.moves import FRESH_FOR, LATEST_ARRIVAL, MINUTE, PlayerId, day_of
from core.news import MAIN, Note, Secret, Step
from core.notebook import Notebook
from core.record import START_RECORD, STOP_RECORD
from core.table.state import Person, Table

TIME_TO_WRITE_TOPICS = 30 * MINUTE
MAX_PEOPLE_TODAY = 40


class Eraser(Struct, frozen=True):
    """Whoever has been asked whether to erase everything."""

    player: PlayerId
    may_answer_at: int


class Chat(Struct, frozen=True, omit_defaults=True):
    clock: int = 0
    # By slot: the main table, and a side table for each daily game.
    tables: dict[str, Table] = {}
    # In a group, those who have finished a game or sat at a side table today, as they came.
    people_today: dict[PlayerId, Person] = {}
    notebook: Notebook = field(default_factory=Notebook)
    erasure_asked_at: int = 0
    # When each person asked here to add topics from their 1:1 chat.
    topic_writers: dict[PlayerId, int] = {}
    eraser: Eraser | None = None
    # The group's name, kept while someone adds topics so that they can be told where these go.
    title: str = ""
    # The menu is a question too, and ボブジテンやろう answers it.
    menu_shown_at: int | None = None
    # While someone adds topics: when each was last added or removed, by fingerprint.
    topics_edited: dict[str, int] = {}

    @property
    def table(self) -> Table | None:
        return self.tables.get(MAIN)

    @property
    def side_tables(self) -> dict[str, Table]:
        return {slot: table for slot, table in self.tables.items() if slot != MAIN}

    @property
    def everyone(self) -> set[PlayerId]:
        seated = (who for table in self.tables.values() for who in table.people)
        return {*self.topic_writers, *self.people_today, *seated}

    def has(self, player: PlayerId) -> bool:
        """Whether they have a seat here, or an invitation to add topics."""
        return player in self.topic_writers or any(player in table.seats for table in self.tables.values())

    def with_table(self, table: Table | None, slot: str = MAIN) -> "Chat":
        if table is self.tables.get(slot):
            return self
        others = {each: other for each, other in self.tables.items() if each != slot}
        return replace(self, tables=others | {slot: table} if table else others)

    def named(self, player: PlayerId, name: str, slot: str = MAIN) -> "Chat":
        """In the list of the day too, unless they have a name there already."""
        chat = self.with_table(self.tables[slot].named(player, name), slot)
        if (person := self.people_today.get(player)) and is_nameless(person.name or NO_NAME):
            return replace(chat, people_today=self.people_today | {player: replace(person, name=name)})
        return chat

    def having_today(self, people: Mapping[PlayerId, Person], now: int) -> "Chat":
        """Unchanged if that would be too many. Whoever last played yesterday may not be kept another day."""
        todays = {who: each for who, each in people.items() if day_of(each.played_at) >= day_of(now)}
        everyone = self.people_today | todays
        return replace(self, people_today=everyone) if len(everyone) <= MAX_PEOPLE_TODAY else self

    def cleared(self, now: int) -> "Chat":
        """Without a main table that nobody has played at for a day, or anything of an earlier day's."""
        # After an outage at midnight, a side table can be of a later day than the move.
        day = day_of(max([now, *(table.opened_at for table in self.side_tables.values())]))
        tables = {
            slot: table
            for slot, table in self.tables.items()
            if (now < table.expires_at if slot == MAIN else day <= day_of(table.opened_at))
        }
        played = {who: each for who, each in self.people_today.items() if day <= day_of(each.played_at)}
        is_current = len(tables) == len(self.tables) and len(played) == len(self.people_today)
        return self if is_current else replace(self, tables=tables, people_today=played)

    def at(self, now: int) -> "Chat":
        """With its clock moved on, and without the questions that have lapsed."""
        now = max(self.clock, now)
        writers = self.topic_writers_at(now)
        title = self.title if writers else ""
        edited = self.topics_edited if writers else {}
        # An answer that was typed in time may still be on its way.
        eraser = self.eraser_at(now - LATEST_ARRIVAL)
        return replace(
            self, clock=now, topic_writers=writers, title=title, topics_edited=edited, eraser=eraser
        )

    def eraser_at(self, now: int) -> Eraser | None:
        return self.eraser if now - self.erasure_asked_at <= FRESH_FOR else None

    def topic_writers_at(self, now: int) -> dict[PlayerId, int]:
        return {player: at for player, at in self.topic_writers.items() if now - at < TIME_TO_WRITE_TOPICS}

    @property
    def notebook_in_play(self) -> Notebook:
        return self.table.as_begun(self.notebook) if self.table and not self.table.is_over else self.notebook

    def secrets(self, games: Games) -> tuple[Secret, ...]:
        return self.table.secrets(games) if self.table else ()

    def take(self, step: Step[Table | None], games: Games, slot: str = MAIN) -> Step["Chat"]:
        """Put a table's step in its slot, with whatever its game wants remembered."""
        before, table, chat = self.tables.get(slot), step.state, self.with_table(step.state, slot)
        if table and table.game is not None and table.game is not (before and before.game):
            rules = games[table.kind]
            if isinstance(rules, UsesNotebook):
                chat = replace(chat, notebook=rules.remember(self.notebook, Step(table.game, step.news)))
        return Step(
            chat, step.news if slot == MAIN else tuple(replace(each, slot=slot) for each in step.news)
        )


# The groups where the owner of a 1:1 chat has been lately, by key. Empty for a group's own move.
Groups = Mapping[str, Chat]


class ChatNote(Note):
    RELAXED_FOR_THIS_GAME = "この回は「のんびり」。1日かけて遊ぼう。「ん」やはずれの罰はないよ"
    NEVER_RELAXED = "「{title}」は速さくらべ。のんびり遊ぶなら、トークで遊ぶゲームにしてね"
    NOT_ON_A_PAGE = "それはLINEのトークで送ってね"
    WORD_ON_A_PAGE = "言葉は、手札のページかグループで送ってね。ページを開くなら「手札」"
    ADDRESS_UNKNOWN = "手札のページの場所を確かめられなかったよ。もう一度「手札」と送ってね"
    NO_SUCH_SETTING = "{word}という設定はないよ。「/設定」から選んでね"
    ERASURE_CANCELLED = "消すのはやめたよ。記録はそのまま"
    ERASURE_NOT_ASKED = (
        "その確認はもう終わっているので、いまは何もしていないよ。消すなら、まず「/データ削除」"
    )
    ERASURE_IS_ANOTHERS = "消せるのは「/データ削除」と送った人だけだよ"
    FORGET_IN_GROUP = "グループの単語帳は、そのグループで「/忘れる 言葉」と送ってね"
    NEW_DAY = "きょうの問題は「{detail}」と送ると出るよ"
    ASK_FIRST = "「{detail}」に答えるなら、先にここで「{detail}」と送ってね"
    WELCOME = "どういたしまして！"
    OVERTAKEN = "そのあとに変更があったので、新しいほうのままにしたよ"
    TOPIC_IS_PRIVATE = "お題は内緒！説明する人は、1対1のトークで「お題」と送ってね"
    CLUE_IN_GROUP = "ここはみんなに見えないよ。説明はグループで送ってね。お題を見るなら「お題」"
    JUDGE_WHAT = "「/判定 珈琲」のように、調べたい言葉（{detail}文字まで）をつけてね"
    JUDGE_LATER = "遊んでいる間は、1対1のトークで聞いてね"
    WORD_FORGOTTEN = "{word}を忘れたよ"
    WORD_NOT_TAUGHT = "{word}は覚えていないよ。「/単語帳」で見てね"
    WHICH_GROUP = "どのグループのお題？そこで「/お題追加」と送ってから、ここでもう一度送ってね"
    RECORD_STOPPED = "戦績を消したよ。もう記録しないね"
    RECORD_WHAT = f"見るなら「/戦績」、つけるなら「/戦績 {START_RECORD}」、消すなら「/戦績 {STOP_RECORD}」"

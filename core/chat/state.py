"""A chat: its tables, its notebook, and the questions that it has put."""

from collections import Counter
from collections.abc import Collection, Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from core.capabilities import UsesNotebook
from core.cards.names import NO_NAME, is_nameless
from core.game import Games
from core.moves import FRESH_FOR, LATEST_ARRIVAL, LONGEST_KEPT, MINUTE, ROBOT, PlayerId, day_of, start_of
from core.news import MAIN, Note, Secret, Step
from core.notebook import Notebook
from core.record import START_RECORD, STOP_RECORD
from core.table.state import Moment, Person, Table

TIME_TO_WRITE_TOPICS = 30 * MINUTE
MAX_PEOPLE_TODAY = 40
# So that those who only ask do not crowd out a winner.
MAX_WITH_PLAYERS = 2 * MAX_PEOPLE_TODAY


class Eraser(Struct, frozen=True):
    """Whoever has been asked whether to erase everything."""

    player: PlayerId
    may_answer_at: int


class Finished(Struct, frozen=True, array_like=True):
    at: int
    winners: tuple[PlayerId, ...]


class Regular(Struct, frozen=True, array_like=True):
    seen_at: int
    # The last day on which they came to it here. Bringing the morning's card shows nobody's result.
    listed_on: int


class Chat(Struct, frozen=True, omit_defaults=True):
    clock: int = 0
    # By slot: the main table, and a side table for each daily game.
    tables: dict[str, Table] = {}
    # Those who have played here today, or asked how they stand, as they came.
    people_today: dict[PlayerId, Person] = {}
    # The main table's, by `game_id`.
    games_today: dict[str, Finished] = {}
    # While the daily game comes by itself: those who have come to it here, kept for the next morning.
    regulars: dict[PlayerId, Regular] = {}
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
        return {*self.topic_writers, *self.people_today, *self.regulars, *seated}

    @property
    def wins_today(self) -> Counter[PlayerId]:
        return Counter(who for game in self.games_today.values() for who in game.winners)

    def has(self, player: PlayerId) -> bool:
        """Whether they have a seat here, an invitation to add topics, or a place in the day's lists."""
        is_seated = any(player in table.seats for table in self.tables.values())
        return is_seated or player in (*self.topic_writers, *self.people_today, *self.regulars)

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

    def having_today(self, people: Mapping[PlayerId, Person], most: int = MAX_PEOPLE_TODAY) -> "Chat":
        """Unchanged if that would be too many."""
        everyone = dict(self.people_today)
        for who, person in people.items():
            known = everyone.get(who, person)
            everyone[who] = Person(person.name or known.name, max(person.played_at, known.played_at))
        is_news = everyone != self.people_today and len(everyone) <= max(most, len(self.people_today))
        return replace(self, people_today=everyone) if is_news else self

    def without_today(self, gone: Collection[PlayerId]) -> "Chat":
        """Their wins and their seats at a side table go with them."""
        if not gone:
            return self
        chat, staying = self, {who: each for who, each in self.people_today.items() if who not in gone}
        for slot, lobby in self.side_tables.items():
            if lobby.game is None:
                people = {who: each for who, each in lobby.people.items() if who not in gone}
                chat = chat.with_table(replace(lobby, seats=tuple(people), people=people), slot)
        games = {
            game: Finished(each.at, tuple(who for who in each.winners if who in staying or who == ROBOT))
            for game, each in self.games_today.items()
        }
        return replace(chat, people_today=staying, games_today=games)

    def cleared(self, now: int) -> "Chat":
        """Without a main table that nobody has played at for a day, or anything of an earlier day's."""
        # After an outage at midnight, a side table can be of a later day than the move.
        day = day_of(max([now, *(table.opened_at for table in self.side_tables.values())]))
        tables = {
            slot: table
            for slot, table in self.tables.items()
            if (now < table.expires_at if slot == MAIN else day <= day_of(table.opened_at))
        }
        games = {game: each for game, each in self.games_today.items() if day <= day_of(each.at)}
        is_on = self.notebook.habit.is_on(now)
        regulars = {
            who: each for who, each in self.regulars.items() if is_on and now - each.seen_at < LONGEST_KEPT
        }
        kept = (len(tables), len(games), len(regulars))
        is_current = kept == (len(self.tables), len(self.games_today), len(self.regulars))
        chat = self if is_current else replace(self, tables=tables, games_today=games, regulars=regulars)
        # Today's winner may have made their last move yesterday.
        return chat.without_today(
            [
                who
                for who, each in self.people_today.items()
                if day_of(each.played_at) < day
                and (who not in chat.wins_today or now - each.played_at >= LONGEST_KEPT)
            ]
        )

    def as_shown(self, moment: Moment) -> tuple["Chat", int]:
        """With the time for a side table. What an outage has kept past midnight is about the new day."""
        now = max(moment.now, start_of(day_of(moment.shown_at)))
        return self.cleared(now).with_table(self.table), now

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
    EARLIER_DAY = "それは前の日の問題だから、数えないね。きょうの問題はこちら"
    FREE_MISS = "{title}の答えなら、ちがうよ。いまのは数えないね"
    MORNINGS_ON = (
        "毎朝7時のあと、だれかが話したら「{detail}」と、きのうの結果を出すね。"
        "やめるときは「/毎日ボブ やめる」。1週間だれも解かなければ、止まるよ"
    )
    MORNINGS_OFF = "朝の出題はやめたよ。「{detail}」と送れば、いつでも遊べるよ"
    MORNINGS_WHAT = "毎朝出すなら「/毎日ボブ」、やめるなら「/毎日ボブ やめる」"
    MORNINGS_IN_A_GROUP = "「/毎日ボブ」はグループで送ってね。ここでは「{detail}」でいつでも遊べるよ"
    JOIN_TO_ADD = "先にグループで「参加」してから、もう一度送ってね"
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

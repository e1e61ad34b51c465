"""A table: who sits there, its game, and the moment of a move."""

from enum import Enum, StrEnum, auto
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from core.capabilities import DealsSecrets, IsAudited, PlaysOnPages
from core.game import Change, Context, Game, Games
from core.house import House
from core.moves import DOUBLE_TAP, FOLLOW_UPS_FOR, FRESH_FOR, HOUR, QUIET_AFTER, Command, PlayerId
from core.news import Secret, Step
from core.notebook import Notebook

# LINE's data policy bars keeping people or groups for 24 hours.
KEPT_FOR = 23 * HOUR


class Person(Struct, frozen=True, array_like=True):
    # Empty until it has been looked up.
    name: str
    played_at: int


class Phase(Enum):
    LOBBY = auto()
    LIVE = auto()
    # A lobby or a game that nobody has moved at lately. Talk there is about other things.
    QUIET = auto()
    OVER = auto()
    # Over for so long that the bot hears little but its name.
    DESERTED = auto()


class Request(Struct, frozen=True, omit_defaults=True):
    """A command that waits for a yes. A table has one at a time."""

    player: PlayerId
    # A command's value.
    wish: str
    at: int
    serial: int = 0
    message_id: str = ""
    # The yes must come from that player, who may not have meant it. Otherwise it must come from another.
    is_doubted: bool = False
    # The game that 最初から is to open, if one was named, and its pace.
    kind: str = ""
    is_relaxed: bool = False
    # Nothing has changed the subject since, so a bare いいよ is about this.
    is_latest: bool = True
    # The 3 of あと3問.
    length: int = 0

    @property
    def cuts_game_short(self) -> bool:
        return self.wish in (Command.END, Command.START_OVER, Command.SHORTEN) and not self.is_doubted


class Tap(Struct, frozen=True, array_like=True):
    player: PlayerId
    command: str
    at: int


class Table(Struct, frozen=True, omit_defaults=True):
    kind: str
    opened_at: int
    seats: tuple[PlayerId, ...]
    # Everyone who has sat here, so that a player who left still has a name.
    people: dict[PlayerId, Person]
    # When its latest move was made.
    moved_at: int
    woken_at: int = 0
    game: Game | None = None
    is_over: bool = False
    best_friend: PlayerId | None = None
    request: Request | None = None
    # The last change, and before it the word on the field, if that could still be objected to.
    history: tuple[Change, ...] = ()
    # How many changes and requests there have been.
    serial: int = 0
    # The commands of the last few seconds.
    taps: tuple[Tap, ...] = ()
    # Of the evening's latest game that had any.
    last_winners: tuple[PlayerId, ...] = ()
    # As they stood when the game began.
    house: House | None = None
    # のんびり was chosen in its lobby, or in that of the game that it is a rematch of.
    is_relaxed: bool = False
    # Likewise, a number of questions. 0 is the whole game.
    length: int = 0
    # A fingerprint of each player's latest word that got no reply, and its time.
    ignored: dict[PlayerId, tuple[str, int]] = {}
    children: tuple[PlayerId, ...] = ()
    # How long an outage kept its latest move waiting.
    delay: int = 0
    # Among the tables that its chat has opened.
    number: int = 1
    # For each player who has asked for their page, a random number that their link is made from.
    passes: dict[PlayerId, int] = {}
    is_opened_on_a_page: bool = False
    # If its pages have changed it since the chat was last shown it, the `Game.cue` that the chat saw.
    cue_in_chat: str | None = None
    # If a game has ended on its pages and the chat has yet to be told, its winners.
    untold_winners: tuple[PlayerId, ...] | None = None

    @property
    def shown_at(self) -> int:
        return self.moved_at + self.delay

    @property
    def is_running(self) -> bool:
        return self.game is not None and not self.is_over

    @property
    def plays_all_day(self) -> bool:
        return self.house.relaxed if self.house else self.is_relaxed

    @property
    def names(self) -> dict[PlayerId, str]:
        return {player: person.name for player, person in self.people.items()}

    @property
    def quiet_from(self) -> int:
        """From then on the bot stops objecting, and speaks only when something succeeds."""
        return max(self.shown_at, self.woken_at) + (FOLLOW_UPS_FOR if self.is_over else QUIET_AFTER)

    def phase(self, now: int) -> Phase:
        if now >= self.quiet_from:
            return Phase.DESERTED if self.is_over else Phase.QUIET
        return Phase.OVER if self.is_over else Phase.LOBBY if self.game is None else Phase.LIVE

    def is_awake(self, now: int) -> bool:
        return self.phase(now) not in (Phase.QUIET, Phase.DESERTED)

    @property
    def expires_at(self) -> int:
        return max(person.played_at for person in self.people.values()) + KEPT_FOR

    def secrets(self, games: Games) -> tuple[Secret, ...]:
        rules = games[self.kind]
        return rules.secrets(self.game) if self.is_running and isinstance(rules, DealsSecrets) else ()

    def has_pages(self, games: Games) -> bool:
        return isinstance(games[self.kind], PlaysOnPages)

    def is_seated(self, player: PlayerId, now: int) -> bool:
        """Not if they have been away so long that the next move will forget them."""
        return player in self.seats and now - self.people[player].played_at < KEPT_FOR

    def pass_holders(self, now: int) -> dict[PlayerId, int]:
        """Those whose link works now, with their passes."""
        return {who: number for who, number in self.passes.items() if self.is_seated(who, now)}

    def is_whole(self, games: Games) -> bool:
        if not self.people or not self.people.keys() >= set(self.seats):
            return False
        rules = games[self.kind]
        return self.game is None or not isinstance(rules, IsAudited) or rules.is_whole(self.game, self.seats)

    def is_finished(self, games: Games) -> bool:
        """Played to its end."""
        return self.game is not None and games[self.kind].is_finished(self.game)

    def winners(self, games: Games) -> tuple[PlayerId, ...]:
        return games[self.kind].winners(self.game) if self.game else ()

    def taps_at(self, now: int) -> tuple[Tap, ...]:
        return tuple(tap for tap in self.taps if now - tap.at < DOUBLE_TAP)

    def moved_by(self, player: PlayerId, moment: "Moment") -> "Table":
        """The table is no longer quiet, and lives longer, so it drops what names a mere onlooker.

        A wish to end the game lapses too, once that has carried on regardless.
        """
        people, now, request = self.people, moment.now, self.request
        if (
            request
            and now - request.at > FRESH_FOR
            and (request.cuts_game_short or request.player not in people)
        ):
            request = None
        if player in self.seats:
            known = people.get(player, Person("", 0))
            people = people | {player: Person(known.name, max(known.played_at, moment.typed_at))}
        return replace(
            self,
            people=people,
            moved_at=now,
            delay=moment.delay,
            request=request,
            taps=self.taps_at(now),
        )

    def as_begun(self, notebook: Notebook) -> Notebook:
        """With the house rules of the game's start, as a change of them waits for the next game."""
        house = self.house or (replace(notebook.house, relaxed=True) if self.is_relaxed else notebook.house)
        return notebook if house == notebook.house else replace(notebook, house=house)

    def house_rules(self, notebook: Notebook, games: Games) -> House:
        house = self.as_begun(notebook).house
        return replace(house, relaxed=False) if self.has_pages(games) else house

    def named(self, player: PlayerId, name: str) -> "Table":
        return replace(self, people=self.people | {player: replace(self.people[player], name=name)})


class Moment(Struct, frozen=True):
    """One move's surroundings."""

    now: int
    # Earlier than now, if the move was overtaken.
    typed_at: int
    rng: Random
    games: Games
    notebook: Notebook
    is_private: bool
    menu_shown_at: int | None = None
    delay: int = 0
    asks_to_erase: bool = False
    is_on_page: bool = False
    # False if the bot has no address that a page could be opened at.
    can_serve_pages: bool = True

    @property
    def is_one_to_one(self) -> bool:
        """Nobody but the bot could be meant."""
        return self.is_private or self.is_on_page

    @property
    def is_talk_to_the_bot(self) -> bool:
        """In the 1:1 chat itself, where the loosest wording is tried. A page is for words."""
        return self.is_private and not self.is_on_page

    @property
    def shown_at(self) -> int:
        return self.now + self.delay

    @property
    def follows_the_menu(self) -> bool:
        return self.menu_shown_at is not None and self.now - self.menu_shown_at <= FOLLOW_UPS_FOR

    def context(self, table: Table) -> Context:
        return Context(
            self.now,
            self.rng,
            table.seats,
            table.names,
            table.as_begun(self.notebook),
            table.best_friend,
            table.last_winners,
            table.children,
            self.delay,
            table.history,
            table.cue_in_chat if self.is_behind(table) else None,
        )

    def is_behind(self, table: Table) -> bool:
        """The speaker's chat has not been shown what its pages have asked, so a bare yes is no answer."""
        return table.cue_in_chat is not None and not self.is_on_page

    def is_command_at(self, table: Table, command: StrEnum) -> bool:
        """Whether it is one of that game's own."""
        return any(wording.command is command for wording in self.games[table.kind].wordings)

    def take(self, table: Table, step: Step[Game]) -> Step[Table]:
        """Put a game's step on the table."""
        if step.state is not table.game:
            table = replace(table, game=step.state, is_over=self.games[table.kind].is_finished(step.state))
        return Step(table, step.news)

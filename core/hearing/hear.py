"""The one hearing: a message and what the table is waiting for become a command, a move or talk.

Only this module knows about slashes, phrasing, questions, double taps and quiet tables.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.capabilities import ExplainsSilence
from core.game import Games, Wait
from core.hearing.addressing import names_at, whose_whole_name
from core.hearing.commands import CHAT_COMMANDS
from core.hearing.lexicon import Intent, Lexicon, lexicon_of
from core.hearing.waiting import awaited
from core.japanese.kana import fold, normalize
from core.moves import DOUBLE_TAP, FRESH_FOR, TIME_TO_SEE, Command, PlayerId, Said
from core.news import Happening, Info, News, Notice, Step, refuse
from core.notebook import fingerprint
from core.phrasing.grammar import (
    SOMEONE,
    Leeway,
    is_among,
    is_filler,
    is_just_someone,
    may_say,
    prepare,
    says,
)
from core.phrasing.spelling import Clause, clauses, is_question, spelt
from core.table.news import Page, TableNote
from core.table.state import END_REQUEST_LAPSES_AFTER, Moment, Table, Tap
from core.table.subjects import split_subject

MAX_PHRASE_LENGTH = 50

_CALLS = (Command.MENU, Command.OPEN, Command.TODAY)
_SLASH = re.compile(r"([^/]{0,12})/\s*+(?=[^\W\d_])")
_HONORIFIC = "(?:さん|ちゃん|くん|君|氏)"
# ピカチュウはなしでしょ says the same as それはなしでしょ.
_KATAKANA_SUBJECT = re.compile("(?<![ァ-ヶー])[ァ-ヶー]{2,}+(?=は|って|も|でも)")


class Heard(Struct, frozen=True):
    # With a command, or with none if it may be a move. None is talk.
    said: Said | None
    # With a /, with a mention of the bot, or in its 1:1 chat: it must be answered.
    is_addressed: bool
    is_unknown_command: bool = False


def warm_up(games: Games) -> None:
    for kind in ("", *games):
        for wording in lexicon_of(games, kind).in_use:
            prepare(wording)


def may_call_the_bot(said: Said, games: Games) -> bool:
    """Whether a group's message can matter with no table listening. It costs no analysis."""
    said, _ = _unslashed(said)
    intent = lexicon_of(games).intent(said.text, is_addressed=False)
    return said.is_explicit or (intent is not None and intent.command in (*_CALLS, Command.REMATCH))


def hear(said: Said, table: Table | None, moment: Moment) -> Heard:
    said, has_slash = _unslashed(said)
    is_addressed = said.is_explicit or moment.is_private
    meant = _meaning(said, table, moment, is_addressed=is_addressed, has_slash=has_slash)
    if meant and table and _is_outdated(meant, table, moment.games, is_addressed=is_addressed):
        meant = None
    is_unknown = has_slash and meant is not None and meant.command is None
    if meant and meant.command is None and table and said.is_explicit and not moment.is_private:
        # Talk to the bot is no clue.
        return Heard(meant if _is_move(meant, table, moment) else None, is_addressed, is_unknown)
    # A command that is let drop, such as a second tap, needs no answer in a group.
    return Heard(meant, is_addressed and (meant is not None or moment.is_private), is_unknown)


def concerns(said: Said, table: Table | None, moment: Moment) -> bool:
    meant = hear(said, table, moment).said
    return bool(meant and table and (meant.command or _is_move(meant, table, moment)))


def is_worth_saying(news: tuple[News, ...]) -> bool:
    """At a quiet table only what succeeds takes effect."""
    is_objection = any(isinstance(each, Happening) and each.is_objection for each in news)
    return not is_objection and any(isinstance(each, Happening | Info) for each in news)


def costs_twice(heard: Heard, table: Table, news: tuple[News, ...]) -> bool:
    """A slip that its sender has played on from, most likely by typing it again, draws no penalty."""
    said = heard.said
    is_slip = any(isinstance(each, Happening) and each.is_objection for each in news)
    return is_slip and said is not None and said.command is None and _has_played_on(said, table)


def remember_tap(table: Table, said: Said, now: int) -> Table:
    return replace(table, taps=(*table.taps_at(now), Tap(said.player, said.command or said.argument, now)))


def acknowledged(
    heard: Heard, before: Table | None, step: Step[Table | None], moment: Moment
) -> Step[Table | None]:
    """What the message did at the table, with its tap remembered, and with an answer if it is owed one."""
    said = heard.said
    if said and (said.command or said.argument) and step.state and step.state is not before:
        step = Step(remember_tap(step.state, said, moment.now), step.news)
    return step if step.news else _break_silence(heard, step.state, moment)


def _break_silence(heard: Heard, table: Table | None, moment: Moment) -> Step[Table | None]:
    """Silence must not look like a crash, so whoever addresses the bot or repeats a word is answered."""
    said = heard.said
    if heard.is_unknown_command:
        return refuse(table, TableNote.UNKNOWN_COMMAND)
    if table and table.is_running and said and said.command is None:
        rules = moment.games[table.kind]
        if isinstance(rules, ExplainsSilence) and (
            reason := rules.why_not(table.game, said, moment.context(table))
        ):
            return _answer_the_second(reason, heard.is_addressed, said.player, table)
    if not heard.is_addressed or (said and said.command and not moment.is_private):
        return Step(table)
    if table is None or (table.is_over and moment.now >= table.quiet_from):
        return refuse(table, Page.MENU)
    return refuse(table, TableNote.REMATCH_FIRST if table.is_over else TableNote.CARRY_ON)


def _answer_the_second(reason: Notice, is_addressed: bool, player: PlayerId, table: Table) -> Step[Table]:
    mark = fingerprint(reason.reading, size=3)
    if is_addressed or table.unanswered.get(player) == mark:
        return Step(table, (reason,))
    return Step(replace(table, unanswered=table.unanswered | {player: mark}))


def _unslashed(said: Said) -> tuple[Said, bool]:
    """ねえ /状況 is addressed to the bot; 12/25 and /(^o^)\\ are not."""
    slash = _SLASH.match(said.text.replace("／", "/"))
    if slash is None or not is_filler(clauses(slash[1])):
        return said, False
    text, subject = split_subject(said.text[slash.end() :])
    return replace(said, text=text, subject=subject, is_explicit=True), True


def _meaning(
    said: Said, table: Table | None, moment: Moment, *, is_addressed: bool, has_slash: bool
) -> Said | None:
    lexicon = lexicon_of(moment.games, table.kind if table else "")
    intent, wait, said = _recognised(said, table, lexicon, moment, has_slash=has_slash)
    if intent is None:
        return said

    command = replace(said, command=intent.command, argument=intent.argument)
    if table and _is_too_soon(command, wait, table, lexicon, moment.now):
        return None
    # 状況 is never a play.
    may_be_move = not has_slash and (intent.command is not Command.STATUS or intent.is_alias)
    if table and may_be_move and not said.is_explicit and _is_move(command, table, moment):
        # Its second tap must not be taken for the command either.
        return replace(said, command=None, argument=intent.command, about="")
    if said.is_question and any(each.is_costly for each in lexicon.wordings(intent.command)):
        return None
    # こどもで参加 is also for someone who has a seat.
    is_age = table is not None and intent.command is Command.JOIN and bool(intent.argument)
    if (
        wait
        or is_age
        or said.is_explicit
        or (is_addressed and not (intent.is_alias and _is_a_word(intent, table)))
    ):
        return command
    return replace(said, command=None, argument="") if intent.is_alias else None


def _recognised(
    said: Said, table: Table | None, lexicon: Lexicon, moment: Moment, *, has_slash: bool
) -> tuple[Intent | None, Wait | None, Said]:
    """The command that the message names or phrases, and the open question that it answers."""
    is_addressed = said.is_explicit or moment.is_private
    waits = awaited(table, said.player, moment)
    if has_slash and not said.command:
        said = _as_a_button_names_someone(said, table, lexicon)
    if said.command:
        intent: Intent | None = Intent(said.command, said.argument)
    else:
        intent = lexicon.intent(said.text, is_addressed=is_addressed, has_slash=has_slash)
        said = replace(said, is_question=intent is not None and is_question(said.text))

    wait = next((each for each in waits if intent and _admits(each, intent, said, lexicon, moment)), None)
    # A word that names no awaited command may still be a way to say one: 認めます, to a near miss.
    if wait is None and not (intent and said.is_explicit and not intent.is_alias) and not said.command:
        phrased = next(_phrasings(said, table, waits, lexicon, moment, is_addressed), None)
        intent, wait, said = phrased or (intent, wait, said)
    if intent is None and has_slash:
        # /はると正解 can be sent by anyone at any time.
        unawaited = [Wait(wording.command) for wording in lexicon.of_the_game]
        phrased = next(_phrasings(said, table, unawaited, lexicon, moment, is_addressed), None)
        intent, _, said = phrased or (None, None, said)
    return intent, wait, said


def _as_a_button_names_someone(said: Said, table: Table | None, lexicon: Lexicon) -> Said:
    """/正解 🐱: a name is taken exactly as it is shown, whatever else it may read as."""
    word, _, name = normalize(said.text).partition(" ")
    player = whose_whole_name(name, table)
    intent = lexicon.intent(word, is_addressed=True, has_slash=True) if player else None
    if intent and any(
        each.command is intent.command and not each.read_argument for each in lexicon.of_the_game
    ):
        return replace(said, command=intent.command, about=player)
    return said


def _is_a_word(intent: Intent, table: Table | None) -> bool:
    """In a 1:1 game an alias that is not awaited, such as あり, is an attempt like any other."""
    return table is not None and table.is_running and intent.command not in CHAT_COMMANDS


def _admits(wait: Wait, intent: Intent, said: Said, lexicon: Lexicon, moment: Moment) -> bool:
    if wait.command is not intent.command:
        return False
    if not intent.is_alias or said.is_explicit:
        return True
    goes_stale = any(is_among(spelt(said.text), each.fresh) for each in lexicon.wordings(wait.command))
    return not wait.is_strict and (_is_fresh(wait, moment) or not goes_stale)


def _phrasings(
    said: Said, table: Table | None, waits: list[Wait], lexicon: Lexicon, moment: Moment, is_addressed: bool
) -> Iterator[tuple[Intent, Wait, Said]]:
    if len(said.text) > MAX_PHRASE_LENGTH:
        return
    if is_addressed:
        waits = [*waits, *map(Wait, (Command.OPEN, Command.TODAY, Command.RULES, Command.TOPIC))]
    is_quiet = table is not None and moment.now >= table.quiet_from and not is_addressed
    for message, about, is_shared in _readings(said, table, waits):
        text = " ".join(clause.text for clause in message)
        for wait in (each for each in waits if not each.is_strict):
            for wording in lexicon.wordings(wait.command):
                if not (wait.asks_who or may_say(text, wording)):
                    continue
                leeway = Leeway(is_addressed or _is_fresh(wait, moment), is_quiet and wording.is_costly)
                names_someone = wait.asks_who and (bool(about) or is_shared) and is_just_someone(message)
                if names_someone or says(message, wording, leeway):
                    yield (
                        Intent(wait.command, wording.argument),
                        wait,
                        replace(said, about=about, name_is_shared=is_shared),
                    )


def _readings(
    said: Said, table: Table | None, waits: list[Wait]
) -> Iterator[tuple[Sequence[Clause], PlayerId, bool]]:
    """The message with whom and what it speaks of made general, then as it stands."""
    text = as_typed = normalize(said.text)
    about, is_shared = said.about, False
    for subject in (wait.subject for wait in waits if wait.subject):
        text = text.replace(subject, "それ")
    text = fold(_KATAKANA_SUBJECT.sub("それ", text))
    for name, player, has_others in names_at(table, said.player):
        if name in text:
            is_own = player == said.player
            text = re.sub(f"{re.escape(name)}{_HONORIFIC}?", "私" if is_own else SOMEONE, text)
            if not (is_own or about or is_shared):
                about, is_shared = player, has_others
    if text != fold(as_typed):
        yield clauses(text, as_typed), about, is_shared
    yield clauses(as_typed), said.about, False


def _is_fresh(wait: Wait, moment: Moment) -> bool:
    return wait.since is not None and moment.now - wait.since <= FRESH_FOR


def _is_outdated(said: Said, table: Table, games: Games, *, is_addressed: bool) -> bool:
    """What it was about went while it was on its way. A game judges that for its own field or topic."""
    command, has_played_on = said.command, _has_played_on(said, table)
    # Anything sooner only raced it.
    raced_until = said.typed_at + TIME_TO_SEE
    if said.typed_at < table.opened_at and not (is_addressed or command in _CALLS):
        return True
    if command in CHAT_COMMANDS or command is Command.STATUS:
        return False
    match command:
        case Command.OPEN if table.game is None and said.argument == table.kind:
            return has_played_on
        case Command.OPEN | Command.REMATCH if table.game is not None:
            return table.moved_at > raced_until
        case Command.END | Command.START_OVER if table.moved_at - said.typed_at > END_REQUEST_LAPSES_AFTER:
            return True
        case Command.JOIN if has_played_on and said.player not in table.seats:
            return True
    wordings = lexicon_of(games, table.kind).wordings(command) if command and has_played_on else []
    return any(each.is_personal for each in wordings) or table.opened_at > raced_until


def _has_played_on(said: Said, table: Table) -> bool:
    """Whoever got no answer has usually said it again, or thought better of it."""
    person = table.people.get(said.player)
    return person is not None and person.played_at > said.typed_at + TIME_TO_SEE


def _is_too_soon(said: Said, wait: Wait | None, table: Table, lexicon: Lexicon, now: int) -> bool:
    """Tapped twice, or meant for a board that has just gone."""
    assert said.command
    if said.command in CHAT_COMMANDS or (said.command in (Command.JOIN, Command.START) and said.argument):
        return False
    theirs = (tap.at for tap in table.taps if (tap.player, tap.command) == (said.player, said.command))
    tapped_at = max(theirs, default=None)
    is_repeat = tapped_at is not None and now - tapped_at < DOUBLE_TAP
    if wait is None:
        return is_repeat or (table.is_over and now - table.moved_at < DOUBLE_TAP and said.is_explicit)
    if not any(each.is_costly for each in lexicon.wordings(said.command)):
        return False
    if wait.since is None:
        return is_repeat
    has_seen_it = said.typed_at - wait.since >= TIME_TO_SEE
    if wait.replaces_another and not has_seen_it:
        return True
    return is_repeat and not (has_seen_it and wait.since >= (tapped_at or 0))


def _is_move(said: Said, table: Table, moment: Moment) -> bool:
    return table.is_running and moment.games[table.kind].takes_as_move(
        table.game, said, moment.context(table)
    )

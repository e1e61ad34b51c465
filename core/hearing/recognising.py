"""Which command a message names or phrases, and whether that is certain."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.game import Games, Wait
from core.hearing.addressing import names_at, whose_whole_name
from core.hearing.lexicon import Intent, Lexicon
from core.japanese.kana import fold, normalize
from core.moves import FRESH_FOR, Command, PlayerId, Said
from core.phrasing.grammar import (
    SOMEONE,
    Wordedness,
    has_its_name,
    is_among,
    is_just_someone,
    keyword_in,
    may_say,
    says,
)
from core.phrasing.spelling import Clause, clauses, is_question, pattern_of, spelt
from core.table.state import Moment, Table

MAX_PHRASE_LENGTH = 50

_HONORIFIC = "(?:さん|ちゃん|くん|君|氏)"
# ピカチュウはなしでしょ says the same as それはなしでしょ.
_KATAKANA_SUBJECT = re.compile("(?<![ァ-ヶー])[ァ-ヶー]{2,}+(?=は|って|も|でも)")
# Without one, a game is only being talked about.
_WISH = pattern_of(
    "{やり,し,遊び,てみ}たい やろ しよ 遊{ぼ,ぶ} 始め{て,よ,ま} {出,だ}して お願い ください ちょうだい"
)
_WHEN_ADDRESSED = [
    *map(Wait, (Command.OPEN, Command.TODAY, Command.RULES, Command.TOPIC, Command.SETTINGS, Command.THANKS)),
    *map(Wait, (Command.HAND, Command.SHORTEN, Command.WINS)),
]
# Asked of the bot, a word on the subject is enough for these, which only tell.
_TOLD_ON_REQUEST = [
    [each]
    for each in (Command.WINS, Command.RECORD, Command.RULES, Command.TOPIC, Command.STATUS, Command.HELP)
]
_OPENED_ON_REQUEST = [Command.OPEN, Command.TODAY]


class Recognised(NamedTuple):
    said: Said
    intent: Intent | None = None
    # The open question that it answers.
    wait: Wait | None = None
    wordedness: Wordedness = Wordedness.BARE


def recognise(
    said: Said, table: Table | None, waits: list[Wait], lexicon: Lexicon, moment: Moment, *, has_slash: bool
) -> Recognised:
    is_addressed = said.is_explicit or moment.is_talk_to_the_bot
    if said.quoted_id:
        waits = [replace(w, since=moment.now) if w.message_id == said.quoted_id else w for w in waits]
    if has_slash and not said.command:
        said = _as_a_button_names_someone(said, table, lexicon)
    if said.command:
        intent: Intent | None = Intent(said.command, said.argument)
    else:
        intent = lexicon.intent(said.text, is_addressed=is_addressed, has_slash=has_slash)
        said = replace(said, is_question=intent is not None and is_question(said.text))

    wait = next((each for each in waits if intent and _admits(each, intent, said, lexicon, moment)), None)
    found = Recognised(said, intent, wait, _how_named(said, intent, lexicon))
    # A word that names no awaited command may still be a way to say one: 認めます, to a near miss.
    if wait is None and not (intent and said.is_explicit and not intent.is_alias) and not said.command:
        found = _plainest(_phrasings(said, table, waits, lexicon, moment)) or found
    if found.intent is None and said.is_explicit:
        # /はると正解 can be sent by anyone at any time.
        unawaited = [Wait(wording.command) for wording in lexicon.of_the_game]
        if phrased := _plainest(_phrasings(said, table, unawaited, lexicon, moment)):
            return phrased._replace(wait=None)
    is_idle = table is None or not table.is_running
    is_a_question = (is_addressed or said.quotes_the_bot) and is_question(said.text)
    if (
        found.intent is None
        and not has_slash
        and (said.is_explicit or is_a_question or (is_addressed and is_idle))
    ):
        return _by_its_subject(said, lexicon, may_open=is_idle or said.is_explicit)
    return found


def is_certain(found: Recognised, table: Table | None, moment: Moment) -> bool:
    """It takes the command's own word or an answer to the bot, and amid other talk the bare word."""
    wait, has_own_word = found.wait, found.wordedness >= Wordedness.OWN
    if found.wordedness is Wordedness.HINTED:
        return False
    is_upheld, is_asked = (wait.is_upheld, wait.is_asked) if wait else (False, False)
    if (
        table is None
        or found.said.is_explicit
        or moment.is_one_to_one
        or _answers_a_doubt(wait, table, moment)
        or not _is_amid_other_talk(table, moment.now)
    ):
        return has_own_word or is_upheld or bool(wait and is_asked and _is_fresh(wait, moment))
    is_an_answer = is_upheld or (is_asked and table.plays_all_day)
    return found.wordedness is Wordedness.BARE or (has_own_word and is_an_answer)


def _answers_a_doubt(wait: Wait | None, table: Table, moment: Moment) -> bool:
    is_a_yes = wait is not None and wait.command is Command.AGREE and _is_fresh(wait, moment)
    return is_a_yes and table.request is not None and table.request.is_doubted


def _is_amid_other_talk(table: Table, now: int) -> bool:
    """A group that plays all day lives its day in the same chat, between moves as well."""
    changed_at = table.history[-1].at if table.history else table.moved_at
    if table.request and not table.request.is_doubted:
        changed_at = max(changed_at, table.request.at)
    return not table.is_awake(now) or (table.plays_all_day and now - changed_at > FRESH_FOR)


def _plainest(readings: Iterator[Recognised]) -> Recognised | None:
    """The likeliest that has a command's own word, however muddled, or else the likeliest."""
    weaker = []
    for reading in readings:
        if reading.wordedness >= Wordedness.OWN:
            return reading
        weaker.append(reading)
    return min(weaker, key=lambda each: each.wordedness, default=None)


def _how_named(said: Said, intent: Intent | None, lexicon: Lexicon) -> Wordedness:
    """参加します is as bare as 参加, and アウト as カタカナ. やる is said of other things too."""
    if intent is None or not intent.is_alias:
        return Wordedness.BARE
    wordings = lexicon.wordings(intent.command)
    is_bare = any(
        (each.is_verdict and not isinstance(each.command, Command))
        or has_its_name(spelt(said.text), each, or_an_alias=False)
        for each in wordings
    )
    return Wordedness.BARE if is_bare else Wordedness.OWN


def _by_its_subject(said: Said, lexicon: Lexicon, *, may_open: bool) -> Recognised:
    """As an alias, so that a right answer that has such a word in it (スコアボード？) still counts."""
    text = spelt(said.text) if len(said.text) <= MAX_PHRASE_LENGTH else ""
    may_open = may_open and _WISH.search(text) is not None
    for commands in (*_TOLD_ON_REQUEST, *([_OPENED_ON_REQUEST] if may_open else [])):
        wordings = [wording for command in commands for wording in lexicon.wordings(command)]
        # The longest, as ふたりでボブジテン has ボブジテン in it.
        if keyword_in(text, best := max(wordings, key=lambda each: len(keyword_in(text, each)))):
            return Recognised(said, Intent(best.command, best.argument, is_alias=True), Wait(best.command))
    return Recognised(said)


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


def _admits(wait: Wait, intent: Intent, said: Said, lexicon: Lexicon, moment: Moment) -> bool:
    if wait.command is not intent.command:
        return False
    if not intent.is_alias or said.is_explicit:
        return True
    goes_stale = any(is_among(spelt(said.text), each.fresh) for each in lexicon.wordings(wait.command))
    return not wait.is_strict and (_is_fresh(wait, moment) or not goes_stale)


def _phrasings(
    said: Said, table: Table | None, waits: list[Wait], lexicon: Lexicon, moment: Moment
) -> Iterator[Recognised]:
    if len(said.text) > MAX_PHRASE_LENGTH:
        return
    is_addressed = said.is_explicit or moment.is_talk_to_the_bot
    # もみじのは認める is about that word, whichever waits in front of it.
    named = [each for each in waits if each.subject and each.subject in said.text]
    waits = [
        *named,
        *(each for each in waits if not each.is_strict),
        *(_WHEN_ADDRESSED if is_addressed else ()),
    ]
    for message, about, is_shared in _readings(said, table, waits, moment.games):
        text = " ".join(clause.text for clause in message)
        for wait in waits:
            for wording in lexicon.wordings(wait.command):
                if not (wait.asks_who or may_say(text, wording)):
                    continue
                names_someone = wait.asks_who and (bool(about) or is_shared) and is_just_someone(message)
                # Once a new turn has begun, the loosest words are about that.
                is_fresh = is_addressed or (_is_fresh(wait, moment) and not wait.turn)
                wordedness = Wordedness.OWN if names_someone else says(message, wording, is_fresh=is_fresh)
                if wordedness:
                    if wordedness is Wordedness.OWN and about and wording.is_verdict:
                        # はると正解 can hardly be about anything else.
                        wordedness = Wordedness.BARE
                    intent = Intent(wait.command, wait.subject if wait in named else wording.argument)
                    yield Recognised(
                        replace(said, about=about, name_is_shared=is_shared), intent, wait, wordedness
                    )


def _readings(
    said: Said, table: Table | None, waits: list[Wait], games: Games
) -> Iterator[tuple[Sequence[Clause], PlayerId, bool]]:
    """The message with whom and what it speaks of made general, then as it stands."""
    text = as_typed = normalize(said.text)
    about, is_shared = said.about, False
    for subject in (wait.subject for wait in waits if wait.subject):
        # のぞみはあり is about 新幹線のぞみ.
        part, marker, rest = text.replace(subject, "それ").partition("は")
        text = ("それ" if marker and len(part) > 1 and subject.endswith(part) else part) + marker + rest
    for name in games[table.kind].names if table else ():
        text = text.replace(f"{name}は", "")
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

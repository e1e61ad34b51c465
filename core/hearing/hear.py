"""The one hearing: a message and what the table is waiting for become a command, a move or talk."""

import re

from msgspec import Struct
from msgspec.structs import replace

from core.game import Games, Wait
from core.hearing import timing
from core.hearing.commands import CALLS, CHAT_COMMANDS, is_for_a_page
from core.hearing.lexicon import Intent, Lexicon, is_everyday_name, lexicon_of
from core.hearing.recognising import Recognised, is_certain, recognise
from core.hearing.waiting import awaited
from core.moves import Command, PlayerId, Said
from core.phrasing.grammar import Wordedness, is_filler, prepare
from core.phrasing.spelling import clauses, spelt
from core.table import requests, subjects
from core.table.state import Moment, Phase, Table

_SLASH = re.compile(r"([^/]{0,12})/\s*+(?=[^\W\d_])")
_ITS_NAME = re.compile(
    r"(?:ねえ|ねぇ|ねー|おい|おーい)?[、\s]?@?(?:ことばこ|コトバコ|ｺﾄﾊﾞｺ)(?:さん|ちゃん|くん|君)?[ー〜]*+([、,，。!！?？\s]*+)"
)
_MARKS = re.compile(r"\W{1,12} [\d×]/\d")
# With no table listening, a whole message that is one of these is still worth a look at the chat.
_WORTH_A_LOOK = (*CALLS, Command.REMATCH, Command.STATUS, Command.TAKE_BACK, Command.OBJECT, Command.MORNINGS)


class Heard(Struct, frozen=True):
    # With a command, or with none if it may be a move. None is talk.
    said: Said | None
    # With a /, the bot's name or a quote of its card, or in its 1:1 chat: it must be answered.
    is_addressed: bool
    is_unknown_command: bool = False
    # A button, or a command under a quoted card, whose subject has gone.
    is_stale: bool = False


def warm_up(games: Games) -> None:
    for kind in ("", *games):
        for wording in lexicon_of(games, kind).in_use:
            prepare(wording)


def may_call_the_bot(said: Said, games: Games) -> bool:
    """Whether a group's message can matter with no table listening. It costs no analysis."""
    said, _ = _as_addressed(said, is_listening=False)
    intent = lexicon_of(games).intent(said.text, is_addressed=False)
    is_worth_a_look = intent is not None and intent.command in _WORTH_A_LOOK
    return said.is_explicit or is_worth_a_look or shares_a_result(said, games)


def shares_a_result(said: Said, games: Games) -> bool:
    """Today's, as the button on a daily game's result words it."""
    heading = f"{games.daily.title} {subjects.days_game(said.typed_at)} "
    return said.text.startswith(heading) and _MARKS.match(said.text, len(heading)) is not None


def hear(said: Said, table: Table | None, moment: Moment) -> Heard:
    is_at_table = table is not None and table.phase(moment.now) is not Phase.DESERTED
    said, has_slash = _as_addressed(said, is_listening=is_at_table or moment.follows_the_menu)
    is_addressed = said.is_explicit or moment.is_one_to_one or (said.quotes_the_bot and is_at_table)
    lexicon, waits = (
        lexicon_of(moment.games, table.kind if table else ""),
        awaited(table, said.player, moment),
    )
    found = recognise(said, table, waits, lexicon, moment, has_slash=has_slash)
    if _is_stale(found, table, waits, moment, is_button=has_slash):
        tapped = replace(said, command=found.intent.command if found.intent else None)
        is_second_tap = table is not None and timing.is_second_tap(tapped, table, moment.now)
        return Heard(None, moment.is_private, is_stale=moment.is_private or not is_second_tap)

    meant = _meaning(found, table, lexicon, moment)
    if meant and table and timing.is_outdated(meant, table, moment.games, is_addressed=is_addressed):
        meant = None
    if meant and meant.command is None and table:
        if said.is_explicit and not moment.is_one_to_one and not _is_move(meant, table, moment):
            # Talk to the bot is no clue.
            return Heard(None, is_addressed, has_slash)
        if not (is_addressed or table.is_awake(moment.now)):
            meant = replace(meant, is_certain=False)
    is_unknown = has_slash and meant is not None and meant.command is None
    # A command that is let drop, such as a second tap, needs no answer in a group.
    return Heard(meant, is_addressed and (meant is not None or moment.is_private), is_unknown)


def concerns(said: Said, table: Table | None, moment: Moment) -> bool:
    meant = hear(said, table, moment).said
    return bool(meant and table and (meant.command or _is_move(meant, table, moment)))


def subject_of(said: Said) -> str:
    """Of the button that sent it, if one did."""
    return subjects.split_subject(said.text)[1] if said.text.startswith("/") else ""


def _as_addressed(said: Said, *, is_listening: bool) -> tuple[Said, bool]:
    """Without its / or the bot's name, and whether it had a /. ねえ /状況 has one, but 12/25 has not."""
    slash = _SLASH.match(said.text.replace("／", "/"))
    if slash and is_filler(clauses(slash[1])):
        text, subject = subjects.split_subject(said.text[slash.end() :])
        return replace(said, text=text, subject=subject, is_explicit=True), True
    name = _ITS_NAME.match(said.text)
    # Out of the blue, ことばこって便利 is talk about the bot.
    if name and (name[1] or is_listening or name.end() == len(said.text)):
        rest = said.text[name.end() :]
        return replace(said, text=rest if spelt(rest[:50]) else "ことばこ", is_explicit=True), False
    return said, False


def _is_stale(
    found: Recognised, table: Table | None, waits: list[Wait], moment: Moment, *, is_button: bool
) -> bool:
    said, command = found.said, found.intent and found.intent.command
    if not said.subject or table is None:
        return bool(said.subject) and is_button
    if not (
        is_button or (command and (found.wait or said.is_explicit) and moment.is_command_at(table, command))
    ):
        return False
    is_daily = moment.games[table.kind].is_daily
    game = subjects.this_game(table, is_daily=is_daily)
    earlier = {subjects.within(game, each.turn) for each in waits if each.turn and each.command is command}
    return said.subject not in earlier | subjects.standing(table, said.player, is_daily=is_daily)


def _meaning(found: Recognised, table: Table | None, lexicon: Lexicon, moment: Moment) -> Said | None:
    said, intent, wait, wordedness = found
    if intent is None:
        return said
    if not said.is_explicit and _is_only_a_word(intent, said.player, table, moment):
        return replace(said, about="")
    if said.is_on_page and intent.command is Command.REMATCH and wordedness < Wordedness.BARE:
        # アンコール and おかわり were on their way when the game ended.
        return said

    command = replace(
        said, command=intent.command, argument=intent.argument, is_certain=is_certain(found, table, moment)
    )
    if table and timing.is_too_soon(command, wait, table, lexicon, moment.now):
        return None
    # 状況 is never a play, and nor is the answer to a question about that very command.
    request = table.request if table and requests.may_answer(table, said.player) else None
    is_asked = request is not None and request.wish == intent.command
    may_be_move = not (said.is_explicit or is_asked) and (
        intent.command is not Command.STATUS or intent.is_alias
    )
    if table and may_be_move and _is_move(command, table, moment):
        return replace(said, command=None, sounds_like=intent.command, about="")
    if said.is_question and any(each.is_costly for each in lexicon.wordings(intent.command)):
        # Put to the bot, it is a question about the table.
        return replace(command, command=Command.STATUS, argument="") if said.is_explicit else None
    # こどもで参加 is also for someone who has a seat.
    is_age = table is not None and intent.command is Command.JOIN and bool(intent.argument)
    is_private_command = moment.is_one_to_one and not (intent.is_alias and _is_a_word(intent, table))
    if wait or is_age or said.is_explicit or is_private_command:
        return command
    return replace(said, command=None, argument="") if intent.is_alias or said.quotes_the_bot else None


def _is_only_a_word(intent: Intent, player: PlayerId, table: Table | None, moment: Moment) -> bool:
    """設定 is on a page, which has no settings. ライブ is, in a group that is not choosing a game."""
    games = moment.games
    if moment.is_on_page and not is_for_a_page(intent.command, intent.argument, games):
        return True
    if table and intent.command is Command.WINS and intent.is_alias:
        # From an explainer, it is a clue.
        return any(secret.player == player for secret in table.secrets(games))
    if table is None or not is_everyday_name(intent, games) or moment.is_talk_to_the_bot:
        return False
    is_akin = games[table.kind] in games.akin_to(games[intent.argument])
    return table.is_running or not (is_akin or moment.follows_the_menu)


def _is_a_word(intent: Intent, table: Table | None) -> bool:
    """In a 1:1 game an alias that is not awaited, such as あり, is an attempt like any other."""
    return table is not None and table.is_running and intent.command not in CHAT_COMMANDS


def _is_move(said: Said, table: Table, moment: Moment) -> bool:
    return table.is_running and moment.games[table.kind].takes_as_move(
        table.game, said, moment.context(table)
    )

"""Moves from players' pages. They post nothing, so the chat catches up when someone next speaks there."""

from msgspec.structs import replace

from core.cards.names import robot_name
from core.chat.messages import answer_message
from core.chat.results import telling_the_result
from core.chat.state import Chat, ChatNote
from core.game import Games
from core.hearing.lexicon import command_named
from core.moves import Command, PlayerId, Said, Watched
from core.news import MAIN, Happening, News, Notice, Step, refuse, shows_table
from core.table import own_clock
from core.table.news import Ended, Recapped, Requested, Stopped, TableNote, WonEarlier
from core.table.state import Moment, Table
from core.table.subjects import split_subject


def play(chat: Chat, move: Said | Watched, moment: Moment) -> Step[Chat]:
    old = chat.table
    if old is None or not old.has_pages(moment.games):
        return refuse(chat, ChatNote.NOT_ON_A_PAGE)
    if isinstance(move, Watched):
        step = chat.take(own_clock.run(old, moment), moment.games)
    elif move.player in old.pass_holders(moment.now):
        step = answer_message(chat, move, moment, {})
    else:
        return refuse(chat, TableNote.STALE)
    if (new := step.state.table) is None:
        # The chat would never hear that its lobby had closed, nor of a result that it is owed.
        return refuse(chat, ChatNote.NOT_ON_A_PAGE)
    if not any(isinstance(each, Happening) and each != Recapped() for each in step.news):
        return step
    cue = old.game.cue if old.game and old.is_running else ""
    new = replace(
        new,
        cue_in_chat=cue if old.cue_in_chat is None else old.cue_in_chat,
        untold_winners=_untold_winners(old, new, moment.games),
    )
    return Step(step.state.with_table(new), step.news)


def caught_up(before: Chat, step: Step[Chat], said: Said, games: Games) -> Step[Chat]:
    """Any message brings a result that is owed, and any word about the table brings the table."""
    old, new = before.table, step.state.table
    if old is None or (old.cue_in_chat, old.untold_winners) == (None, None):
        return step
    if new and old.untold_winners is not None and old.is_over and new.is_over and old.number == new.number:
        ended = Step(step.state, (*step.news, Ended() if new.winners(games) else Stopped()))
        step = telling_the_result(ended, said.typed_at) if new.winners(games) else ended
    elif new and old.cue_in_chat is not None and _concerns_the_table(said, step.news, games):
        step = Step(step.state, (*step.news, *_catching_up(new, step.news)))
    if old.untold_winners and not (new and (new.winners(games) or _is_taken_back(old, new, games))):
        names = (old.names.get(who) or robot_name(old.names.values()) for who in old.untold_winners)
        step = step.after(WonEarlier(tuple(names)))
    if new is None:
        return step
    told = replace(new, untold_winners=None, cue_in_chat=None if shows_table(step.news) else new.cue_in_chat)
    return step if told == new else Step(step.state.with_table(told), step.news)


def _untold_winners(old: Table, new: Table, games: Games) -> tuple[PlayerId, ...] | None:
    """Only the latest are kept, as their card counts the evening's other wins."""
    if new.is_over and not (old.is_over and old.number == new.number):
        return new.winners(games) or new.untold_winners or ()
    if new.is_over:
        return new.untold_winners
    return None if _is_taken_back(old, new, games) else new.untold_winners or None


def _is_taken_back(old: Table, new: Table, games: Games) -> bool:
    return old.number == new.number and bool(old.winners(games)) and not new.is_over


def _concerns_the_table(said: Said, news: tuple[News, ...], games: Games) -> bool:
    """開始 does nothing once a page has started the game, but its speaker is waiting for that."""
    if any(each.slot == MAIN and (isinstance(each, Happening) or type(each) is Notice) for each in news):
        return True
    intent = command_named(split_subject(said.text)[0], games)
    return intent is not None and intent.command in (Command.START, Command.REMATCH)


def _catching_up(table: Table, news: tuple[News, ...]) -> list[Happening]:
    """The board, and the request that is open."""
    board = [] if shows_table(news) else [Recapped()]
    asked = [Requested(table.request.serial)] if table.request and not table.request.is_doubted else []
    return [*board, *(each for each in asked if each not in news)]

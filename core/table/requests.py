"""A command that waits for a yes: from a second player, or from a speaker who may not have meant it."""

from enum import StrEnum

from msgspec.structs import replace

from core.moves import FRESH_FOR, Command, PlayerId, Said
from core.news import Step
from core.phrasing.counts import asking_for, questions_in
from core.table.news import Declined, Requested
from core.table.state import Moment, Request, Table
from core.table.subjects import numbered, this_game


def put(
    table: Table,
    said: Said,
    moment: Moment,
    *,
    kind: str = "",
    is_relaxed: bool = False,
    is_doubted: bool = False,
) -> Step[Table]:
    serial = table.serial + 1
    request = Request(
        said.player, str(said.command), moment.shown_at, serial, said.message_id, is_doubted, kind, is_relaxed
    )
    request = replace(request, length=_length_in(said))
    return Step(replace(table, request=request, serial=serial), (Requested(serial),))


def doubt(table: Table, said: Said, moment: Moment) -> Step[Table]:
    """Its speaker is asked. If it would have been the second yes, or a vote is open, that is put again."""
    request = table.request
    if request and (is_open(table, said) or (is_pending(table, moment.now) and not request.is_doubted)):
        return Step(table, (Requested(request.serial),))
    return put(table, said, moment, is_doubted=True)


def is_open(table: Table, said: Said) -> bool:
    """Whether someone has already asked the table for this command."""
    request = table.request
    return (
        request is not None
        and (request.wish, request.length) == (said.command, _length_in(said))
        and not request.is_doubted
    )


def _length_in(said: Said) -> int:
    return questions_in(said.text) if said.command is Command.SHORTEN else 0


def is_pending(table: Table, now: int) -> bool:
    """Whether a second player's answer may be on its way, so that no other question should take its place."""
    request = table.request
    return (
        request is not None
        and request.wish in (Command.TAKE_BACK, Command.OBJECT)
        and now - request.at <= FRESH_FOR
    )


def may_answer(table: Table, player: PlayerId) -> bool:
    if (request := table.request) is None:
        return False
    return player == request.player or (player in voters(table) and not request.is_doubted)


def can_be_declined(table: Table) -> bool:
    """An 異議 takes two to uphold, so one who disagrees cannot put an end to it."""
    request = table.request
    return request is not None and (request.is_doubted or request.wish != Command.OBJECT)


def may_agree(table: Table, player: PlayerId, moment: Moment) -> bool:
    """With a bare yes. After 異議 that would defend the word, and 続きから？最初から？ is a choice."""
    request = table.request
    if request is None or not request.is_latest or moment.is_behind(table) or not may_answer(table, player):
        return False
    return request.is_doubted or (
        player != request.player and request.wish not in (Command.OBJECT, Command.OPEN)
    )


def voters(table: Table) -> set[PlayerId]:
    """Whoever has just left has a say in whether they did."""
    last = (change for change in table.history[-1:] if not change.is_overtaken)
    return {*table.seats, *(who for change in last for who in change.seats if who not in change.gone)}


def as_meant(table: Table, said: Said, moment: Moment) -> Said:
    """A yes becomes the command that it answers, and that command again is about the same thing."""
    is_bare_approval = said.command is Command.APPROVE and not (said.argument or said.about)
    request = table.request
    if request is None:
        return said
    subject = said.subject or numbered(this_game(table), request.serial)
    if said.command == request.wish and request.is_latest:
        return replace(said, subject=subject)
    is_about_it = said.quoted_id in ("", request.message_id) and request.at <= said.typed_at
    if said.command in (Command.AGREE, Command.DECLINE) and not is_about_it:
        return replace(said, command=None, text="")
    if not (
        (said.command is Command.AGREE or is_bare_approval)
        and is_about_it
        and may_agree(table, said.player, moment)
    ):
        return said
    own = (wording.command for wording in moment.games[table.kind].wordings)
    commands: dict[str, StrEnum] = {each: each for each in (*own, *Command)}
    text = asking_for(request.length) if request.length else said.text
    return replace(said, command=commands[request.wish], text=text, quoted_id="", subject=subject)


def decline(table: Table) -> Step[Table]:
    return Step(replace(table, request=None), (Declined(),))

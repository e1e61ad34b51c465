"""Events that overtake a message: the marks that they leave, and what the message makes of them."""

from msgspec.structs import replace

from core.moves import Said
from webhook.chat import Incoming, Kind
from webhook.store import marks
from webhook.store.chats import Change, Snapshot


def left_by(event: Incoming, change: Change | None) -> dict[str, int]:
    names = [marks.left(member) for member in event.members]
    if event.kind is Kind.UNSEND:
        names.append(marks.unsent(event.message_id))
    if event.kind is Kind.EDIT:
        names.append(marks.edited(event.message_id))
    if change and change.erases:
        names.append(marks.ERASED)
    return dict.fromkeys(names, event.timestamp)


def watched_by(event: Incoming) -> tuple[str, ...]:
    if event.kind not in (Kind.MESSAGE, Kind.EDIT):
        return ()
    return marks.unsent(event.message_id), marks.edited(event.message_id), marks.left(event.sender)


def knowing(said: Said, watched: tuple[str, ...], before: Snapshot) -> Said:
    unsent_at, edited_at, left_at = (before.marks[mark] for mark in watched)
    if not (unsent_at or edited_at or left_at):
        return said
    return replace(
        said,
        was_unsent=bool(unsent_at),
        was_rewritten=edited_at > said.typed_at,
        sender_has_left=left_at > said.typed_at,
    )


def was_erased(event: Incoming, before: Snapshot) -> bool:
    """Whether it came before the chat's erasure, and so must bring nothing back."""
    erased_at = before.marks[marks.ERASED]
    if event.kind is Kind.ARRIVED:
        return event.timestamp < erased_at
    return not event.kind.only_takes_away and event.timestamp <= erased_at

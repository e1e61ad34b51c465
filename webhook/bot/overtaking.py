"""Events that overtake a message: the marks that they leave, and what the message makes of them."""

from msgspec.structs import replace

from core.moves import Arrived, Edited, Move, Unsent
from webhook.chat import Event
from webhook.store import marks, sent_cards
from webhook.store.layout import Change, Snapshot


def left_by(event: Event, change: Change | None) -> dict[str, int]:
    names = [marks.left(member) for member in event.departed]
    match event.move:
        case Unsent(message_id):
            names.append(marks.unsent(message_id))
        case Edited(said):
            names.append(marks.edited(said.message_id))
    if change and change.erases:
        names.append(marks.ERASED)
    return dict.fromkeys(names, event.timestamp)


def watched_by(event: Event) -> tuple[str, ...]:
    said = event.said
    return (
        (marks.unsent(said.message_id), marks.edited(said.message_id), marks.left(said.player))
        if said
        else ()
    )


def move_of(event: Event, before: Snapshot) -> Move | None:
    """With what has happened to its message since it was typed, and which of the bot's cards it quotes."""
    if (said := event.said) is None:
        return event.move
    if not said.player:
        # LINE withholds the ID of someone who has never used its phone app, so they cannot play.
        return None
    if card := said.quoted_id and sent_cards.find(before.cards, said.quoted_id):
        said = replace(said, quotes_the_bot=True, quoted_id=card.answers, subject=card.subject)
    elif not any(before.marks.values()):
        return event.move
    unsent_at, edited_at, left_at = (before.marks[mark] for mark in watched_by(event))
    said = replace(
        said,
        was_unsent=bool(unsent_at),
        was_rewritten=edited_at > said.typed_at,
        sender_has_left=left_at > said.typed_at,
    )
    return Edited(said, said.typed_at) if isinstance(event.move, Edited) else said


def was_erased(event: Event, before: Snapshot) -> bool:
    """Whether it came before the chat's erasure, and so must bring nothing back."""
    erased_at = before.marks[marks.ERASED]
    if isinstance(event.move, Arrived):
        return event.timestamp < erased_at
    return not event.only_takes_away and event.timestamp <= erased_at

"""The bot's latest messages at a table. LINE tells only the ID of a quoted message, and not whose it is."""

from collections.abc import Sequence
from typing import NamedTuple

# Some 40 replies. A quote of an older one passes for a quote of somebody's talk.
BYTES_KEPT = 2400


class SentCard(NamedTuple):
    # The ID of the message that it answered.
    answers: str
    subject: str


def as_line(message_ids: Sequence[str], card: SentCard) -> str:
    return " ".join(("\n", *message_ids, *card))


def find(lines: bytes, message_id: str) -> SentCard | None:
    for line in lines.decode(errors="replace").splitlines():
        if message_id in (words := line.split(" "))[:-2]:
            return SentCard(*words[-2:])
    return None

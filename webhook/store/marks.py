"""When something was taken away, kept beside a chat's event IDs for as long as they are.

A message may arrive after its own unsend, its edit, its sender's leaving or the chat's erasure. It finds
that out from these, whether or not the chat had a table at the time. No event ID begins with a space.
"""

from core.moves import LATEST_ARRIVAL, MINUTE
from core.notebook import fingerprint

EVENTS_KEPT = LATEST_ARRIVAL + 2 * MINUTE

ERASED = " erased"
RECORD_STOPPED = " record"


def unsent(message_id: str) -> str:
    return f" unsent {fingerprint(message_id)}"


def edited(message_id: str) -> str:
    return f" edited {fingerprint(message_id)}"


def left(person: str) -> str:
    return f" left {fingerprint(person)}"

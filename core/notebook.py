"""What a chat keeps from one evening to the next. It names no people."""

import base64
import hashlib

from msgspec import Struct
from msgspec.structs import replace

from core.house import House

MAX_TAUGHT_WORDS = 200
MAX_TOPICS_SEEN = 7000


def fingerprint(text: str, size: int = 6) -> str:
    """Recognises a word again without keeping it."""
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=size).digest()
    return base64.b64encode(digest).decode().rstrip("=")


class Notebook(Struct, frozen=True, omit_defaults=True):
    # Reading to spelling, oldest first.
    taught: dict[str, str] = {}
    # Marks of the topics drawn, oldest first. One string, as every message decodes it.
    seen: str = ""
    house: House = House()
    # Each is a topic, then its other spellings.
    own_topics: tuple[tuple[str, ...], ...] = ()
    has_offered_record: bool = False

    def teaching(self, reading: str, word: str) -> "Notebook":
        words = [*self.forgetting(reading).taught.items(), (reading, word)]
        return replace(self, taught=dict(words[-MAX_TAUGHT_WORDS:]))

    def forgetting(self, reading: str) -> "Notebook":
        return replace(self, taught={r: word for r, word in self.taught.items() if r != reading})

    def having_seen(self, mark: str) -> "Notebook":
        if self.seen.endswith(mark):
            return self
        marks = [*(other for other in self.seen.split() if other != mark), mark]
        return replace(self, seen=" ".join(marks[-MAX_TOPICS_SEEN:]))

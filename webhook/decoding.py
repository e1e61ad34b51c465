"""The text of a file that a host saved, from any editor or spreadsheet used in Japan."""

import math

from charset_normalizer import from_bytes


def decode(data: bytes) -> str | None:
    """None if the bytes are not UTF-8, UTF-16 or Shift_JIS text."""
    # No limit on "mess": a short list in half-width kana looks like noise to the library.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=math.inf).best()
    return None if match is None else str(match)

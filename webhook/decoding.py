"""The text of a file that a host saved, from any editor or spreadsheet used in Japan."""

import math

from charset_normalizer import from_bytes

# UTF-8 often passes for Shift_JIS, but Shift_JIS hardly ever for UTF-8.
_PREFERRED = ["utf_8", "utf_16", "cp932"]


def decode(data: bytes) -> str | None:
    """None if the bytes are not UTF-8, UTF-16 or Shift_JIS text."""
    # No limit on "mess": a short list in half-width kana looks like noise to the library.
    matches = from_bytes(data, cp_isolation=_PREFERRED, threshold=math.inf)
    match = min(matches, key=lambda each: _PREFERRED.index(each.encoding), default=None)
    return None if match is None else str(match)

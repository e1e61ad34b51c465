"""The text of a file that a host saved, from any editor or spreadsheet used in Japan."""

from charset_normalizer import from_bytes


def decode(data: bytes) -> str | None:
    """None if the bytes are not UTF-8, UTF-16 or Shift_JIS text."""
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=1.0).best()
    return None if match is None else str(match)

"""Tables of Japanese for the referee's tests."""

import pytest


def cases(**kinds):
    """One case per item, with the items of each kind apart by |."""
    return [
        pytest.param(text, id=f"{kind}-{text}") for kind, texts in kinds.items() for text in texts.split("|")
    ]

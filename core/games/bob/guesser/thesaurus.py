"""What the dictionary says that a word is like, however it is spelt."""

from core.japanese.dictionary import lookup

from .memory import memory


def headword(text: str) -> str:
    """The usual spelling of the commonest word written so: 襟巻き for えり巻."""
    return next((entry.headword for entry in lookup(text)), text)


def words_like(text: str) -> dict[str, float]:
    return memory().thesaurus.weights(headword(text))

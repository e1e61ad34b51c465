"""お題追加 and お題削除: each entry of a message is added or removed by itself."""

import re
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from core.japanese.kana import fold, is_kana
from core.moves import Command, Said
from core.notebook import Notebook
from core.topics.own import MAX_OWN_TOPICS, TopicProblem, make_topic, with_topic, without_topic

MAX_TOPICS_PER_MESSAGE = 10


class Edit(Enum):
    """What follows the entry in the answer."""

    ADDED = "を入れたよ"
    REMOVED = "を消したよ"
    NOT_FOUND = "は入っていないよ"
    IS_COMMAND = "は操作に使う言葉なので、お題にできないよ"
    FULL = f"は入らなかったよ。{MAX_OWN_TOPICS}個までだから「/お題削除 言葉」で減らしてね"


class Edits(NamedTuple):
    notebook: Notebook
    results: tuple[tuple[str, Edit | TopicProblem], ...]
    # Entries past the limit of one message.
    left_over: tuple[str, ...]


def edit_topics(notebook: Notebook, said: Said, is_command: Callable[[str], bool]) -> Edits:
    entries, results = _entries(said.argument, notebook), []
    for entry in entries[:MAX_TOPICS_PER_MESSAGE]:
        spellings = [spelling.strip() for spelling in re.split("[/=]", entry)]
        if said.command is Command.ADD_TOPICS:
            notebook, result = _add(notebook, spellings, is_command)
        else:
            notebook, result = _remove(notebook, spellings)
        results.append((entry, result))
    return Edits(notebook, tuple(results), tuple(entries[MAX_TOPICS_PER_MESSAGE:]))


def _entries(typed: str, notebook: Notebook) -> list[str]:
    """A space separates two kana words, but not the halves of iPhone ケース or of a topic already there."""
    entries: list[str] = []
    for entry in filter(None, (each.strip() for each in re.split("[\n、,;]", typed))):
        words = re.sub(" (?=[/=])|(?<=[/=]) ", "", " ".join(entry.split())).split()
        is_list = all(is_kana(re.split("[/=]", word)[0]) for word in words) and not _stored(notebook, entry)
        entries += words if is_list else [entry]
    return entries


def _stored(notebook: Notebook, spelling: str) -> tuple[str, ...]:
    key = fold(spelling).strip("「」『』")
    return next((own for own in notebook.own_topics if key in map(fold, own)), ())


def _add(
    notebook: Notebook, spellings: list[str], is_command: Callable[[str], bool]
) -> tuple[Notebook, Edit | TopicProblem]:
    # Adding a topic again only adds to its spellings.
    word, *others = [*_stored(notebook, spellings[0]), *spellings]
    topic = make_topic(word, [other for other in others if fold(other) != fold(word)])
    if isinstance(topic, TopicProblem):
        return notebook, topic
    if any(map(is_command, topic.spellings)):
        return notebook, Edit.IS_COMMAND
    added = with_topic(notebook, topic)
    return (added, Edit.ADDED) if added else (notebook, Edit.FULL)


def _remove(notebook: Notebook, spellings: list[str]) -> tuple[Notebook, Edit | TopicProblem]:
    stored = _stored(notebook, spellings[0])
    return (without_topic(notebook, stored[0]), Edit.REMOVED) if stored else (notebook, Edit.NOT_FOUND)

"""What a 1:1 chat has to do with a person's groups: their secrets, and the topics that they add."""

import re

from msgspec.structs import replace

from core.game import Info, Notice, Secret, Step, inform, refuse
from core.japanese.kana import fold
from core.moves import Command, PlayerId, Said
from core.notebook import fingerprint
from core.table.lexicon import lexicon_of
from core.table.state import Chat, Moment, Table, TableNote

# A title holds no colon.
_ADDRESS = re.compile("▼([^:]*):?")
_SHRUGS = (TableNote.NO_GAME, TableNote.CARRY_ON, TableNote.REMATCH_FIRST, TableNote.MENU)


class Secrets(Info, frozen=True):
    """For the 1:1 chat of the player whose they are."""

    held: tuple[tuple[Table, Secret], ...] = ()


class ForGroup(Info, frozen=True):
    """Never shown: the command is to be applied to this group instead."""

    # Empty for the one where its sender last asked to add topics.
    chat: str = ""
    said: Said | None = None


class FromGroup(Info, frozen=True):
    """What came of it there."""

    answer: Notice | None = None
    group: Chat | None = None


def secrets_of(player: PlayerId, own_chat: Chat, moment: Moment) -> Secrets:
    chats = (own_chat, *moment.groups_of(player).values())
    tables = (table for chat in chats if (table := chat.table_at(moment.now)))
    held = ((table, secret) for table in tables for secret in table.secrets(moment.games))
    return Secrets(TableNote.SECRETS, held=tuple(each for each in held if each[1].player == player))


def fetch(said: Said, own_chat: Chat, moment: Moment) -> Notice:
    """Whoever fetches a topic is about to explain it, so a quiet table wakes to hear their clues."""
    secrets = secrets_of(said.player, own_chat, moment)
    for key, group in moment.groups_of(said.player).items():
        if any(table is group.table and moment.now >= table.quiet_from for table, _ in secrets.held):
            return ForGroup(TableNote.FOR_A_GROUP, chat=key, said=said)
    return secrets


def playing_in(player: PlayerId, moment: Moment) -> dict[str, Chat]:
    """The groups whose open table they sit at, the latest to move first."""
    seated = [
        (table.quiet_since, key, chat)
        for key, chat in moment.groups_of(player).items()
        if (table := chat.table_at(moment.now)) and player in table.seats and not table.is_over
    ]
    return {key: chat for _, key, chat in sorted(seated, key=lambda each: -each[0])}


def redirect(step: Step[Chat], player: PlayerId, moment: Moment) -> Step[Chat]:
    """What means nothing here, from someone who is explaining, was meant for the group."""
    last = step.news[-1] if step.news else None
    means_nothing = type(last) is Notice and last.about in _SHRUGS
    if means_nothing and any(moment.now < t.quiet_from for t, _ in secrets_of(player, Chat(), moment).held):
        return Step(step.state, (*step.news[:-1], Notice(TableNote.CLUE_IN_GROUP)))
    return step


def relayed(group: Chat, said: Said, moment: Moment) -> Step[Chat]:
    if said.command is not Command.TOPIC:
        return _edit_topics(group, said, moment)
    woken = replace(group, table=group.table and replace(group.table, woken_at=moment.now))
    return Step(woken, (secrets_of(said.player, Chat(), moment),))


def addressed_to(title: str) -> str:
    """What a group's button types before the topics. Anyone may tap it, wherever they last asked."""
    return f"▼{title}："


def _edit_topics(group: Chat, said: Said, moment: Moment) -> Step[Chat]:
    """A secret goes only where its writer sent it, so without an open invitation there they are asked."""
    invited_at = group.topic_writers_at(said.typed_at).get(said.player)
    address = _ADDRESS.match(said.argument)
    is_for_another = address is not None and _letters(address[1]) != _letters(group.title)
    if invited_at is None or invited_at > said.typed_at or is_for_another:
        return refuse(group, TableNote.WHICH_GROUP)
    said = replace(said, argument=said.argument[address.end() :]) if address else said

    def is_command(word: str) -> bool:
        return lexicon_of(moment.games).intent(word, is_addressed=False) is not None

    steps = (rules.edit_topics(group.notebook, said, is_command) for rules in moment.games.values())
    step = next(filter(None, steps), Step(group.notebook))
    edited = {fingerprint(own[0]) for own in {*group.notebook.own_topics} ^ {*step.state.own_topics}}
    if any(group.topics_edited.get(mark, 0) > said.typed_at for mark in edited):
        return inform(group, TableNote.OVERTAKEN)
    if edited:
        # If the bot's removal is still on its way, it must take these with the invitation.
        notebook = step.state.dated(group.notebook, invited_at)
        times = group.topics_edited | dict.fromkeys(edited, said.typed_at)
        group = replace(group, notebook=notebook, topics_edited=times)
    answers = (each for each in step.news if isinstance(each, Notice))
    return Step(group, tuple(FromGroup(each.about, answer=each, group=group) for each in answers))


def _letters(title: str) -> str:
    return "".join(fold(title).split()).strip("、,「」")

"""What a 1:1 chat has to do with a person's groups: their secrets, and the topics that they add."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from core.chat import hands, mornings
from core.chat.errands import ForGroup
from core.chat.state import Chat, ChatNote, Groups
from core.game import Games
from core.hearing.lexicon import command_named
from core.japanese.kana import fold
from core.moves import Command, PlayerId, Said
from core.news import Info, Notice, Secret, Step, inform, refuse
from core.notebook import fingerprint
from core.table.state import Moment, Phase, Table
from core.topics.edits import Edits, edit_topics

# A title holds no colon.
_ADDRESS = re.compile("▼([^:]*):?")
# In its place, a lobby's link has the start of its chat's key.
TAG_LENGTH = 6
_TAG = re.compile(f"▼#([0-9a-f]{{{TAG_LENGTH}}}):?")


class Secrets(Info, frozen=True, kw_only=True):
    """For the 1:1 chat of the player whose they are."""

    held: tuple[tuple[Table, Secret], ...]


class TopicsEdited(Info, frozen=True, kw_only=True):
    """Likewise, with the group as they have left it."""

    edits: Edits
    group: Chat


def fetch(said: Said, own_chat: Chat, moment: Moment, groups: Groups) -> Info:
    """Whoever fetches a topic is about to explain it, so a quiet table wakes."""
    secrets = _secrets_of(said.player, (own_chat, *groups.values()), moment.games)
    for key, group in groups.items():
        if any(table is group.table and not table.is_awake(moment.now) for table, _ in secrets.held):
            return ForGroup(said=said, group=key)
    return secrets


def playing_in(player: PlayerId, groups: Groups) -> Chat | None:
    """Of the groups whose open table they sit at, the latest to move."""
    tables = ((group.table, group) for group in groups.values() if group.table)
    seated = [
        (table.moved_at, group) for table, group in tables if player in table.seats and not table.is_over
    ]
    return max(seated, key=lambda each: each[0])[1] if seated else None


def redirection(player: PlayerId, moment: Moment, groups: Groups) -> Notice | None:
    """What means nothing here, from someone who is explaining or racing, was meant for somewhere else."""
    table = (playing_in(player, groups) or Chat()).table
    if table and table.has_pages(moment.games) and table.phase(moment.now) is Phase.LIVE:
        return Notice(ChatNote.WORD_ON_A_PAGE)
    held = _secrets_of(player, groups.values(), moment.games).held
    return Notice(ChatNote.CLUE_IN_GROUP) if any(table.is_awake(moment.now) for table, _ in held) else None


def relayed(group: Chat, said: Said, moment: Moment, groups: Groups) -> Step[Chat]:
    if said.command is Command.HAND:
        return hands.link(group, said.player, moment)
    if said.command is Command.TODAY:
        return Step(mornings.answered_in_private(group, said, moment))
    if said.command is Command.ERASE:
        return Step(hands.without_passes(group, {said.player}))
    if said.command is not Command.TOPIC:
        return _edit_topics(group, said, moment)
    woken = group.with_table(group.table and replace(group.table, woken_at=moment.now))
    return Step(woken, (_secrets_of(said.player, groups.values(), moment.games),))


def addressed_to(title: str) -> str:
    """What a group's button types before the topics. Anyone may tap it, wherever they last asked."""
    return f"▼{title}："


def tagged(chat_key: str) -> str:
    """Likewise for a lobby's, which is for those who have a seat there."""
    return addressed_to(f"#{chat_key[:TAG_LENGTH]}")


def for_its_group(said: Said) -> ForGroup:
    tag = _TAG.match(said.argument)
    return ForGroup(said=said, tag=tag[1] if tag else "")


def _secrets_of(player: PlayerId, chats: Iterable[Chat], games: Games) -> Secrets:
    held = ((chat.table, secret) for chat in chats if chat.table for secret in chat.secrets(games))
    return Secrets(held=tuple(each for each in held if each[1].player == player))


def _edit_topics(group: Chat, said: Said, moment: Moment) -> Step[Chat]:
    """A secret goes only where its writer sent it, so without an open invitation there they are asked."""
    invited_at = group.topic_writers_at(said.typed_at).get(said.player)
    address, table = _ADDRESS.match(said.argument), group.table
    is_for_another = address is not None and _letters(address[1]) != _letters(group.title)
    if _TAG.match(said.argument):
        if table is None or not table.is_seated(said.player, moment.now):
            return refuse(group, ChatNote.JOIN_TO_ADD)
        # Their seat is their invitation, also for the next topic, which they may type without the link.
        invited_at, is_for_another = min(table.people[said.player].played_at, said.typed_at), False
        if invited_at > group.topic_writers.get(said.player, 0):
            group = replace(group, topic_writers=group.topic_writers | {said.player: invited_at})
    if invited_at is None or invited_at > said.typed_at or is_for_another:
        return refuse(group, ChatNote.WHICH_GROUP)
    said = replace(said, argument=said.argument[address.end() :]) if address else said
    edits = edit_topics(group.notebook, said, lambda word: command_named(word, moment.games) is not None)
    edited = {fingerprint(own[0]) for own in {*group.notebook.own_topics} ^ {*edits.notebook.own_topics}}
    if any(group.topics_edited.get(mark, 0) > said.typed_at for mark in edited):
        return inform(group, ChatNote.OVERTAKEN)
    if edited:
        # If the bot's removal is still on its way, it must take these with the invitation.
        notebook = edits.notebook.dated(group.notebook, invited_at)
        times = group.topics_edited | dict.fromkeys(edited, said.typed_at)
        group = replace(group, notebook=notebook, topics_edited=times)
    return Step(group, (TopicsEdited(edits=edits, group=group),))


def _letters(title: str) -> str:
    return "".join(fold(title).split()).strip("、,「」")

"""One of each kind of message, drawn from real games, for LINE's validator to check."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any

from core.cards.messages import Message
from core.cards.view import Screen
from core.chat.respond import respond
from core.chat.state import Chat
from core.game import Games, Rules
from core.moves import MINUTE, Command, PlayerId, Said
from core.news import Notice
from core.replies.render import render
from core.replies.secrets import secrets_told
from core.table.news import Page

# A mention carries a user ID, so these have its form. LINE's validator does not look for them in a group.
_NAMES = {f"U{seat:032x}": f"{seat}番目の人" for seat in range(1, 21)}
_FIRST = next(iter(_NAMES))


def sample_messages(games: Games) -> list[Message]:
    pages = (Page.GREETING, Page.SETTINGS, Page.OWN_TOPICS, Page.CONFIRM_ERASURE)
    messages = list(render(Chat(), [*map(Notice, pages)], games, Screen(bot_id="@sample")).messages)
    for rules in games.values():
        own = [wording.command for wording in rules.wordings]
        if rules.is_daily:
            messages += _play(rules, games, [(_FIRST, Command.TODAY)], is_private=False)
            script = [(_FIRST, command) for command in (Command.TODAY, *own, Command.RECORD, Command.WINS)]
            messages += _play(rules, games, script, is_private=True)
        else:
            seated = list(_NAMES)[: rules.max_players]
            script = [(_FIRST, Command.OPEN), *((player, Command.JOIN) for player in seated[1:])]
            script += [(_FIRST, command) for command in (Command.RULES, Command.START, *own, Command.END)]
            messages += _play(
                rules, games, [*script, (seated[-1], Command.END)], is_private=rules.needs_privacy
            )
    return [message for at, message in enumerate(messages) if message not in messages[:at]]


def _play(
    rules: Rules[Any], games: Games, script: Sequence[tuple[PlayerId, StrEnum]], *, is_private: bool
) -> Iterator[Message]:
    chat = Chat()
    for turn, (player, command) in enumerate(script):
        argument = rules.key if command in (Command.OPEN, Command.TODAY) else ""
        said = Said(
            player=player, typed_at=turn * MINUTE, command=command, argument=argument, is_explicit=True
        )
        step = respond(chat, said, games, seed=turn, is_private=is_private)
        chat = step.state.with_table(step.state.table and step.state.table.named(player, _NAMES[player]))
        if command is not Command.JOIN:
            yield from render(chat, step.news, games, Screen(is_private, "@sample")).messages
        if command is Command.START and (table := chat.table):
            yield from (secrets_told([(table, secret)], games) for secret in table.secrets(games))

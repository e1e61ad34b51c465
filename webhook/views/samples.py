"""One of each kind of message, drawn from real games, for LINE's validator to check."""

from collections.abc import Iterator
from dataclasses import replace as replace_screen

from msgspec.structs import replace

from core.game import Notice
from core.moves import MINUTE, Command, Said
from core.table.entry import respond
from core.table.state import Chat, TableNote
from webhook.chat import Json
from webhook.views import secret
from webhook.views.catalog import hosted_games
from webhook.views.render import Screen, render

# A mention carries a user ID, so these have its form. LINE's validator does not look for them in a group.
_NAMES = {f"U{seat:032x}": f"{seat}番目の人" for seat in range(1, 21)}
_FIRST = next(iter(_NAMES))


def sample_messages() -> list[Json]:
    screen = Screen(hosted_games(), bot_id=lambda: "@sample")
    cards = (TableNote.GREETING, TableNote.SETTINGS, TableNote.OWN_TOPICS, TableNote.CONFIRM_ERASURE)
    messages = list(render(Chat(), tuple(map(Notice, cards)), screen).messages)
    for kind, game in screen.hosted.items():
        if game.rules.runs_beside:
            messages += _play(kind, screen, [(_FIRST, Command.TODAY)])
            script = [(_FIRST, command) for command in (Command.TODAY, Command.PASS, Command.RECORD)]
            messages += _play(kind, replace_screen(screen, is_private=True), script)
        else:
            on = replace_screen(screen, is_private=game.rules.needs_privacy)
            messages += _play(kind, on, _whole_game(game.rules.max_players))
    return [message for at, message in enumerate(messages) if message not in messages[:at]]


def _whole_game(players: int) -> list[tuple[str, Command]]:
    seated = list(_NAMES)[:players]
    return [
        (_FIRST, Command.OPEN),
        *((player, Command.JOIN) for player in seated[1:]),
        *((_FIRST, command) for command in (Command.RULES, Command.START, Command.RESET, Command.END)),
        (seated[-1], Command.END),
    ]


def _play(kind: str, screen: Screen, script: list[tuple[str, Command]]) -> Iterator[Json]:
    games = {key: game.rules for key, game in screen.hosted.items()}
    screen = replace_screen(screen, may_mention=not screen.is_private)
    chat = Chat()
    for turn, (player, command) in enumerate(script):
        argument = kind if command is Command.OPEN else ""
        said = Said(
            player=player, typed_at=turn * MINUTE, command=command, argument=argument, is_explicit=True
        )
        step = respond(chat, said, games, seed=turn, is_private=screen.is_private)
        table = step.state.table
        chat = replace(step.state, table=table and table.named(player, _NAMES[player]))
        if command is not Command.JOIN:
            yield from render(chat, step.news, screen).messages
        if table and command is Command.START and (topic := games[kind].secret(table.game)):
            yield secret.told([(table, topic)], screen.hosted)

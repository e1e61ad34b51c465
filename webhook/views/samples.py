"""One of each kind of message, drawn from real games, for LINE's validator to check."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.game import Notice
from core.moves import MINUTE, Command, Said
from core.table.entry import respond
from core.table.state import Chat, TableNote
from webhook.chat import BotNote, Json
from webhook.views import secret
from webhook.views.catalog import hosted_games
from webhook.views.render import Screen, render


def sample_messages() -> list[Json]:
    screen = Screen(hosted_games(), bot_id=lambda: "@sample")
    cards = (BotNote.GREETING, TableNote.SETTINGS, TableNote.OWN_TOPICS, TableNote.CONFIRM_ERASURE)
    messages = list(render(Chat(), tuple(map(Notice, cards)), screen).messages)
    for kind in screen.hosted:
        messages += _play(kind, screen)
    return [message for at, message in enumerate(messages) if message not in messages[:at]]


def _play(kind: str, screen: Screen) -> Iterator[Json]:
    games = {key: game.rules for key, game in screen.hosted.items()}
    first, second, *_ = seated = [f"{number + 1}番目の人" for number in range(games[kind].max_players)]
    script = [
        (first, Command.OPEN),
        *((player, Command.JOIN) for player in seated[1:]),
        *((first, command) for command in (Command.RULES, Command.START, Command.RESET, Command.END)),
        (second, Command.END),
    ]
    chat = Chat()
    for turn, (player, command) in enumerate(script):
        argument = kind if command is Command.OPEN else ""
        said = Said(
            player=player, typed_at=turn * MINUTE, command=command, argument=argument, is_explicit=True
        )
        step = respond(chat, said, games, seed=turn)
        table = step.state.table
        assert table is not None
        chat = replace(step.state, table=table.named(player, player))
        if command is not Command.JOIN:
            yield from render(chat, step.news, screen).messages
        if command is Command.START and (topic := games[kind].secret(table.game)):
            yield secret.told([(table, topic)], screen.hosted)

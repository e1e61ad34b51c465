"""A game or a caller written against the release knows nothing of wordings or the hearing."""

import pytest

from core.game import Game, Rules, Step
from core.house import House
from core.moves import Command, Said
from core.table.host import respond
from core.table.state import Chat
from webhook.commands import parse
from webhook.views.catalog import hosted_games


class Log(Game, frozen=True):
    heard: tuple[str, ...] = ()


class Listener(Rules):
    key = "listener"
    names = ("きくだけ",)
    min_players = 1

    def start(self, context):
        return Step(Log())

    def hear(self, game, said, context):
        return Step(Log((*game.heard, said.command or said.text)))

    def join(self, game, player, context):
        return game

    def winners(self, game):
        return ("a",) if "かち" in game.heard else ()

    def is_whole(self, game, seats):
        return True

    def unsend(self, game, message_id):
        return Step(game)


@pytest.mark.parametrize("others", [{}, {key: game.rules for key, game in hosted_games().items()}])
def test_a_game_with_no_wordings_hears_commands_mentions_and_an_objection_to_its_end(others):
    messages = [
        {"command": Command.OPEN, "argument": "listener"},
        {"command": Command.START},
        {"command": Command.PASS},
        {"text": "ねこ", "is_explicit": True},
        {"text": "かち"},
        {"command": Command.HINT},
        {"command": Command.OBJECT},
    ]
    chat = Chat()
    for at, fields in enumerate(messages, 1):
        said = Said(player="a", typed_at=at * 10_000, **fields)
        chat = respond(chat, said, others | {"listener": Listener()}, seed=0).state
    assert chat.table.game.heard == (Command.PASS, "ねこ", "かち", Command.OBJECT)


def test_how_to_play_is_each_games_boxed_rules():
    for game in hosted_games().values():
        assert game.view.how_to_play.startswith("【")
        assert game.view.how_to_play == game.view.rules(House())


def test_a_named_card_may_be_followed_by_an_emoji():
    assert parse("リセット さ(love)").argument == "さ"

from enum import StrEnum, auto

from msgspec.structs import replace

from core.game import Game, Happening, Rules, Secret, Step, Wait
from core.phrasing.wording import Wording
from webhook.views import flex
from webhook.views.scene import GameView


class OwnCommand(StrEnum):
    ACCUSE = auto()


class Suspects(Game, frozen=True):
    words: dict[str, str]
    votes: dict[str, str] = {}  # noqa: RUF012
    winners: tuple[str, ...] = ()


# Bob Jiten and the table have happenings of these names.
class Tied(Happening, frozen=True):
    shows_table = True


class Joined(Happening, frozen=True):
    voter: str


class OddOneOut(Rules):
    key = "odd_one_out"
    names = ("仲間はずれ",)
    min_players = 3
    wordings = (Wording(OwnCommand.ACCUSE, "あやしい", likely="あやしい 怪しい", is_verdict=True),)

    def start(self, context):
        words = {player: "そば" if player == context.seats[-1] else "うどん" for player in context.seats}
        return Step(Suspects(words), (Tied(),))

    def awaits(self, game, player, context):
        return [Wait(OwnCommand.ACCUSE)] if player in game.words and player not in game.votes else []

    def hear(self, game, said, context):
        if said.command is not OwnCommand.ACCUSE or not said.about:
            return Step(game)
        game = replace(game, votes=game.votes | {said.player: said.about})
        if len(game.votes) < len(context.seats):
            return Step(game, (Joined(said.player),))
        winners = tuple(voter for voter, suspect in game.votes.items() if game.words[suspect] == "そば")
        return Step(replace(game, winners=winners), (Tied(),))

    def join(self, game, player, context):
        return replace(game, words={player: "うどん"} | game.words)

    def winners(self, game):
        return game.winners

    def is_whole(self, game, seats):
        return game.words.keys() >= set(seats)

    def unsend(self, game, message_id):
        return Step(game)

    def secrets(self, game):
        return tuple(Secret(player, 1, word) for player, word in game.words.items())

    def public(self, game):
        return replace(game, words={})


class OddOneOutView(GameView):
    color = "#555555"
    pitch = "1人だけちがう言葉の人を当てよう。"
    notices = {}  # noqa: RUF012

    def tell(self, happening, scene):
        return f"{scene.san(happening.voter)}が投票" if isinstance(happening, Joined) else ""

    def board(self, scene, lines):
        return [flex.plain([*lines, "だれがあやしい？"])]

    def result(self, scene, lines):
        return [flex.plain([*lines, "優勝：" + "、".join(map(scene.name, scene.game.winners))])]

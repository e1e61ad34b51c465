from enum import StrEnum, auto

from msgspec.structs import replace

from core.capabilities import DealsSecrets
from core.game import Context, Rules, Undoing, Wait
from core.moves import PlayerId, Said
from core.news import Notice, Secret, Step, refuse
from core.phrasing.wording import Wording

from .cards import SuspectsView
from .state import Dealt, Refusal, Revealed, Suspects, Voted

USUAL, ODD = "うどん", "そば"


class OwnCommand(StrEnum):
    ACCUSE = auto()


class OddOneOut(Rules[Suspects], DealsSecrets[Suspects]):
    key = "odd_one_out"
    names = ("仲間はずれ",)
    view = SuspectsView()
    min_players = 3
    # A verdict may name a player, who is then `said.about`.
    wordings = (
        Wording(OwnCommand.ACCUSE, names="あやしい 怪しい", likely="あやしい 怪しい", is_verdict=True),
    )

    def start(self, context: Context) -> Step[Suspects]:
        words = dict.fromkeys(context.seats, USUAL) | {context.seats[-1]: ODD}
        return Step(Suspects(words), (Dealt(),))

    def awaits(self, game: Suspects, player: PlayerId, context: Context) -> list[Wait]:
        return [Wait(OwnCommand.ACCUSE)] if player in context.seats and player not in game.votes else []

    def play(self, game: Suspects, said: Said, context: Context) -> Step[Suspects]:
        if said.command is not OwnCommand.ACCUSE or said.player not in context.seats:
            return Step(game)
        if not said.about:
            return refuse(game, Refusal.WHO)
        game = replace(game, votes=game.votes | {said.player: said.about})
        if game.votes.keys() >= set(context.seats):
            return Step(replace(game, is_over=True), (Revealed(),))
        return Step(game, (Voted(said.player),))

    def take_back(
        self, game: Suspects, before: Suspects, undoing: Undoing, context: Context
    ) -> Step[Suspects] | Notice:
        return Notice(Refusal.REVEALED) if game.is_over else Step(before)

    def join(self, game: Suspects, player: PlayerId, context: Context) -> Suspects:
        return replace(game, words={player: USUAL} | game.words)

    def forget(self, game: Suspects, player: PlayerId) -> Suspects:
        words = {who: word for who, word in game.words.items() if who != player}
        votes = {who: suspect for who, suspect in game.votes.items() if player not in (who, suspect)}
        return replace(game, words=words, votes=votes)

    def is_finished(self, game: Suspects) -> bool:
        return game.is_over

    def winners(self, game: Suspects) -> tuple[PlayerId, ...]:
        right = (voter for voter, suspect in game.votes.items() if game.words.get(suspect) == ODD)
        return tuple(right) if game.is_over else ()

    def secrets(self, game: Suspects) -> tuple[Secret, ...]:
        return tuple(Secret(player, 1, word) for player, word in game.words.items())

    def public(self, game: Suspects) -> Suspects:
        return replace(game, words={})

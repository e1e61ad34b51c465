"""Word Basket at the table: which rule hears which message."""

from msgspec.structs import replace

from core.game import Context, GameNote, Notice, Rules, Step, refuse, refuse_if_asked
from core.moves import Command, PlayerId, Said
from core.notebook import Notebook
from core.word_basket import dealing, plays, reach, votes
from core.word_basket.attempts import parse_card
from core.word_basket.cards import DECK
from core.word_basket.reset import reset
from core.word_basket.state import Basket, Dealt, Hand, Played, Refusal, TakenBack
from core.word_basket.suggestions import hint

_EVERY_CARD = sorted(DECK)


class WordBasket(Rules[Basket]):
    key = "word_basket"
    names: tuple[str, ...] = ("ワードバスケット", "ワーバス")
    min_players = 2

    def start(self, context: Context) -> Step[Basket]:
        hand_sizes = {player: self.hand_size(player, context) for player in context.seats}
        return Step(dealing.deal(hand_sizes, context), (Dealt(),))

    def hand_size(self, player: PlayerId, context: Context) -> int:
        return dealing.HAND_SIZE

    def hear(self, game: Basket, said: Said, context: Context) -> Step[Basket]:
        if said.player not in context.seats:
            return refuse_if_asked(game, said, GameNote.NOT_SEATED)
        match said.command:
            case Command.RESET:
                top = parse_card(said.argument)
                if said.argument and top is None:
                    return refuse(game, Refusal.CARD_NOT_HELD, detail=said.argument)
                return reset(game, said.player, top, context)
            case Command.REACH:
                return reach.declare(game, said)
            case Command.HINT:
                return hint(game, said.player, context)
            case Command.CATCH:
                return reach.catch(game, said, context)
            case Command.APPROVE if game.offers or not said.is_alias or said.is_explicit:
                return votes.approve(game, said, context)
            case Command.OBJECT:
                return votes.object_to_latest(game, said, context)
        if said.command and said.is_explicit:
            return refuse(game, GameNote.OTHER_GAME)
        return plays.hear_word(game, said, context)

    def takes_as_move(self, game: Basket, said: Said, context: Context) -> bool:
        return said.player in context.seats and plays.is_play(game, said, context)

    def join(self, game: Basket, player: PlayerId, context: Context) -> Basket | Notice:
        if player in game.hands:
            return game
        if dealing.cards_to_draw(game) < dealing.HAND_SIZE:
            return Notice(Refusal.NO_CARDS_TO_DEAL)
        return dealing.draw(game.with_hand(player, Hand()), player, dealing.HAND_SIZE, context.rng)

    def winners(self, game: Basket) -> tuple[PlayerId, ...]:
        return (game.winner,) if game.winner else ()

    def is_whole(self, game: Basket, seats: tuple[PlayerId, ...]) -> bool:
        held = (card for hand in game.hands.values() for card in hand.cards)
        return sorted((*game.pile, *game.basket, *held)) == _EVERY_CARD and game.hands.keys() >= set(seats)

    def unsend(self, game: Basket, message_id: str) -> Step[Basket]:
        """An unsent offer is withdrawn, and an unsent word is no longer one of the chat's own."""
        unsent = [throw for throw in game.chain if throw.message_id == message_id]
        chain = tuple(replace(t, word="", reading="") if t in unsent else t for t in game.chain)
        offers = tuple(offer for offer in game.offers if offer.throw.message_id != message_id)
        return Step(replace(game, chain=chain, offers=offers), tuple(TakenBack(throw) for throw in unsent))

    def remember(self, notebook: Notebook, step: Step[Basket]) -> Notebook:
        for news in step.news:
            if isinstance(news, Played) and news.approved:
                notebook = notebook.teaching(news.throw.reading, news.throw.word)
            elif isinstance(news, TakenBack) and news.throw.reading in notebook.taught:
                notebook = notebook.forgetting(news.throw.reading)
        return notebook

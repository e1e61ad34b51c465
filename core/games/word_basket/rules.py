"""Word Basket at the table: which rule takes which message."""

from msgspec.structs import replace

from core.capabilities import ExplainsSilence, HasFeats, IsAudited, KeepsText, UsesNotebook
from core.game import Context, Rules, Undoing, Wait
from core.moves import TIME_TO_SEE, Command, PlayerId, Said
from core.news import GameNote, Notice, Step, refuse
from core.notebook import Notebook, fingerprint
from core.record import Feat

from . import dealing, plays, reach, reasons, taking_back, votes
from .attempts import parse_card
from .cards import BasketView
from .commands import WORDINGS, BasketCommand
from .deck import DECK
from .state import Basket, Dealt, Hand, Played, Refusal, Unplayed
from .suggestions import HINT_AFTER, hint

_EVERY_CARD = sorted(DECK)
# おわり and とりけし, which on a page are likelier to be tries.
_NOUNS_TOO = (Command.END, Command.TAKE_BACK)


class WordBasket(
    Rules[Basket],
    KeepsText[Basket],
    ExplainsSilence[Basket],
    UsesNotebook[Basket],
    HasFeats[Basket],
    IsAudited[Basket],
):
    key = "word_basket"
    names: tuple[str, ...] = ("ワードバスケット", "ワーバス", "ワドバス", "ワードバス")
    nicknames: tuple[str, ...] = ("しりとり",)
    view = BasketView()
    min_players = 2
    wordings = WORDINGS

    def start(self, context: Context) -> Step[Basket]:
        hand_sizes = {who: _hand_size(who, context) for who in (*context.seats, *self.robots)}
        game = dealing.deal(hand_sizes, context)
        shortest = plays.shortest_word(context.notebook.house)
        return Step(replace(game, shortest=shortest, children=context.children), (Dealt(),))

    def awaits(self, game: Basket, player: PlayerId, context: Context) -> list[Wait]:
        if player not in context.seats:
            return []
        waits = votes.open_to(game, player, context)
        if game.winner:
            return waits
        if lapses := reach.lapses_seen_by(game, player):
            # ダウト is about the word if that can be objected to, and otherwise about the lapse.
            place = len(waits) if waits[0].since else 0
            waits.insert(place, Wait(BasketCommand.CATCH, max(lapses.values()), is_upheld=True))
        if reach.may_declare(game, player):
            waits.insert(0, Wait(BasketCommand.REACH, game.field_since))
        # Out of turn, the bare word is still told why not.
        idle = (
            Wait(each, is_strict=True) for each in (BasketCommand.REACH, BasketCommand.CATCH, Command.APPROVE)
        )
        return [*waits, Wait(BasketCommand.RESET, game.field_since), Wait(Command.HINT), *idle]

    def play(self, game: Basket, said: Said, context: Context) -> Step[Basket]:
        if said.player not in context.seats:
            return refuse(game, GameNote.NOT_SEATED) if said.command else _from_outside(game, said, context)
        match said.command:
            case BasketCommand.RESET if game.field_since - said.typed_at > TIME_TO_SEE:
                # It was for a field that has gone. One that only lost a race by a moment still counts.
                return Step(game)
            case BasketCommand.RESET:
                top = parse_card(said.argument or said.chosen_card)
                if said.argument and top is None:
                    return refuse(game, Refusal.CARD_NOT_HELD, detail=said.argument)
                return dealing.reset(game, said.player, top, context)
            case BasketCommand.REACH:
                return reach.declare(game, said.player)
            case Command.HINT:
                return hint(game, said.player, context)
            case BasketCommand.CATCH:
                return reach.catch(game, said, context)
            case Command.APPROVE:
                return votes.approve(game, said, context)
            case Command.OBJECT:
                return votes.object_to_latest(game, said, context)
        return plays.play_word(game, said, context)

    def takes_as_move(self, game: Basket, said: Said, context: Context) -> bool:
        if said.player not in context.seats:
            # Someone who has left takes up their hand again by playing from it.
            return said.command is None and said.player in game.hands and plays.is_legal(game, said, context)
        if said.command is Command.HINT and context.now - game.field_since >= HINT_AFTER:
            return False
        # おわり on お: a refused word does less harm than a game that ends with nobody to ask.
        is_harmless = said.command is None or (said.command is Command.END and len(context.seats) == 1)
        if said.is_on_page and said.command in _NOUNS_TOO and plays.is_tried_noun(game, said, context):
            return True
        return plays.is_play(game, said, context) or (is_harmless and plays.is_attempt(game, said, context))

    def why_not(self, game: Basket, said: Said, context: Context) -> Notice | None:
        if said.player not in context.seats:
            return None
        return (reasons.on_a_page if said.is_on_page else reasons.why_not)(game, said, context)

    def take_back(self, game: Basket, before: Basket, undoing: Undoing, context: Context) -> Step[Basket]:
        return taking_back.take_back(game, before, undoing, context)

    def join(self, game: Basket, player: PlayerId, context: Context) -> Basket | Notice:
        game = replace(game, children=context.children)
        if player in game.hands:
            return game
        size = _hand_size(player, context)
        if dealing.cards_to_draw(game) < size:
            return Notice(Refusal.NO_CARDS_TO_DEAL)
        return dealing.draw(game.with_hand(player, Hand()), player, size, context.rng)

    def forget(self, game: Basket, player: PlayerId) -> Basket:
        """Their cards go under the pile."""
        return replace(
            game,
            pile=game.pile + game.hands.get(player, Hand()).cards,
            hands={who: hand for who, hand in game.hands.items() if who != player},
            chain=tuple(replace(t, player="") if t.player == player else t for t in game.chain),
            offers=tuple(offer for offer in game.offers if offer.throw.player != player),
            past_fields=(),
            children=tuple(who for who in game.children if who != player),
            tried=None,
            winner=None if game.winner == player else game.winner,
        )

    def winners(self, game: Basket) -> tuple[PlayerId, ...]:
        return (game.winner,) if game.winner else ()

    def feat(self, game: Basket, player: PlayerId) -> Feat:
        theirs = tuple(throw for throw in game.chain if throw.player == player)
        best = plays.longest(theirs) if theirs else None
        if best is None or not best.word:
            return Feat()
        return Feat(word=best.word, word_length=len(best.reading), said_in=fingerprint(best.message_id))

    def is_whole(self, game: Basket, seats: tuple[PlayerId, ...]) -> bool:
        held = (card for hand in game.hands.values() for card in hand.cards)
        has_every_card = sorted((*game.pile, *game.basket, *held)) == _EVERY_CARD
        return has_every_card and game.hands.keys() >= {*seats, *self.robots}

    def unsend(self, game: Basket, message_id: str) -> Basket:
        """An unsent offer is withdrawn."""
        chain = tuple(
            replace(t, word="", reading="") if t.message_id == message_id else t for t in game.chain
        )
        offers = tuple(offer for offer in game.offers if offer.throw.message_id != message_id)
        return replace(game, chain=chain, offers=offers)

    def remember(self, notebook: Notebook, step: Step[Basket]) -> Notebook:
        for news in step.news:
            if isinstance(news, Played) and news.approved:
                notebook = notebook.teaching(news.throw.reading, news.throw.word, news.throw.message_id)
            elif isinstance(news, Unplayed) and news.throw.reading in notebook.taught:
                unlearnt = notebook.without_message(news.throw.message_id)
                notebook = notebook.forgetting(news.throw.reading) if news.is_barred else unlearnt
        return notebook


def _from_outside(game: Basket, said: Said, context: Context) -> Step[Basket]:
    """Whoever left the group and came back may not know that they lost their seat."""
    has_tried = said.player in game.hands and plays.is_tried_noun(game, said, context)
    return refuse(game, Refusal.HAS_LEFT) if has_tried else Step(game)


def _hand_size(player: PlayerId, context: Context) -> int:
    return dealing.HAND_SIZE + (context.notebook.house.handicap and player in context.last_winners)

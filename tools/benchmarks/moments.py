"""Tables at the moments when people say things, built through the rules' own entry."""

from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from core.chat.respond import respond
from core.chat.state import Chat
from core.games import load_games
from core.games.bob.jiten.state import Jiten, PileCard
from core.games.bob.state import Guest
from core.games.word_basket.deck import DECK
from core.games.word_basket.state import Hand
from core.moves import SECOND, Said
from core.news import Step
from core.topics.built_in import Topic

GAMES = load_games()
AOI, HARUTO, MIO = PLAYERS = ("あおい", "はると", "みお")


@dataclass(frozen=True)
class Situation:
    chat: Chat
    speaker: str
    is_private: bool = False
    seconds_later: int = 6

    def said(self, text: str) -> Said:
        return Said(player=self.speaker, typed_at=self.chat.clock + self.seconds_later * SECOND, text=text)

    def hear(self, text: str) -> Step[Chat]:
        return respond(self.chat, self.said(text), GAMES, 0, is_private=self.is_private)


def played(chat: Chat, *script: tuple[str, str], is_private: bool = False) -> Chat:
    for player, text in script:
        chat = Situation(chat, player, is_private).hear(text).state
        if chat.table and player in chat.table.people:
            chat = chat.with_table(chat.table.named(player, player))
    return chat


def rigged(chat: Chat, **changes: object) -> Chat:
    assert chat.table and chat.table.game
    return chat.with_table(replace(chat.table, game=replace(chat.table.game, **changes)))


def lobby(game: str) -> Chat:
    return played(Chat(), (AOI, game), (HARUTO, "参加"), (MIO, "参加"))


def basket(field: str, aois_cards: str) -> Chat:
    held = {AOI: aois_cards.split(), HARUTO: ["い", "う", "あ行", "5"], MIO: ["す", "ね", "も"]}
    pile = list(DECK)
    for card in (card for cards in held.values() for card in cards):
        pile.remove(card)
    hands = {player: Hand(tuple(cards)) for player, cards in held.items()}
    chat = played(lobby("ワーバス"), (AOI, "開始"))
    return rigged(chat, pile=tuple(pile[1:]), basket=(pile[0],), field=field, hands=hands)


def jiten(topic: str, guest: Guest | None = None) -> Chat:
    chat = played(lobby("ボブジテン"), (AOI, "親友"), (AOI, "開始"))
    game = chat.table and chat.table.game
    assert isinstance(game, Jiten) and game.round
    return rigged(chat, round=replace(game.round, topic=Topic(topic), card=PileCard(1, guest)))


@cache
def situations() -> dict[str, Situation]:
    """By the names that the phrasing sets use."""
    offered = played(basket("き", "こ わ ら"), (AOI, "きぬへこ"))
    on_last_card = played(basket("き", "こ わ"), (AOI, "きんこ"))
    clued = played(jiten("ジーンズ"), (AOI, "青くて丈夫なズボン"))
    return {
        "lobby_outsider": Situation(played(Chat(), (AOI, "ワーバス"), (MIO, "参加")), HARUTO),
        "lobby_seated": Situation(lobby("ワーバス"), HARUTO),
        "vote": Situation(offered, HARUTO),
        "played": Situation(played(offered, (MIO, "認める")), HARUTO),
        "lapse": Situation(on_last_card, HARUTO, seconds_later=15),
        "last_card": Situation(on_last_card, AOI),
        "stuck": Situation(basket("き", "こ わ ら"), HARUTO, seconds_later=60),
        "guesser": Situation(clued, HARUTO),
        "explainer": Situation(played(clued, (HARUTO, "デニム")), AOI),
        "quiz": Situation(played(Chat(), (AOI, "/ボブの出題"), (AOI, "開始")), AOI, seconds_later=20),
        "after_game": Situation(played(basket("き", "6"), (AOI, "きょうりゅう")), HARUTO),
    }

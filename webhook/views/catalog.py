"""Every game that the bot hosts. A new one is its rules in core, its view, and a line here."""

from core.bob_guesses.rules import BobGuesses
from core.bob_jiten.bob_explains import BobExplains
from core.bob_jiten.rules import BobJiten
from core.bob_jiten.topics import Topic, built_in_topics
from core.daily.rules import DailyRiddle
from core.duo.rules import Duo
from core.word_basket.computer import STRENGTHS, AgainstComputer
from core.word_basket.rules import WordBasket
from webhook.views.bob_explains import BobExplainsView
from webhook.views.bob_guesses import BobGuessesView
from webhook.views.bob_jiten import BobJitenView
from webhook.views.computer import ComputerView
from webhook.views.daily import DailyView
from webhook.views.duo import DuoView
from webhook.views.scene import Hosted
from webhook.views.word_basket import WordBasketView


def hosted_games(hosts_topics: tuple[Topic, ...] = ()) -> dict[str, Hosted]:
    topics = tuple({topic.word: topic for topic in (*built_in_topics(), *hosts_topics)}.values())
    games = (
        Hosted(WordBasket(), WordBasketView()),
        Hosted(BobJiten(topics), BobJitenView()),
        Hosted(DailyRiddle(), DailyView()),
        *(Hosted(AgainstComputer(strength), ComputerView()) for strength in STRENGTHS),
        Hosted(BobGuesses(), BobGuessesView()),
        Hosted(BobExplains(), BobExplainsView()),
        Hosted(Duo(topics), DuoView()),
    )
    return {game.rules.key: game for game in games}

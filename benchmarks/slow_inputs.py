"""Hunts for the message that costs the most CPU: `python -m benchmarks.slow_inputs [--seed N] [--tries N]`.

Each text is a few pieces repeated, which is what makes a pattern backtrack. It is said in every
situation that reads text, and timed from the event to the rendered reply.
"""

import sys
import time
from collections.abc import Iterator
from random import Random

import click
from msgspec.structs import replace

from core.bob_jiten.state import Card, Guest, Jiten, Tie
from core.japanese.warm import warm_up
from core.moves import MINUTE
from core.table.host import respond
from core.table.state import Chat
from webhook import commands
from webhook.chat import Incoming, Kind, Place
from webhook.views.catalog import hosted_games
from webhook.views.render import Screen, render

# Characters, and the milliseconds of CPU that a message of that length may cost.
BUDGETS = {40: 20, 100: 20, 5000: 300}
_WORDS = """
(ww) (love) リーチ りー さ行 答えは もしかして かな って です じゃない それ はい 私も じゃあ
ビール びーる げーむ 東京 正解 参加 カタカナ LINE 来てない お題 ハンデ そう やる p1
"""
_PIECES = [
    *"あいんっーのはもねよかなてアンッ漢人ｱﾞw笑1a7+/@!?！？、。…・〜()（）「」 \n_😀\u200d\u3099",
    *_WORDS.split(),
]
_OPENINGS = ["", "", "", "/", "/判定 ", "/設定 ", "/忘れる ", "/お題追加 ", "リセット", "答えは"]
_HOSTED = hosted_games()
_GAMES = {key: game.rules for key, game in _HOSTED.items()}
_PLAYERS = ("p1", "p2", "p3")


def _say(chat: Chat, player: str, text: str, kind: str = "group") -> Chat:
    event = Incoming(Kind.MESSAGE, "", chat.clock + MINUTE // 6, Place(kind, "", ""), player, text=text)
    step = respond(chat, commands.read(event), _GAMES, 0, is_private=event.place.is_private)
    render(step.state, step.news, Screen(_HOSTED))
    return step.state


def _played(*script: tuple[str, str]) -> Chat:
    chat = Chat()
    for player, text in script:
        chat = _say(chat, player, text)
    return chat


def _situations() -> Iterator[tuple[str, Chat, str, str]]:
    """A name, the chat, who speaks, and in what kind of chat."""
    joins = [(player, "参加") for player in _PLAYERS[1:]]
    yield "no game", Chat(), "p1", "group"
    yield "1:1", Chat(), "p1", "user"
    yield "lobby", _played(("p1", "ワーバス")), "p2", "group"
    yield "Word Basket", _played(("p1", "ワーバス"), *joins, ("p1", "開始")), "p1", "group"
    chat = _played(("p1", "ボブジテン"), ("p1", "親友"), *joins, ("p1", "開始"), ("p1", "丸いボール"))
    table = chat.table
    game = table and table.game
    assert table and isinstance(game, Jiten) and game.round
    yield "guesser", chat, "p2", "group"
    for guest in Guest:
        visited = replace(game, round=replace(game.round, card=Card(1, guest)))
        yield f"explainer, {guest}", replace(chat, table=replace(table, game=visited)), "p1", "group"
    tied = replace(game, round=None, tie=Tie(_PLAYERS, chat.clock))
    yield "tie", replace(chat, table=replace(table, game=tied)), "p1", "group"


def _text(rng: Random, length: int) -> str:
    unit = "".join(rng.choices(_PIECES, k=rng.choice((1, 1, 2, 2, 3, 5, 40))))
    opening, ending = rng.choice(_OPENINGS), rng.choice(_PIECES)
    return (opening + unit * length)[: length - len(ending)] + ending


def _milliseconds(chat: Chat, player: str, text: str, kind: str) -> float:
    started = time.process_time()
    _say(chat, player, text, kind)
    return (time.process_time() - started) * 1000


@click.command()
@click.option("--seed", default=1)
@click.option("--tries", default=500, help="Texts of each length.")
def main(seed: int, tries: int) -> None:
    warm_up()
    rng, situations, is_over = Random(seed), list(_situations()), False
    for length, budget in BUDGETS.items():
        worst = (0.0, "", "")
        for text in (_text(rng, length) for _ in range(tries)):
            for name, chat, player, kind in situations:
                if (cost := _milliseconds(chat, player, text, kind)) > worst[0]:
                    # Once more, since the first use of a word list or a garbage collection is not the text's.
                    worst = max(worst, (min(cost, _milliseconds(chat, player, text, kind)), name, text))
        print(f"{length:>5} characters: {worst[0]:.1f} ms of {budget} ({worst[1]}) {worst[2][:24]!r}")
        is_over |= worst[0] > budget
    sys.exit(is_over)


if __name__ == "__main__":
    main()

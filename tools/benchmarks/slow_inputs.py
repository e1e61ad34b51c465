"""Hunts for the costliest message: `python -m tools.benchmarks.slow_inputs [--seed N] [--tries N]`.

Each text is a few pieces repeated, which is what makes a pattern backtrack. It is said in every
situation that reads text, and timed from the rules' entry to the rendered reply.
"""

import sys
import time
from random import Random

import click

from core.cards.view import Screen
from core.chat.state import Chat
from core.games.bob.jiten.state import Tie
from core.games.bob.state import Guest
from core.japanese.warm import warm_up
from core.replies.render import render
from tools.benchmarks.moments import AOI, GAMES, PLAYERS, Situation, jiten, rigged, situations

# Characters, and the milliseconds of CPU that a message of that length may cost.
BUDGETS = {40: 20, 100: 20, 5000: 300}
_WORDS = """
(ww) (love) リーチ りー さ行 答えは もしかして かな って です じゃない それ はい 私も じゃあ
ビール びーる げーむ 東京 正解 参加 カタカナ LINE 来てない お題 ハンデ そう やる はると
"""
_PIECES = [
    *"あいんっーのはもねよかなてアンッ漢人ｱﾞw笑1a7+/@!?！？、。…・〜()（）「」 \n_😀\u200d\u3099",
    *_WORDS.split(),
]
_OPENINGS = ["", "", "", "/", "/判定 ", "/設定 ", "/忘れる ", "/お題追加 ", "リセット", "答えは"]


def _situations() -> dict[str, Situation]:
    explaining = jiten("ビール")
    return situations() | {
        "no game": Situation(Chat(), AOI),
        "1:1": Situation(Chat(), AOI, is_private=True),
        "tie": Situation(rigged(explaining, round=None, tie=Tie(PLAYERS, explaining.clock)), AOI),
        **{f"explainer with {guest}": Situation(jiten("ビール", guest), AOI) for guest in Guest},
    }


def _text(rng: Random, length: int) -> str:
    unit = "".join(rng.choices(_PIECES, k=rng.choice((1, 1, 2, 2, 3, 5, 40))))
    opening, ending = rng.choice(_OPENINGS), rng.choice(_PIECES)
    return (opening + unit * length)[: length - len(ending)] + ending


def _milliseconds(situation: Situation, text: str) -> float:
    started = time.process_time()
    step = situation.hear(text)
    render(step.state, step.news, GAMES, Screen(situation.is_private))
    return (time.process_time() - started) * 1000


@click.command()
@click.option("--seed", default=1)
@click.option("--tries", default=500, help="Texts of each length.")
def main(seed: int, tries: int) -> None:
    warm_up()
    rng, everywhere, is_over = Random(seed), _situations(), False
    for length, budget in BUDGETS.items():
        worst = (0.0, "", "")
        for text in (_text(rng, length) for _ in range(tries)):
            for name, situation in everywhere.items():
                if (cost := _milliseconds(situation, text)) > worst[0]:
                    # Once more, since the first use of a word list or a garbage collection is not the text's.
                    worst = max(worst, (min(cost, _milliseconds(situation, text)), name, text))
        print(f"{length:>5} characters: {worst[0]:.1f} ms of {budget} ({worst[1]}) {worst[2][:24]!r}")
        is_over |= worst[0] > budget
    sys.exit(is_over)


if __name__ == "__main__":
    main()

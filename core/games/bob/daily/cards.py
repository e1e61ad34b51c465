"""今日のボブ: the riddle in a 1:1 chat, and in a group how everyone did."""

from collections.abc import Mapping

from core.cards.messages import Card, Message, Title
from core.cards.names import quoted
from core.cards.parts import GOLD, Button, abreast, column, headline, note, panel, small_print
from core.cards.results import record_offer, scoreboard
from core.cards.view import Scene
from core.moves import PlayerId, day_of

from ..calendar import word_of_day
from ..cards import InBobsVoice, speech, speech_lines
from ..ladder import CLUES, bobs_clues
from .state import GIVE_UP, NEXT_CLUE, Riddle

COLOR = "#7A4BA8"

_PRAISE = ("一発正解！ぼくの親友になれるよ", "正解！いい勘だね", "正解！間に合ったね")
_HOW_TO_PLAY = """\
【今日のボブ】
1日1問、ボブが説明するカタカナ語を当てよう。だれにでも同じ問題が出るよ。

・答えは1対1のトークで。説明は3つで、1つにつき1回答えられる
・グループで「今日のボブ」と送ると、みんなの結果がならぶ

「ヒント」次の説明を聞く
「パス」あきらめて答えを見る"""


class RiddleView(InBobsVoice[Riddle]):
    color = COLOR
    pitch = "ボブの説明で当てる、1日1問のなぞなぞ。"
    reminder = "今日のボブの答えには数えなかったよ。ものの名前をカタカナ語（外来語）でどうぞ"
    rules_text = _HOW_TO_PLAY

    def board(self, scene: Scene[Riddle], lines: list[str]) -> list[Message]:
        game = scene.game
        opening = ["ちがうよ。これならどう？"] if game.was_missed else []
        how = ["カタカナ語で答えてね。説明1つにつき1回だよ"] if game.shown == 1 else []
        commands = (GIVE_UP,) if game.is_at_last_clue else (NEXT_CLUE, GIVE_UP)
        body = [
            speech(game.clues, COLOR),
            *map(small_print, how),
            abreast(
                *(
                    scene.button(each, about=scene.this_game if each == GIVE_UP else "", size="xs")
                    for each in commands
                )
            ),
        ]
        title = Title(opening[0] if opening else scene.title, COLOR, f"説明 {game.shown}/{CLUES}")
        return [Card([*opening, *speech_lines(game.clues), *how], body, title)]

    def result(self, scene: Scene[Riddle], lines: list[str]) -> list[Message]:
        game = scene.game
        verdict = f"⭕ {_PRAISE[game.shown - 1]}" if game.is_solved else "ざんねん！また明日ね"
        sharing = "グループで「今日のボブ」と送ると、みんなの結果とならぶよ。次の問題は0時から"
        notes = [sharing, *record_offer(scene)]
        body = [
            panel(headline(game.word, COLOR), color=GOLD, padding=2),
            # The clues that were heard are just above.
            column(*(note(f"・{clue}") for clue in game.clues[game.shown :]), *map(small_print, notes)),
            Button("ボブに説明", "こんどはボブに説明する", COLOR, "xs"),
        ]
        alt_lines = [verdict, f"お題：{game.word}", f"きょうの結果は {_mark(game)}", *notes]
        return [Card(alt_lines, body, Title(verdict, COLOR, _mark(game)))]

    def after_a_lapse(self, today: int) -> str:
        return f"。{_yesterdays_answer(today)}"

    def standings(self, scene: Scene[None], games: Mapping[PlayerId, Riddle | None]) -> list[Message]:
        day = day_of(scene.opened_at)
        first_clue = bobs_clues()[word_of_day(day)][:1]
        finished = {player: game for player, game in games.items() if game and game.is_over}
        ranked = sorted(finished, key=lambda player: (not finished[player].is_solved, finished[player].shown))
        rows = [(scene.name(player), _mark(finished[player])) for player in ranked]
        thinking = "、".join(scene.name(player) for player in games if player not in finished)
        waiting = [f"考え中は {thinking}"] if thinking and len(games) > 1 else []
        how = "答えはここに書かないで、1対1のトークで「今日のボブ」と送ってね"
        yesterday = _yesterdays_answer(day)
        body = [
            speech(first_clue, COLOR),
            *([scoreboard(rows)] if rows else []),
            *map(note, (*waiting, how)),
            *scene.screen.link("1対1で答える", scene.title, COLOR),
            Button(scene.title, "自分の結果をならべる"),
            small_print(yesterday),
        ]
        alt_lines = [*speech_lines(first_clue), *map("：".join, rows), *waiting, how, yesterday]
        return [Card(alt_lines, body, Title(scene.title, COLOR))]


def _yesterdays_answer(today: int) -> str:
    return f"きのうの答えは{quoted(word_of_day(today - 1))}"


def _mark(game: Riddle) -> str:
    return f"{game.shown if game.is_solved else '×'}/{CLUES}"

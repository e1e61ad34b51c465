"""今日のボブ: the riddle in a 1:1 chat, and in a group how everyone did."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from core.bob_jiten.calendar import word_of_day
from core.bob_jiten.topics import bobs_clues
from core.daily.rules import CLUES, Refusal, Riddle
from core.game import Happening
from core.moves import PlayerId, day_of
from core.table.beside import GIVE_UP, NEXT_CLUE
from webhook.chat import Json
from webhook.views import flex, results
from webhook.views.names import quoted
from webhook.views.scene import GameView, Scene

COLOR = "#7A4BA8"
TITLE = "今日のボブ"

_NOTICES: Mapping[Enum, str] = {
    Refusal.ALREADY_TRIED: "{word}はもう聞いたよ。ほかの答えをどうぞ",
    Refusal.NEARLY: "おしい！少し長いか短いか、1文字ちがいだよ",
}
_PRAISE = ("一発正解！ぼくの親友になれるよ", "正解！いい勘だね", "正解！間に合ったね")
_HOW_TO_PLAY = """\
【今日のボブ】
1日1問、ボブが説明するカタカナ語を当てよう。だれにでも同じ問題が出るよ。

・答えは1対1のトークで。説明は3つで、1つにつき1回答えられる
・グループで「今日のボブ」と送ると、みんなの結果がならぶ

「ヒント」次の説明を聞く
「パス」あきらめて答えを見る"""


class DailyView(GameView[Riddle]):
    color = COLOR
    pitch = "ボブの説明で当てる、1日1問のなぞなぞ。"
    how_to_play = _HOW_TO_PLAY
    notices = _NOTICES

    def speaker(self, scene: Scene[Any]) -> str:
        return "ボブ"

    def tell(self, happening: Happening, scene: Scene[Riddle]) -> str:
        return ""

    def board(self, scene: Scene[Riddle], lines: list[str]) -> list[Json]:
        game = scene.game
        is_last = game.shown == CLUES
        opening = ["ちがうよ。これならどう？"] if game.was_missed else []
        how = ["カタカナ語で答えてね。説明1つにつき1回だよ"] if game.shown == 1 else []
        actions = [*([] if is_last else [flex.says(NEXT_CLUE)]), flex.says(GIVE_UP)]
        body = [
            *map(flex.bold, opening),
            _speech(game.clues),
            *map(flex.note, how),
            flex.buttons(*map(flex.button, actions)),
        ]
        alt_lines = [*opening, *(f"ボブ「{clue}」" for clue in game.clues), *how]
        return [flex.card(alt_lines, body, flex.title_bar(TITLE, COLOR, f"説明 {game.shown}/{CLUES}"))]

    def result(self, scene: Scene[Riddle], lines: list[str]) -> list[Json]:
        game = scene.game
        verdict = f"⭕ {_PRAISE[game.shown - 1]}" if game.is_solved else "ざんねん！また明日ね"
        sharing = "グループで「今日のボブ」と送ると、みんなの結果とならぶよ。次の問題は0時から"
        notes = [sharing, *results.record_offer(scene)]
        body = [
            flex.bold(verdict, wrap=True),
            flex.panel([flex.headline(game.word, COLOR)], results.GOLD),
            *(flex.note(f"・{clue}") for clue in game.clues),
            *map(flex.small_print, notes),
            flex.button(flex.says("ボブに説明", "こんどはボブに説明する"), COLOR),
        ]
        alt_lines = [verdict, f"お題：{game.word}", f"きょうの結果は {_mark(game)}", *notes]
        return [flex.card(alt_lines, body, flex.title_bar(TITLE, COLOR, _mark(game)))]

    def standings(self, scene: Scene[Any], games: Mapping[PlayerId, Riddle | None]) -> list[Json]:
        day = day_of(scene.table.opened_at)
        clue = bobs_clues()[word_of_day(day)][0]
        finished = {player: game for player, game in games.items() if game and game.is_over}
        ranked = sorted(finished, key=lambda player: (not finished[player].is_solved, finished[player].shown))
        rows = [(scene.name(player), _mark(finished[player])) for player in ranked]
        thinking = "、".join(scene.name(player) for player in games if player not in finished)
        waiting = [f"考え中は {thinking}"] if thinking and len(games) > 1 else []
        how = "答えはここに書かないで、1対1のトークで「今日のボブ」と送ってね"
        yesterday = f"きのうの答えは{quoted(word_of_day(day - 1))}"
        body = [
            _speech((clue,)),
            *([results.standings([(name, "", mark) for name, mark in rows])] if rows else []),
            *map(flex.note, (*waiting, how)),
            *scene.screen.private_chat_button(TITLE, "1対1で答える", COLOR),
            flex.button(flex.says(TITLE, "自分の結果をならべる")),
            flex.small_print(yesterday),
        ]
        alt_lines = [f"ボブ「{clue}」", *(f"{name}：{mark}" for name, mark in rows), *waiting, how, yesterday]
        return [flex.card(alt_lines, body, flex.title_bar(TITLE, COLOR))]


def _speech(clues: tuple[str, ...]) -> Json:
    *earlier, latest = clues
    lines = [
        *(flex.text(clue, "xs", flex.MUTED, wrap=True) for clue in earlier),
        flex.bold(latest, "lg", COLOR, wrap=True),
    ]
    return flex.panel(lines, flex.WHITE, spacing="sm")


def _mark(game: Riddle) -> str:
    return f"{game.shown if game.is_solved else '×'}/{CLUES}"

"""今日のボブ: the riddle in a 1:1 chat, and in a group how everyone did."""

from collections.abc import Mapping

from core.cards.messages import Card, Message, Title
from core.cards.names import quoted
from core.cards.parts import (
    GOLD,
    Button,
    Part,
    Share,
    abreast,
    announcement,
    column,
    headline,
    note,
    panel,
    paragraph,
    small_print,
)
from core.cards.results import offering, record_offer, result_told, scoreboard
from core.cards.view import Riddlers, Scene
from core.moves import PlayerId, day_of

from ..calendar import word_of_day
from ..cards import InBobsVoice, speech, speech_lines
from ..ladder import CLUES, bobs_clues
from .state import GIVE_UP, NEXT_CLUE, Riddle

COLOR = "#7A4BA8"

_PRAISE = ("一発正解！ぼくの親友になれるよ", "正解！いい勘だね", "正解！間に合ったね")
_HOW = "答えはここに書かないで、1対1のトークで送ってね"
_NEXT = "シェアしても答えはわからないよ。次の問題は0時から"
_OFFER = "毎朝、ぼくから出そうか？"
_LAST_MORNING = "きょうもだれも解かなかったら、朝の出題はお休みにするね"
_HOW_TO_PLAY = """\
【今日のボブ】
1日1問、ボブが説明するカタカナ語を当てよう。だれにでも同じ問題が出るよ。

・答えは1対1のトークで。説明は3つで、1つにつき1回答えられる
・グループで「今日のボブ」と送ると、みんなの結果がならぶ
・「/毎日ボブ」で、毎朝グループに問題が出る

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
        title = Title(
            opening[0] if opening else scene.title,
            COLOR,
            f"{scene.title if opening else '説明'} {game.shown}/{CLUES}",
        )
        return [Card([*opening, *speech_lines(game.clues), *how], body, title)]

    def result(self, scene: Scene[Riddle], lines: list[str]) -> list[Message]:
        game = scene.game
        verdict = f"⭕ {_PRAISE[game.shown - 1]}" if game.is_solved else "ざんねん！また明日ね"
        told = result_told(scene)
        run = max((each.run for each in (told.records or {}).values()), default=0) if told else 0
        streak = [f"🔥 {run}日連続の正解！"] if run > 1 else []
        offer, offer_lines = record_offer(scene)
        shared = f"{scene.title} {scene.this_game} {_squares(game)} {_mark(game.shown, game.is_solved)}"
        body = [
            panel(headline(game.word, COLOR), color=GOLD, padding=2),
            # The clues that were heard are just above.
            *([column(*(note(f"・{clue}") for clue in rest))] if (rest := game.clues[game.shown :]) else []),
            *map(announcement, streak),
            column(paragraph(shared), small_print(_NEXT)),
            *offer,
            abreast(Share(shared, "結果をシェア", COLOR), Button("ボブに説明")),
        ]
        alt_lines = [verdict, f"お題：{game.word}", *streak, shared, _NEXT, *offer_lines]
        return [Card(alt_lines, body, Title(verdict, COLOR, _mark(game.shown, game.is_solved)))]

    def after_a_lapse(self, today: int) -> str:
        return f"。{_yesterdays_answer(today)}"

    def standings(self, scene: Scene[None], riddlers: Riddlers[Riddle]) -> list[Message]:
        """A card that has come by itself lists yesterday, and one that was asked for lists today."""
        day = day_of(scene.opened_at)
        first_clue = bobs_clues()[word_of_day(day)][:1]
        finished = {who: game for who, game in riddlers.today.items() if game and game.is_over}
        today = _ranked(scene, {who: (game.shown, game.is_solved) for who, game in finished.items()})
        past = {who: (feat.clues_heard, feat.is_solved) for who, feat in riddlers.yesterday.items()}
        yesterday, answer = _ranked(scene, past), _yesterdays_answer(day)
        thinking = [scene.name(who) for who in scene.seats if who not in finished]
        is_company = thinking and len(scene.seats) + len(finished) > 1
        waiting = [f"考え中は {'、'.join(thinking)}"] if is_company else []
        runs = "、".join(f"{scene.name(who)} {days}日" for who, days in riddlers.at_stake.items())
        at_stake = [f"🔥 連続正解中 {runs}"] if runs else []
        after = [_LAST_MORNING] if riddlers.is_last else []
        offer, offer_lines = offering(_OFFER, "毎日ボブ") if riddlers.offers_mornings else ([], [])
        link = scene.screen.link("1対1で答える", riddlers.typed, COLOR)
        body: list[Part] = [speech(first_clue, COLOR)]
        if riddlers.is_unasked:
            body += [*link, small_print(_HOW), note(answer), *_board(yesterday), *map(note, at_stake)]
            lines = [_HOW, answer, *map("：".join, yesterday), *at_stake]
        else:
            answer += "。" + "、".join(map(" ".join, yesterday)) if yesterday else ""
            body += [*_board(today), *map(note, (*waiting, *at_stake)), *link]
            body.append(column(small_print(_HOW), small_print(answer)))
            lines = [*map("：".join, today), *waiting, *at_stake, _HOW, answer]
        body += [*map(small_print, after), *offer]
        lines = [*speech_lines(first_clue), *lines, *after, *offer_lines]
        return [Card(lines, body, Title(scene.title, COLOR, scene.this_game))]


def _ranked(scene: Scene[None], goes: Mapping[PlayerId, tuple[int, bool]]) -> list[tuple[str, str]]:
    best_first = sorted(goes, key=lambda who: (not goes[who][1], goes[who][0]))
    return [(scene.name(who), _mark(*goes[who])) for who in best_first]


def _board(rows: list[tuple[str, str]]) -> list[Part]:
    return [scoreboard(rows)] if rows else []


def _yesterdays_answer(today: int) -> str:
    return f"きのうの答えは{quoted(word_of_day(today - 1))}"


def _mark(clues_heard: int, is_solved: bool) -> str:
    return f"{clues_heard if is_solved else '×'}/{CLUES}"


def _squares(game: Riddle) -> str:
    return ("⬛" * (game.shown - 1) + "🟩").ljust(CLUES, "⬜") if game.is_solved else "⬛" * CLUES

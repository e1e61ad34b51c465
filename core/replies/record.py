"""戦績: a person's record, and who leads among those who have played here today."""

from core.cards.messages import Card, Title
from core.cards.names import quoted, told_apart
from core.cards.parts import Button, Part, note, paragraph
from core.cards.results import standings
from core.chat.errands import RecordShown
from core.game import Games
from core.record import START_RECORD, STOP_RECORD, Record
from core.replies.menu import COLOR

MAX_RANKED = 10
STARTED = f"""\
戦績をつけるね。「/戦績」で見られるよ。
残すのは、遊んだ回数、勝ち数、いちばん長い言葉、遊びごとの最高点、今日のボブの正解数と連続日数。\
どのグループでだれと遊んだかは残さないよ。
最後に遊んでから1年で消えるよ。「/戦績 {STOP_RECORD}」か、ことばこの友だち登録をやめれば、すぐ消えるよ。"""

_NONE_YET = f"戦績はまだつけていないよ。つけるなら「/戦績 {START_RECORD}」"


def record_card(shown: RecordShown, games: Games) -> Card:
    body: list[Part] = [paragraph(_NONE_YET), Button(f"戦績 {START_RECORD}", color=COLOR)]
    lines = [_NONE_YET]
    if record := shown.records.get(shown.player):
        rows = _rows(record, shown.day, games)
        body, lines = [standings(rows)], [f"{measure}：{value}" for measure, value in rows]
    if ranking := _ranking(shown):
        heading = "きょうここで遊んだ人"
        body += [note(heading), standings(ranking)]
        lines += [heading, *map(" ".join, ranking)]
    return Card(lines, body, Title("戦績", COLOR))


def _ranking(shown: RecordShown) -> list[tuple[str, str]]:
    records = {who: shown.records[who] for who in shown.here if who in shown.records}
    figures = {who: (record.totals.wins, record.run_on(shown.day)) for who, record in records.items()}
    best = sorted(figures, key=figures.__getitem__, reverse=True)[:MAX_RANKED]
    named = zip(told_apart(shown.here[who] for who in best), map(figures.__getitem__, best), strict=True)
    return [
        (f"{place}位 {name}", f"{wins}勝・連続{run}日") for place, (name, (wins, run)) in enumerate(named, 1)
    ]


def _rows(record: Record, day: int, games: Games) -> list[tuple[str, str]]:
    totals = record.totals
    word, length = totals.longest
    bests = ((games[kind], best) for kind, best in totals.bests.items() if kind in games)
    return [
        ("遊んだ回数", f"{totals.games}回"),
        ("勝ち", f"{totals.wins}回"),
        *([("最長の言葉", f"{quoted(word)}{length}文字")] if word else []),
        *((f"{game.title}の最高", f"{best}{game.view.score_unit}") for game, best in bests),
        ("今日のボブ", f"{record.days_solved}回正解"),
        ("連続", f"{record.run_on(day)}日"),
        *([("最長の連続", f"{record.best_run}日")] if record.best_run > record.run_on(day) else []),
    ]

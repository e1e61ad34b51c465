"""戦績: a person's record, and who leads among those who have played here today."""

from core.records.record import Record
from core.table.results import START, STOP, RecordShown
from webhook.chat import Json
from webhook.views import flex, results
from webhook.views.menu import COLOR
from webhook.views.names import quoted, told_apart
from webhook.views.scene import Screen

TITLE = "戦績"
MAX_RANKED = 10
STARTED = f"""\
戦績をつけるね。「/戦績」で見られるよ。
残すのは、遊んだ回数、勝ち数、いちばん長い言葉、遊びごとの最高点、今日のボブの正解数と連続日数。\
どのグループでだれと遊んだかは残さないよ。
最後に遊んでから1年で消えるよ。「/戦績 {STOP}」か、ことばこの友だち登録をやめれば、すぐ消えるよ。"""

_NONE_YET = f"戦績はまだつけていないよ。つけるなら「/戦績 {START}」"


def shown(notice: RecordShown, screen: Screen) -> Json:
    record = notice.record
    rows = _rows(record, notice.day, screen) if record else []
    names = told_apart(name for name, _ in notice.ranking[:MAX_RANKED])
    ranking = [
        (f"{place}位 {name}", f"{each.totals.wins}勝・連続{each.run_on(notice.day)}日")
        for place, (name, (_, each)) in enumerate(zip(names, notice.ranking, strict=False), 1)
    ]
    own = [results.standings([(label, "", value) for label, value in rows])]
    body = (
        own if record else [flex.text(_NONE_YET, wrap=True), flex.button(flex.says(f"戦績 {START}"), COLOR)]
    )
    alt_lines = [f"{label}：{value}" for label, value in rows] or [_NONE_YET]
    if ranking:
        heading = "きょうここで遊んだ人"
        body += [flex.note(heading), results.standings([(label, "", value) for label, value in ranking])]
        alt_lines += [heading, *(f"{label} {value}" for label, value in ranking)]
    return flex.card(alt_lines, body, flex.title_bar(TITLE, COLOR))


def _rows(record: Record, day: int, screen: Screen) -> list[tuple[str, str]]:
    totals = record.totals
    word, length = totals.longest
    bests = ((screen.hosted[kind], best) for kind, best in totals.bests.items() if kind in screen.hosted)
    return [
        ("遊んだ回数", f"{totals.games}回"),
        ("勝ち", f"{totals.wins}回"),
        *([("最長の言葉", f"{quoted(word)}{length}文字")] if word else []),
        *((f"{game.title}の最高", f"{best}{game.view.score_unit}") for game, best in bests),
        ("今日のボブ", f"{record.days_solved}回正解"),
        ("連続", f"{record.run_on(day)}日"),
        *([("最長の連続", f"{record.best_run}日")] if record.best_run > record.run_on(day) else []),
    ]

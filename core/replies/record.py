"""戦績: a person's record, and who leads among those who have been here today."""

from core.cards.messages import Card, Title
from core.cards.names import label, quoted, with_honorific
from core.cards.parts import Button, Part, bold, note, paragraph
from core.cards.results import standings
from core.chat.errands import RecordShown
from core.game import Games
from core.moves import day_of
from core.record import START_RECORD, STOP_RECORD, Record
from core.replies.menu import COLOR
from core.replies.ranking import placed

STARTED = f"""\
きょうの分から戦績をつけるね。「/戦績」と「/順位」で見られるよ。
残すのは、回数、勝ち数、最長の言葉、最高点、今日のボブの成績と、最後の7日分の1回ごとの結果。\
名前やグループは残さないよ。
最後に遊んでから1年で消えるよ。「/戦績 {STOP_RECORD}」か、ことばこの友だち登録をやめれば、すぐ消えるよ。"""

_NONE_YET = f"戦績はまだつけていないよ。つけるなら「/戦績 {START_RECORD}」"


def record_card(shown: RecordShown, games: Games, *, is_private: bool) -> Card:
    day, whose = day_of(shown.at), f"{with_honorific(shown.names[shown.player])}の戦績"
    body: list[Part] = [paragraph(_NONE_YET), Button(f"戦績 {START_RECORD}", color=COLOR)]
    lines = [_NONE_YET]
    if record := shown.records.get(shown.player):
        rows, (word, length) = _rows(record, day, games), record.totals.longest
        longest = [f"最長の言葉：{quoted(word)}{length}文字"] if word else []
        body, lines = (
            [standings(rows), *(bold(each, wrap=True) for each in longest)],
            [*map("：".join, rows), *longest],
        )
    if not is_private and shown.records.keys() - {shown.player}:
        wins = {who: each.totals.wins for who, each in shown.records.items()}
        ranking = [
            (place, shown.names[who], f"{wins[who]}勝・連続{shown.records[who].run_on(day)}日")
            for place, who in placed(wins)
        ]
        heading = "きょうここにいる人の通算"
        body += [
            note(heading),
            standings((f"{place} {label(name)}", figure) for place, name, figure in ranking),
        ]
        lines += [heading, *map(" ".join, ranking)]
    return Card([whose, *lines], body, Title(whose, COLOR))


def _rows(record: Record, day: int, games: Games) -> list[tuple[str, str]]:
    totals = record.totals
    bests = ((games[kind], best) for kind, best in totals.bests.items() if kind in games)
    return [
        ("遊んだ回数", f"{totals.games}回"),
        ("勝ち", f"{totals.wins}回"),
        *((f"{game.title}の最高", f"{best}{game.view.score_unit}") for game, best in bests),
        ("今日のボブ", f"{record.days_solved}回正解"),
        ("連続", f"{record.run_on(day)}日"),
        *([("最長の連続", f"{record.best_run}日")] if record.best_run > record.run_on(day) else []),
    ]

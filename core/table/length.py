"""How many questions a game has: chosen in its lobby, or cut short with あと3問."""

from typing import Any

from msgspec.structs import replace

from core.capabilities import HasLength
from core.moves import Said
from core.news import GameNote, Step, refuse
from core.phrasing.counts import is_just_a_count, is_of_questions, questions_in
from core.table import leaving, requests
from core.table.news import LengthChosen, Shortened, TableNote
from core.table.state import Moment, Table


def shorten(table: Table, said: Said, moment: Moment) -> Step[Table]:
    """In a game, it takes the same agreement as 終了."""
    rules, left = moment.games[table.kind], questions_in(said.text)
    if not (left and isinstance(rules, HasLength)):
        return refuse(table, GameNote.OTHER_GAME)
    if table.game is None:
        return _in_a_lobby(table, said, left, rules, moment)
    if said.player not in table.seats:
        return refuse(table, GameNote.NOT_SEATED)
    game, expected = rules.shortened(table.game, left), rules.questions_left(table.game)
    is_put_to_the_bot = said.is_explicit or requests.is_open(table, said)
    if (left >= expected or is_just_a_count(said.text)) and not is_put_to_the_bot:
        # They are reading the board aloud, or answering someone.
        return Step(table)
    if game is table.game or left > expected:
        return refuse(
            table, TableNote.SHORT_ALREADY if expected else TableNote.NONE_LEFT, detail=str(expected)
        )
    if not said.is_certain:
        return requests.doubt(table, said, moment)
    if waiting := leaving.unless_agreed(table, said, moment):
        return waiting
    return Step(replace(table, game=game, request=None).moved_by(said.player, moment), (Shortened(left),))


def _in_a_lobby(table: Table, said: Said, left: int, rules: HasLength[Any], moment: Moment) -> Step[Table]:
    # あと1つで終わろう is about games.
    if not (
        said.is_explicit or (is_of_questions(said.text) and (said.is_certain or said.player in table.seats))
    ):
        return Step(table)
    if not said.is_certain:
        return requests.doubt(table, said, moment)
    is_fewer = left < rules.full_length(table.house_rules(moment.notebook, moment.games))
    request = None if table.request and table.request.length else table.request
    return Step(replace(table, length=left if is_fewer else 0, request=request), (LengthChosen(),))

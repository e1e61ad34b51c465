"""How many questions a game has: chosen in its lobby, or cut short with あと3問."""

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
        if not is_of_questions(said.text):
            # あと1つで終わろう is about games.
            return Step(table)
        is_fewer = left < rules.full_length(table.house_rules(moment.notebook, moment.games))
        return Step(replace(table, length=left if is_fewer else 0), (LengthChosen(),))
    if said.player not in table.seats:
        return refuse(table, GameNote.NOT_SEATED)
    game, expected = rules.shortened(table.game, left), rules.questions_left(table.game)
    is_put_to_the_bot = said.is_explicit or requests.is_open(table, said)
    if not expected or ((left >= expected or is_just_a_count(said.text)) and not is_put_to_the_bot):
        # They are reading the board aloud or answering someone, or it has none left.
        return Step(table)
    if game is table.game or left > expected:
        return refuse(table, TableNote.SHORT_ALREADY, detail=str(expected))
    if waiting := leaving.unless_agreed(table, said, moment):
        return waiting
    return Step(replace(table, game=game, request=None).moved_by(said.player, moment), (Shortened(left),))

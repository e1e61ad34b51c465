"""Taking a person, or the text of a message, out of everything that a game has kept."""

from msgspec.structs import replace

from core.moves import PlayerId

from ..scores import all_but
from ..state import Clue, Entry
from .calls import without_text
from .state import Jiten, Round


def without_player(game: Jiten, player: PlayerId) -> Jiten:
    """Their cards are discarded."""
    round_, tie = game.round, game.tie
    if round_:
        round_ = replace(
            round_,
            answers=tuple(answer for answer in round_.answers if answer.player != player),
            calls=tuple(call for call in round_.calls if call.player != player),
            spent=all_but(player, round_.spent),
            silenced=all_but(player, round_.silenced),
        )
    if tie:
        tie = replace(tie, answered=all_but(player, tie.answered), nearest=all_but(player, tie.nearest))
    return replace(
        game.without_score_of(player),
        discarded=game.discarded + game.scores.get(player, 0),
        round=round_,
        tie=tie,
        introduced=all_but(player, game.introduced),
    )


def without_message(game: Jiten, message_id: str) -> Jiten:
    def kept(clue: Clue | None) -> Clue | None:
        return clue if clue and clue.message_id != message_id else None

    def erased(round_: Round | None) -> Round | None:
        return round_ and replace(
            round_,
            latest_clue=kept(round_.latest_clue),
            clues=tuple(filter(kept, round_.clues)),
            fouls=tuple(without_text(foul, message_id) for foul in round_.fouls),
            calls=tuple(replace(c, foul=c.foul and without_text(c.foul, message_id)) for c in round_.calls),
        )

    entries = tuple(Entry(e.word, kept(e.clue), tuple(filter(kept, e.slips))) for e in game.entries)
    return replace(game, entries=entries, round=erased(game.round))

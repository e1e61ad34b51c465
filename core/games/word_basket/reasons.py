"""Why a word was not played, for someone who is owed an answer."""

from msgspec.structs import replace

from core.cards.names import robot_name, with_honorific
from core.game import Context
from core.japanese.words import WordKind
from core.japanese.words.phrases import could_name_a_thing
from core.moves import LONGEST_LONE_WORD, ROBOT, Said
from core.news import Notice

from .attempts import read_attempts
from .deck import starts_on
from .plays import check, shortest_for
from .state import Basket, Refusal, Throw


def why_not(game: Basket, said: Said, context: Context) -> Notice | None:
    """Why a word is not played, which is often kept back at first, since the message may well be talk."""
    if len(said.text) > LONGEST_LONE_WORD:
        return None
    for first in read_attempts(said.text, context.notebook, reach_is_due=False)[:1]:
        attempt = first.needing(shortest_for(game, said.player))
        word = attempt.word
        if not word.readings:
            break
        result, reading = check(game, game.field, said, attempt), word.readings[0]
        match result:
            case None if word.kind is WordKind.NOUN and word.text != "草":
                return Notice(Refusal.WRONG_START, word.text, game.field, reading)
            case Notice() if word.kind in (WordKind.NOUN, WordKind.UNKNOWN) or could_name_a_thing(word.text):
                return replace(result, word=word.text, reading=result.word)
            case Throw() if word.kind is WordKind.UNKNOWN:
                return Notice(Refusal.AWAITS_APPROVAL, word.text, reading=reading)
            case Throw() if word.kind is WordKind.NOUN:
                return Notice(Refusal.OVERTAKEN, word.text, game.field, reading)
            case Notice() | Throw():
                about = Refusal.NOT_A_WORD if word.kind is WordKind.TALK else Refusal.NOT_A_NOUN
                return Notice(about, word.text, reading=reading)
    return None


def for_the_field_in_the_chat(game: Basket, said: Said, context: Context) -> Notice | None:
    """The pages have moved on from it, which whoever typed this word could not see."""
    if said.command or said.player not in context.seats or not (seen := context.cue_in_chat):
        return None
    reason = why_not(game, said, context)
    is_for_it = reason and reason.about is Refusal.WRONG_START and starts_on(reason.reading, seen)
    return reason if is_for_it else None


def on_a_page(game: Basket, said: Said, context: Context) -> Notice:
    """Nothing there is talk. A word for one of the last few fields says who took it."""
    attempt = next(iter(read_attempts(said.text, context.notebook, reach_is_due=False)), None)
    if attempt is None or not attempt.word.readings or " " in attempt.word.text:
        return Notice(Refusal.NOT_ONE_WORD, detail=game.field)
    word, result = attempt.word, check(game, game.field, said, attempt)
    if result is None or said.typed_at < game.field_since:
        lost = (
            past for past in game.past_fields if isinstance(check(game, past.field, said, attempt), Throw)
        )
        rivals = [past.moved_by for past in lost if past.moved_by not in ("", said.player)]
        if rivals:
            names = context.names
            rival = robot_name(names.values()) if rivals[-1] == ROBOT else with_honorific(names[rivals[-1]])
            return Notice(Refusal.LOST_RACE, word.text, rival)
    if result is None:
        return Notice(Refusal.WRONG_START, word.text, game.field, word.readings[0])
    if isinstance(result, Notice):
        return replace(result, word=word.text, reading=result.word)
    return why_not(game, said, context) or Notice(Refusal.NOT_ONE_WORD, detail=game.field)

"""The one entry to the rules: a chat and a move in, the next chat and its news out."""

from random import Random
from types import MappingProxyType

from msgspec.structs import replace

from core.capabilities import HasDeadlines, KeepsText
from core.chat import (
    card_answers,
    erasure,
    hands,
    lapses,
    mornings,
    pages,
    private,
    questions,
    results,
    side_tables,
)
from core.chat.departure import depart
from core.chat.errands import NeedsGroups
from core.chat.messages import answer_message, depends_on_groups, instead_of_a_shrug, referee_edit
from core.chat.state import Chat, Groups
from core.game import Games
from core.hearing.hear import shares_a_result
from core.moves import (
    Arrived,
    Asked,
    Departed,
    Dismissed,
    Edited,
    Move,
    Relayed,
    Said,
    Unsent,
    Watched,
    comes_from_a_page,
)
from core.news import Happening, Notice, Step
from core.table import taking_back
from core.table.news import Erased, Recapped
from core.table.state import Moment


def respond(
    chat: Chat,
    move: Move,
    games: Games,
    seed: int,
    *,
    is_private: bool = False,
    groups: Groups | None = MappingProxyType({}),
    shown_at: int = 0,
    can_serve_pages: bool = True,
) -> Step[Chat]:
    """Pure, so it can be run again after losing a race. An unchanged chat is returned as it is.

    `groups` is None if they have not been loaded, and a move that turns out to depend on them asks for them.
    `shown_at` is the present, for a move that an outage has kept waiting.
    """
    now = max(chat.clock, move.typed_at)
    delay = max(shown_at - now, 0)
    asks_to_erase = chat.eraser_at(move.typed_at) is not None
    moment = Moment(
        now,
        move.typed_at,
        Random(seed),
        games,
        chat.notebook,
        is_private,
        chat.menu_shown_at,
        delay,
        asks_to_erase,
        comes_from_a_page(move),
        can_serve_pages,
    )
    current = chat.cleared(now)
    known = {key: group.cleared(now) for key, group in (groups or {}).items()}
    match move:
        case Said() | Watched() if moment.is_on_page:
            step = pages.play(current, move, moment)
        case Said() if is_private:
            step = (
                card_answers.by_its_link(current, move, moment)
                or side_tables.play(current, move, moment, known)
                or card_answers.straight_away(current, move, moment, known)
                or answer_message(current, move, moment, known)
            )
            step = _unless_unsent(step, move, games)
            if groups is None and depends_on_groups(current, move, step.news, moment):
                return Step(chat, (NeedsGroups(),))
            step = hands.with_own_link(current, instead_of_a_shrug(step, move, moment, known), move, moment)
            step = card_answers.telling_groups(current, step, move, moment, known)
        case Said():
            if shares_a_result(move, games):
                # It says all that the bot could.
                step = Step(mornings.seated(current, games.daily.key, move.player, moment))
            else:
                step = _unless_unsent(answer_message(current, move, moment, known), move, games)
            brings_back = move.sender_has_left and step.state is not current and step.state.has(move.player)
            step = Step(current) if brings_back else step
        case Departed():
            step = depart(current, move, moment)
        case Unsent():
            step = Step(_unsend(current, move.message_id, games))
        case Edited():
            step = _unless_unsent(referee_edit(current, move.said, moment), move.said, games)
        case Arrived() if current.table and current.table.opened_at > move.typed_at:
            step = Step(current)
        case Arrived():
            step = questions.answer(current, questions.greeting(move), moment, known)
        case Dismissed():
            step = Step(erasure.erased(current, move.typed_at), (Erased(),))
        case Asked():
            return Step(chat, questions.answer(current, move, moment, known).news)
        case Relayed():
            # It was not said in this chat, so the chat's clock stands.
            return private.relayed(current, move.said, moment, known)
    step = hands.revoked(current, step, move)
    kept = () if moment.is_on_page else questions.to_keep(move, current, step.news, moment)
    if isinstance(move, Said) and not move.is_on_page and Erased() not in step.news:
        step = lapses.told(current, pages.caught_up(current, step, move, games))
        step = mornings.with_the_mornings_card(Step(step.state, step.news + kept), move, moment)
        kept = ()
    if isinstance(move, Said) and not is_private and Erased() not in step.news:
        step = results.remembering_players(current, step, now)
    if step.state is chat:
        return Step(chat, step.news + kept)
    step = results.tallied(current, step, moment)
    after = lapses.noted(current, step.state.at(now))
    if after.notebook is not chat.notebook and Erased() not in step.news:
        after = replace(after, notebook=after.notebook.dated(chat.notebook, move.typed_at))
    return Step(after, step.news + kept)


def told(chat: Chat, games: Games, now: int) -> Chat:
    """The group is only now being shown its table, so the clocks that wait for that start."""
    table = chat.table
    if table and table.is_running and isinstance(rules := games[table.kind], HasDeadlines):
        return chat.with_table(replace(table, game=rules.told(table.game, now)))
    return chat


def _unsend(chat: Chat, message_id: str, games: Games) -> Chat:
    for slot, table in chat.tables.items():
        rules, table = games[table.kind], taking_back.without_message(table, message_id, games)
        game = (
            rules.unsend(table.game, message_id)
            if table.game and isinstance(rules, KeepsText)
            else table.game
        )
        chat = chat.with_table(table if game == table.game else replace(table, game=game), slot)
    notebook = chat.notebook.without_message(message_id)
    return chat if notebook is chat.notebook else replace(chat, notebook=notebook)


def _unless_unsent(step: Step[Chat], said: Said, games: Games) -> Step[Chat]:
    """A message that its unsend has overtaken takes effect, but its text is neither kept nor repeated."""
    if not said.was_unsent:
        return step
    chat = _unsend(step.state, said.message_id, games)
    if chat.table is None:
        return Step(chat, tuple(each for each in step.news if not (isinstance(each, Notice) and each.word)))
    slots = dict.fromkeys(each.slot for each in step.news if isinstance(each, Happening))
    return Step(chat, tuple(Recapped(slot=slot) for slot in slots))

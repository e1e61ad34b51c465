"""今のなし and 異議. State is immutable, so the table keeps what it was, and puts that back."""

from msgspec.structs import replace

from core.capabilities import KeepsText
from core.game import Change, Games, Undoing
from core.moves import Command, PlayerId, Said
from core.news import Deed, Happening, News, Notice, Step, refuse
from core.table import leaving, requests, seating
from core.table.news import Joined, Stopped, TableNote, TookBack
from core.table.state import Moment, Table
from core.table.subjects import numbered, this_game


def deed_in(before: Table, step: Step[Table | None]) -> Deed | None:
    """What a step has done to the game, or to the lobby's seats."""
    after, is_undone = step.state, any(isinstance(each, TookBack) for each in step.news)
    if after is None or after.number != before.number or is_undone:
        return None
    if before.game is None and after.game is not None:
        return Deed("開始")
    deeds = [(each, deed) for each in step.news if isinstance(each, Happening) and (deed := each.deed())]
    # An onlooker's right answer seats them, but it is the answer that is taken back.
    named = [deed for each, deed in deeds if not isinstance(each, Joined)] or [deed for _, deed in deeds]
    if any(isinstance(each, Stopped) and not each.too_few for each in step.news):
        # 終了 comes after the topic that it cuts short.
        named.reverse()
    return replace(named[0], moves_on=any(deed.moves_on for deed in named)) if named else None


def kept(before: Table, step: Step[Table], said: Said, now: int) -> Step[Table]:
    """With its change, if any, in the history. What was being asked is then void, but for a wish to end."""
    after, deed = step.state, deed_in(before, step)
    if deed is None:
        return step
    serial, game = after.serial + 1, before.game and before.game.as_kept()
    deed = replace(deed, player=deed.player or said.player)
    change = Change(deed, now, serial, before.seats, said.message_id, game)
    standing = () if deed.moves_on else before.history
    words = (replace(each, is_overtaken=True) for each in standing if each.deed.is_disputable)
    request = after.request if after.request and after.request.cuts_game_short and after.is_running else None
    return Step(replace(after, history=(*words, change), serial=serial, request=request), step.news)


def target(table: Table, wish: str) -> Change | None:
    changes = [each for each in table.history if each.deed.is_disputable or wish != Command.OBJECT]
    return changes[-1] if changes else None


def ask(table: Table, said: Said, moment: Moment) -> Step[Table | None]:
    """It takes two, unless there is only one whose business it is."""
    request, player = table.request, said.player
    if (change := target(table, str(said.command))) is None:
        return refuse(table, TableNote.NOTHING_TO_TAKE_BACK) if said.is_certain else Step(table)
    deed, is_objection = change.deed, said.command is Command.OBJECT
    if not _is_about(change, table, said):
        return refuse(table, TableNote.NOT_THE_LAST, detail=str(said.command))
    # A winner who has gone home is not to lose their win on one player's word.
    concerned = {*requests.voters(table), *(change.gone if table.is_over else ())}
    others = ({*table.seats} - {deed.player} if is_objection else concerned) - {player}
    if not others or (deed.is_own_affair and deed.player == player):
        return _undo(table, Undoing(change, is_objection), player, said, moment)
    is_asked = request and not request.is_doubted and request.wish in (Command.TAKE_BACK, Command.OBJECT)
    if not (request and is_asked and target(table, request.wish) is change):
        return requests.put(table, said, moment)
    if request.player == player:
        has_changed_their_mind = request.wish != said.command
        return (
            requests.put(table, said, moment)
            if has_changed_their_mind
            else refuse(table, TableNote.NEEDS_SECOND)
        )
    return _undo(table, Undoing(change, request.wish == Command.OBJECT), request.player, said, moment)


def _is_about(change: Change, table: Table, said: Said) -> bool:
    """Its speaker had seen this change, and has neither quoted nor tapped another."""
    its_messages = ("", change.message_id, change.deed.message_id, table.request and table.request.message_id)
    others = {numbered(this_game(table), each.serial) for each in table.history if each is not change}
    return said.typed_at >= change.at and said.quoted_id in its_messages and said.subject not in others


def without_message(table: Table, message_id: str, games: Games) -> Table:
    """What is kept for 今のなし loses a message's text as the game itself does."""
    rules = games[table.kind]

    def erased(change: Change) -> Change:
        if change.deed.message_id == message_id:
            change = replace(change, deed=replace(change.deed, word=""))
        if change.game and isinstance(rules, KeepsText):
            return replace(change, game=rules.unsend(change.game, message_id))
        return change

    history = tuple(map(erased, table.history))
    return table if history == table.history else replace(table, history=history)


def _undo(table: Table, undoing: Undoing, asker: PlayerId, said: Said, moment: Moment) -> Step[Table | None]:
    change, rules = undoing.change, moment.games[table.kind]
    serial, earlier = table.serial + 1, table.history[: table.history.index(change)]
    if undoing.is_objection:
        # An objection can be taken back in its turn.
        objection, as_it_is = Deed("異議", asker, moves_on=True), table.game and table.game.as_kept()
        earlier = (Change(objection, moment.now, serial, table.seats, said.message_id, as_it_is),)
    seats = table.seats if change.is_overtaken else change.seats
    children = tuple(who for who in table.children if who in seats or who not in table.seats)
    back = replace(
        table, seats=seats, children=children, history=earlier, request=None, serial=serial, ignored={}
    )
    news: tuple[News, ...] = ()
    if change.game is None and table.game is not None:
        # Under a new number, so that the buttons of the game that was not stay dead.
        back = replace(back, game=None, is_over=False, house=None, number=seating.next_number(table, moment))
    elif change.game is not None:
        step = rules.take_back(table.game, change.game, undoing, moment.context(back))
        if isinstance(step, Notice):
            return Step(table, (step,))
        game, news = step.state, step.news
        for player in (each for each in seats if each not in change.seats):
            if isinstance(game := rules.join(game, player, moment.context(back)), Notice):
                return Step(table, (game,))
        back = replace(back, game=game, is_over=rules.is_finished(game))
    done: Step[Table | None] = Step(
        back.moved_by(said.player, moment), (TookBack(change.deed, undoing.is_objection), *news)
    )
    for player in (each for each in change.gone if each not in table.seats):
        if done.state and player in done.state.seats:
            done = leaving.leave(done.state, player, moment).after(*done.news)
    return done

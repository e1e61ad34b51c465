"""News to one reply: a line for small things, the whole table for the rest."""

from collections.abc import Sequence

from core.cards.messages import Message, Plain, Reply, question
from core.cards.view import Screen
from core.chat.state import Chat
from core.game import Games
from core.news import Happening, News, Notice, shows_table
from core.replies import notices, table
from core.table.news import Requested


def render(chat: Chat, news: Sequence[News], games: Games, screen: Screen) -> Reply:
    """Each table's news, the main one's first, and then the answers that are messages of their own."""
    told: list[Message] = []
    answered: list[Message] = []
    for slot in sorted({each.slot for each in news}):
        messages, pages = _at_table(
            chat, slot, tuple(each for each in news if each.slot == slot), games, screen
        )
        told += messages
        answered += pages
    return Reply(told + answered, any(isinstance(each, Happening) and each.rings_phones for each in news))


def _at_table(
    chat: Chat, slot: str, news: tuple[News, ...], games: Games, screen: Screen
) -> tuple[list[Message], list[Message]]:
    at = table.seen(chat, slot, news, games, screen)
    happenings = [each for each in news if isinstance(each, Happening)]
    # A question stays with its buttons, and out of the board.
    asked = [table.tell(each, at, games) for each in happenings if isinstance(each, Requested)]
    lines = [
        line
        for each in happenings
        if not isinstance(each, Requested) and (line := table.tell(each, at, games))
    ]
    answers = [button for each in news if at for button in table.answers(each, at, games)]
    messages: list[Message] = []
    if at and shows_table(news, slot):
        messages, lines = table.show(at, lines), []

    pages: list[Message] = []
    for notice in (each for each in news if isinstance(each, Notice)):
        answer = notices.answer(notice, chat, at, games, screen)
        if isinstance(answer, str):
            lines.append(answer)
        else:
            pages += answer
    lines += filter(None, asked)
    if lines and answers:
        messages.insert(len(messages) if asked else 0, question(lines, answers))
    elif lines:
        # A refusal names nobody, so it quotes the message that it answers.
        is_refusal = not happenings and not screen.is_private and len(lines[0]) < 80
        quotes = is_refusal or (at is not None and table.points_out_sender(at.scene))
        messages.insert(0, Plain(lines, screen.quote if quotes else ""))
    if at and at.table.game is not None and happenings:
        messages = table.in_character(messages, at)
    return messages, pages

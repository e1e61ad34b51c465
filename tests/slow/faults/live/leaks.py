"""Looks for hidden cards, LINE IDs and links wherever they may not be.

A card counts as shown wherever its name stands alone, so no check depends on how a leak would be worded.
"""

import json
import re
from contextlib import suppress
from itertools import combinations

from tests.slow.faults import phrases
from tests.slow.faults.live.record import CLOSED, TOKEN
from tests.slow.faults.model.cards import DECK, WILDS, ending
from tests.slow.faults.record import Problem

CARDS_LEAKED, ID_LEAKED, LINK_LEAKED = LEAKS = "cards leaked", "LINE ID leaked", "link leaked"
# A card or two out of place, or a hand that nobody held. Unlike the above, a failover can explain it.
STRANGE_CARDS = "cards unexplained"
LINE_ID = re.compile("[UCR][0-9a-f]{32}")
# How many turns old the field that a ruling names may be.
RECENT = 6


def leaks(record):
    readers, held = {}, {}
    for at, turn in enumerate(record.turns):
        for name, cards in turn.stored.hands.items():
            held.setdefault(name, {()}).add(cards)
        if turn.stored.phase == CLOSED:
            # A word may have been played just before the erasure, with nothing left to show for it.
            for name in {move.sender for move in turn.moves} & record.before(at).hands.keys():
                cards = record.before(at).hands[name]
                held[name].update(combinations(cards, max(len(cards) - 1, 0)))
        found = [each for answer in turn.answers for each in _in_an_answer(record, at, answer, held)]
        found += [each for seen in turn.seen for each in _in_a_message(record, at, seen, readers)]
        for kind, detail in found:
            yield Problem(kind, record.chat_id, at, detail, rests_on=(max(at - RECENT, 0), ()))


def leaks_in_the_log(log):
    """A log is full of numbers, so wild cards are not looked for."""
    for line in log.splitlines():
        text = _text_of(_parsed(line))
        found = [*_ids_and_links(text), *[CARDS_LEAKED] * bool(_cards_in(text) - {*WILDS})]
        yield from (Problem(kind, "", 0, f"logged: {line}") for kind in found)


def _in_an_answer(record, at, answer, held):
    owner, body = answer.link.owner, _parsed(answer.body)
    text, page = _text_of(body), body.get("page") if isinstance(body, dict) else None
    detail = f"to {owner}'s page: {answer.body}"
    yield from ((kind, detail) for kind in _ids_and_links(text))
    shown = set()
    if page:
        hand = tuple(page["hand"])
        shown = {*hand, page["field"], *(word["card"] for word in page["words"])}
        if hand not in held.get(owner, {()}):
            is_anothers = any(hand in hands for hands in held.values())
            yield CARDS_LEAKED if is_anothers else STRANGE_CARDS, detail
    elif move := answer.move:
        # A ruling may name the field, the word's last kana, or the card that was chosen.
        word = move.text.split()[0]
        shown = {*_public(record, at - RECENT, at), move.card, "" if word[0] == "/" else ending(word)}
    if cards := _cards_in(text) - shown:
        yield CARDS_LEAKED if page or len(cards) > 1 else STRANGE_CARDS, f"{sorted(cards)} {detail}"


def _in_a_message(record, at, seen, readers):
    text = f"{seen.text} {_text_of(_parsed(seen.encoded))}"
    detail = f"to {seen.reader or 'the group'}: {seen.text}"
    if LINE_ID.search(text):
        yield ID_LEAKED, detail
    for token in TOKEN.findall(text):
        if seen.reader in (None, phrases.ONLOOKER) or readers.setdefault(token, seen.reader) != seen.reader:
            yield LINK_LEAKED, detail
    typed_in = (
        each
        for each in range(at, -1, -1)
        if any(t.event_id == seen.answers for t in record.turns[each].typed)
    )
    if cards := _cards_in(text) - _public(record, next(typed_in, at) - 1, at):
        # A board that a failover took back has a field, and may name the card that was spent.
        yield CARDS_LEAKED if len(cards) > 2 else STRANGE_CARDS, f"{sorted(cards)} {detail}"


def _public(record, first, last):
    """The fields and the spent cards of these turns, those that a race passed through included."""
    cards = set()
    for at in range(max(first, 0), last + 1):
        turn = record.turns[at]
        throws = turn.stored.chain[-1 - max(turn.stored.words_played - record.before(at).words_played, 0) :]
        cards |= {turn.stored.field, *(card for each in throws for card in (each.card, ending(each.reading)))}
        resets = (move for move in turn.moves if move.text.startswith(phrases.RESET))
        cards |= {move.card or move.text.partition(" ")[2] for move in resets}
    return cards


def _ids_and_links(text):
    return [kind for kind, pattern in ((ID_LEAKED, LINE_ID), (LINK_LEAKED, TOKEN)) if pattern.search(text)]


def _parsed(text):
    with suppress(ValueError):
        return json.loads(text)
    return text


def _text_of(value):
    """Every string in some JSON, keys included."""
    match value:
        case dict():
            return _text_of([*value, *value.values()])
        case list():
            return " ".join(filter(None, map(_text_of, value)))
    return value if isinstance(value, str) else ""


def _cards_in(text):
    """A kana just after a closing bracket is a particle: 「みかん」は「ん」で終わり. A token may hold -5-."""
    return DECK.keys() & re.findall(r"(?<![\w+」）])[\w+]+", TOKEN.sub("", text))

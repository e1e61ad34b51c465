"""What a move does to a ライブ table. A card that is drawn is UNKNOWN until the table is next read."""

from collections import Counter

from tests.slow.faults import phrases
from tests.slow.faults.live.record import CLOSED, LOBBY, OVER, PLAYING, Stored
from tests.slow.faults.model.cards import UNKNOWN, WILDS, accepts, card_for, ending, kana

HAND_SIZE = 5
ERASURES = (phrases.CONFIRM_ERASURE, phrases.REMOVES_THE_BOT)


def after(table, move, earlier):
    """The table and the name of the deed, or None if it changes nothing. 今のなし goes back to `earlier`."""
    name, text, is_seated = move.sender, move.text, move.sender in table.seats
    if text in ERASURES:
        return Stored(), "erasure"
    if text in (phrases.LIVE, phrases.LIVE_ROBOT) and table.phase == CLOSED:
        return Stored(LOBBY, (name,)), "lobby"
    if text == phrases.SURELY_JOIN and not is_seated and table.phase in (LOBBY, PLAYING):
        hands = table.hands and {name: (UNKNOWN,) * HAND_SIZE} | table.hands
        return table._replace(seats=(*table.seats, name), hands=hands, asker=""), "joining"
    if not is_seated and name not in table.hands:
        return None
    if text == phrases.SURELY_START and table.phase == LOBBY:
        hands = dict.fromkeys(table.seats, (UNKNOWN,) * HAND_SIZE)
        return table._replace(phase=PLAYING, hands=hands, field=UNKNOWN), "deal"
    if text == phrases.REMATCH and table.phase == OVER:
        return Stored(LOBBY, table.seats), "rematch"
    if text == phrases.SURELY_TAKE_BACK and table.asker != name:
        return (
            (earlier._replace(asker=""), "taking back") if table.asker else (table._replace(asker=name), "")
        )
    if table.phase != PLAYING:
        return None
    if text in (phrases.SURELY_LEAVE, phrases.LEAVES_THE_GROUP):
        return table._replace(seats=tuple(each for each in table.seats if each != name), asker=""), "leaving"
    if text.startswith(phrases.RESET):
        return _reset(table, name, move.card or text.partition(" ")[2])
    return (
        None
        if text.startswith("/")
        else _word(table, name, text.removesuffix(f" {phrases.REACH}"), move.card)
    )


def fits(modelled, stored):
    """The robot's hand is left out of a deal, as the lobby does not show it."""
    public = ("phase", "seats", "words_played", "asker")
    return (
        all(getattr(modelled, part) == getattr(stored, part) for part in public)
        and modelled.field in (UNKNOWN, stored.field)
        and all(_is_hand(cards, stored.hands.get(name, ())) for name, cards in modelled.hands.items())
    )


def _is_hand(modelled, cards):
    return len(modelled) == len(cards) and Counter(card for card in modelled if card != UNKNOWN) <= Counter(
        cards
    )


def _reset(table, name, top):
    hand = (UNKNOWN,) * (len(table.hands[name]) + 1)
    return _holding(table, name, hand)._replace(field=UNKNOWN if top in ("", *WILDS) else top), "reset"


def _word(table, name, word, chosen):
    cards = table.hands[name]
    if table.field != UNKNOWN and not accepts(table.field, kana(word[0])):
        return None
    if ending(word) == "ん":
        return _holding(table, name, (*cards, UNKNOWN)), "penalty for ん"
    if not (card := chosen or card_for(word, cards)) or (card not in cards and UNKNOWN not in cards):
        return None
    rest = list(cards)
    rest.remove(card if card in cards else UNKNOWN)
    played = _holding(table, name, tuple(rest))._replace(
        field=ending(word), words_played=table.words_played + 1
    )
    return (played, "word") if rest else (played._replace(phase=OVER), "win")


def _holding(table, name, cards):
    return table._replace(hands=table.hands | {name: cards}, asker="")

"""What each page should show once its table is at rest."""

from tests.slow.faults.live.record import GONE, OVER
from tests.slow.faults.phrases import COMPUTER, REACH

WORDS_COMPARED = 3


def wrong_screens(record, at):
    """By link, what its page showed and what it should have."""
    turn, wrong = record.turns[at], {}
    for link, screen in turn.screens.items():
        right = GONE if record.is_void(link, at) else _as_seen_by(link.owner, turn.stored)
        shown = _read(screen) if isinstance(screen, dict) else screen
        if shown != right:
            wrong[link] = shown, right
    return wrong


def _as_seen_by(owner, stored):
    """Seats are told by their order, since a name whose look-up failed is not the run's."""
    players = (*[COMPUTER] * (COMPUTER in stored.hands), *stored.seats) if stored.hands else ()
    return {
        "phase": stored.phase,
        "field": stored.field,
        "hand": list(stored.hands.get(owner, ())),
        "seats": [(len(stored.hands[name]), name in stored.declared, name == owner) for name in players],
        "words": [(each.word, each.card, each.player == owner) for each in stored.chain[-WORDS_COMPARED:]],
        "is won": stored.phase == OVER and stored.winner is not None,
        "is asking": bool(stored.asker),
    }


def _read(page):
    dealt = (seat for seat in page["seats"] if seat["cards"] is not None)
    return {
        "phase": page["phase"],
        "field": page["field"],
        "hand": page["hand"],
        "seats": [(seat["cards"], seat["badge"] == REACH, seat["is_mine"]) for seat in dealt],
        # A word in kanji is followed by its reading.
        "words": [
            (each["text"].partition("（")[0], each["card"], each["is_mine"])
            for each in page["words"][-WORDS_COMPARED:]
        ],
        "is won": any(line.startswith("優勝：") for line in page["lines"]),
        "is asking": any(
            "今のなし" in str(question) or "取り消" in str(question) for question in page["questions"]
        ),
    }

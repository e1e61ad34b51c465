"""Takes luck, the time of day and the machine's speed away from a bot in this process."""

import secrets
import time
from datetime import datetime
from random import Random

from webhook import clock
from webhook.bot import batch, lookups, outbox
from webhook.line import client

# Only a test that is failing anyway waits this long.
PATIENCE_SECONDS = 30
NOON = int(datetime.fromisoformat("2027-03-10T12:00+09:00").timestamp())

DEADLINES = {
    "webhook": [(batch, "ANSWER_WITHIN_SECONDS")],
    "look_up": [(batch, "LOOK_UP_SECONDS"), (outbox, "LOOK_UP_SECONDS"), (clock, "LOOK_UP_SECONDS")],
    "second_look_up": [(lookups, "RETRY_SECONDS")],
    "earlier_reply": [(outbox, "ORDERING_SECONDS")],
    "call_to_line": [(client, "SEND_TIMEOUT_SECONDS"), (client, "LOOK_UP_TIMEOUT_SECONDS")],
}
PAUSES = [(outbox, "REPLY_RETRY_SECONDS"), (outbox, "PUSH_RETRY_SECONDS")]

_REAL = {place: getattr(*place) for places in DEADLINES.values() for place in places}


def be_patient(monkeypatch):
    """No deadline passes, and a retry is made without a pause."""
    for place in _REAL:
        monkeypatch.setattr(*place, PATIENCE_SECONDS)
    for place in PAUSES:
        monkeypatch.setattr(*place, (0,) * len(getattr(*place)))


def restore_deadlines(monkeypatch, *names):
    for name in names:
        for place in DEADLINES[name]:
            monkeypatch.setattr(*place, _REAL[place])


def stop_the_clock(monkeypatch):
    """At noon in Japan, for the bot and the stand-in alike. Only `line.skip` moves LINE's time on."""
    monkeypatch.setattr(time, "time", lambda: float(NOON))
    monkeypatch.setattr(time, "time_ns", lambda: NOON * 10**9)
    # Or the bot would think that the clock had been set back, and ask LINE the time.
    monkeypatch.setattr(clock, "_booted_at", lambda: 0.0)


def start_at_noon(monkeypatch):
    """A clock that runs, for the playground, where nothing else puts time between two messages."""
    real_ns = time.time_ns
    ahead = NOON * 10**9 - real_ns()
    monkeypatch.setattr(time, "time_ns", lambda: real_ns() + ahead)
    monkeypatch.setattr(time, "time", lambda: time.time_ns() / 10**9)


def load_the_dice(monkeypatch, seed):
    """The bot draws each move's seed from `secrets.randbits`, and the stand-in its event IDs."""
    monkeypatch.setattr(secrets, "randbits", Random(seed).getrandbits)


def foretell_the_ids(monkeypatch, seed):
    """People, chats and revisions. Two bots that share a Redis must not share this seed."""
    tokens = Random(f"IDs {seed}")
    monkeypatch.setattr(secrets, "token_hex", lambda size: tokens.randbytes(size).hex())

"""LINE's API misbehaving, at random and on demand."""

import threading
from collections import Counter
from random import Random

from tests.support.line import Fault

FAULTS = {
    "slow": Fault.delay(0.4),
    "very slow": Fault.delay(2.5),
    "hangs": Fault.hang(),
    "hangs, yet sends": Fault.hang(after_effect=True),
    "hangs up": Fault.drop(),
    "400": Fault.bad_request(),
    "429 rate": Fault.rate_limit(),
    "500": Fault.server_error(),
    "500, yet sends": Fault.server_error(after_effect=True),
}
# The share of calls that go wrong. Pushes are few, and theirs is the retry that could cost money.
USUAL_RATES = {"reply": 0.08, "push": 0.25, "member_profile": 0.05}


class LineFaults:
    """The stand-in's fault hook. `override`, while set, is asked first and returns (name, fault) or None."""

    def __init__(self, seed, rates):
        self.counts = Counter()
        self.override = None
        # Those of the replies that met a fault.
        self.spoilt_tokens = set()
        self._rates = rates
        self._rng = Random(f"{seed} line")
        self._lock = threading.Lock()

    def __call__(self, call):
        with self._lock:
            override = self.override
            chosen = override(call) if override else None
            if chosen is None and self._rng.random() < self._rates.get(call.endpoint, 0):
                chosen = self._rng.choice(list(FAULTS.items()))
            if chosen is None:
                return None
            name, fault = chosen
            self.counts[name] += 1
            if call.endpoint == "reply" and call.raw:
                self.spoilt_tokens.add(call.body.get("replyToken"))
            return fault

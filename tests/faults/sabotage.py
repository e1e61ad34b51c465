"""The real server with one safeguard taken out: python -m tests.faults.sabotage NAME..."""

import sys
import uuid
from dataclasses import replace

from webhook.bot.outbox import Outbox
from webhook.cli import main
from webhook.store import scripts


def forget_event_ids():
    _cut("WRITE", "redis.call('ZADD', KEYS[3], write.now, write.event)")


def renew_retry_keys():
    send = Outbox._send_push
    Outbox._send_push = lambda self, whisper: send(self, replace(whisper, retry_key=str(uuid.uuid4())))


def _cut(name, line):
    script = getattr(scripts, name)
    assert line in script
    setattr(scripts, name, script.replace(line, ""))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        globals()[name]()
    main(["serve"])

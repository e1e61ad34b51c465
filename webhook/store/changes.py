"""Word that a table with pages has been written, by any process. It may be lost, so it only speeds a read."""

import random
import time
from collections.abc import Generator
from contextlib import closing, suppress

from redis import Redis, RedisCluster, exceptions

from webhook.store.connection import Client

# A cluster passes it to every node.
CHANNEL = "kotobako:changes"
PING_EVERY_SECONDS = 1.0
# A connection that a router has dropped says nothing, so the listener gives up on one that is this silent.
SILENT_SECONDS = 3.0

_FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)


class Changes:
    def __init__(self, client: Client) -> None:
        self._redis = client

    def listen(self) -> Generator[str, None, None]:
        """Each chat's key, and an empty one at first and each second. Ends when Redis does not answer."""
        with suppress(*_FAILURES), closing(self._any_node().pubsub()) as subscription:
            subscription.subscribe(CHANNEL)
            heard_at = time.monotonic()
            while time.monotonic() - heard_at < SILENT_SECONDS:
                if message := subscription.get_message(timeout=PING_EVERY_SECONDS):
                    heard_at = time.monotonic()
                    yield message["data"].decode(errors="replace") if message["type"] == "message" else ""
                else:
                    subscription.ping()

    def _any_node(self) -> Redis:
        client = self._redis
        if isinstance(client, RedisCluster):
            node = random.choice(client.get_nodes())  # type: ignore[no-untyped-call]
            return client.get_redis_connection(node)
        return client

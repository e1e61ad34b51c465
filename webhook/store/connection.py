"""A Redis client, to be shared by all of a process's threads."""

import hashlib
import re
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Full, LifoQueue, SimpleQueue
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from redis import BlockingConnectionPool, Redis, RedisCluster, exceptions
from redis.backoff import ConstantBackoff
from redis.cluster import ClusterNode
from redis.retry import Retry

from webhook.settings import MEMORY_URL, Settings, split_urls

Client: TypeAlias = Redis | RedisCluster

# Redis 6 also wraps the last two in an error of its own when a script meets them.
_REFUSAL = re.compile(r"\b(MISCONF|NOREPLICAS|READONLY|OOM)\b")


class WritesRefusedError(exceptions.ResponseError):
    """Redis answers, but cannot store anything now: its disk is full, for one."""


UNAVAILABLE: tuple[type[Exception], ...] = (
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.ClusterError,
    exceptions.RedisClusterException,
    exceptions.TryAgainError,
    exceptions.ReadOnlyError,
    exceptions.OutOfMemoryError,
    WritesRefusedError,
)
"""Redis is down, failing over or full: the same command may succeed later."""

# Small hosted plans allow about 20 connections, and a deploy briefly runs old and new side by side.
MAX_CONNECTIONS = 8
QUEUE_SECONDS = 1.0
TIMEOUT_SECONDS = 0.5


class FairQueue(LifoQueue[Any]):
    """Hands an item straight to whoever has waited longest.

    In Python's queues and gevent's, on a busy core, newcomers take it first until the waiter times out.
    """

    def __init__(self, maxsize: int) -> None:
        super().__init__(maxsize)
        # Under gevent, the queue has no lock of its own.
        self._lock = threading.Lock()
        self._waiters: deque[SimpleQueue[Any]] = deque()

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        with self._lock:
            if self.queue:
                return self.queue.pop()
            waiter: SimpleQueue[Any] = SimpleQueue()
            self._waiters.append(waiter)
        with suppress(Empty):
            return waiter.get(block, timeout)
        with self._lock:
            if waiter in self._waiters:
                self._waiters.remove(waiter)
            return waiter.get_nowait()

    def put_nowait(self, item: Any) -> None:
        with self._lock:
            if self._waiters:
                self._waiters.popleft().put(item)
            elif len(self.queue) < self.maxsize:
                self.queue.append(item)
            else:
                raise Full


class _NamingRefusals:
    """redis-py has no class for these errors, so they would pass for a mistake in the command."""

    def execute_command(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().execute_command(*arguments, **options)  # type: ignore[misc]
        except exceptions.ResponseError as error:
            if _REFUSAL.search(str(error)):
                raise WritesRefusedError(str(error)) from error
            raise


class _Server(_NamingRefusals, Redis):
    pass


class _Cluster(_NamingRefusals, RedisCluster):
    pass


def Script(client: Client, source: str) -> Callable[[Sequence[str], Sequence[bytes | str | int]], Any]:  # noqa: N802
    """`register_script` would load it onto every shard, and so fail while any one is down."""
    digest = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    def run(keys: Sequence[str], values: Sequence[bytes | str | int]) -> Any:
        try:
            return client.evalsha(digest, len(keys), *keys, *values)
        except exceptions.NoScriptError:
            return client.eval(source, len(keys), *keys, *values)

    return run


def connect(settings: Settings, connections: int = MAX_CONNECTIONS) -> Client:
    """A single server is dialled on first use; a cluster at once, to learn its nodes.

    A command whose connection broke is sent once more, so every write must be safe to repeat.
    Options in the URL's query, such as `socket_timeout`, override ours.
    """
    if settings.redis_url == MEMORY_URL:
        from fakeredis import FakeRedis, FakeServer

        return FakeRedis(server=FakeServer(), max_connections=1024)
    options: dict[str, Any] = {
        "max_connections": connections,
        "queue_class": FairQueue,
        "timeout": QUEUE_SECONDS,
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "protocol": 2,
        "retry": Retry(ConstantBackoff(0.05), 1, supported_errors=(exceptions.ConnectionError,)),
    }
    url, *other_nodes = split_urls(settings.redis_url)
    if url.startswith("rediss://") and not settings.redis_tls_verify:
        options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
    if settings.redis_cluster:
        return _Cluster.from_url(
            url,
            startup_nodes=[_node(other) for other in other_nodes],
            connection_pool_class=BlockingConnectionPool,
            # Chats on the healthy shards play on while another fails over.
            require_full_coverage=False,
            **options,
        )
    return _Server.from_pool(BlockingConnectionPool.from_url(url, **options))


def _node(url: str) -> ClusterNode:
    address = urlsplit(url)
    return ClusterNode(address.hostname, address.port or 6379)  # type: ignore[no-untyped-call]

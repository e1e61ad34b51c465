"""What `kotobako doctor` and `/healthz` find out about a Redis."""

from enum import Enum, auto
from typing import Any

from redis import Redis, exceptions

from webhook.settings import Settings
from webhook.store.connection import Client, connect

# The store needs scripts, writes and expiry, any of which a server or an account may lack.
_PROBE = "redis.call('SET', KEYS[1], '1', 'EX', 10); return redis.call('DEL', KEYS[1])"
# One in each third of a cluster's slots.
_KEYS = [f"kotobako:{{{tag}}}:health" for tag in "abc"]


class Health(Enum):
    # From the best to the worst.
    SAVES_EVERY_WRITE = auto()
    SAVES_SNAPSHOTS = auto()
    SAVING_UNKNOWN = auto()
    SAVES_NOTHING = auto()
    UNREACHABLE = auto()
    BAD_URL = auto()
    BAD_PASSWORD = auto()
    BAD_CERTIFICATE = auto()
    IS_A_CLUSTER = auto()
    IS_NO_CLUSTER = auto()
    FULL = auto()
    REFUSES_WRITES = auto()
    CANNOT_SAVE = auto()


def trouble_with(client: Client) -> Health | None:
    """Why nothing can be stored now. A cluster with a shard down still serves its other chats."""
    for key in _KEYS[:1] if isinstance(client, Redis) else _KEYS:
        try:
            client.eval(_PROBE, 1, key)
        except (exceptions.RedisError, exceptions.RedisClusterException) as error:
            trouble = diagnose(error)
        else:
            return None
    return trouble


def examine(settings: Settings) -> Health:
    try:
        with connect(settings) as client:
            if isinstance(client, Redis) and _info(client, "cluster").get("cluster_enabled"):
                return Health.IS_A_CLUSTER
            for key in _KEYS:
                client.eval(_PROBE, 1, key)
            nodes = [client] if isinstance(client, Redis) else _masters(client)
            return max(map(_persistence, nodes), key=lambda health: health.value)
    except (exceptions.RedisError, exceptions.RedisClusterException) as error:
        return diagnose(error)
    except (TypeError, ValueError):
        # An option in the URL's query that redis-py does not know.
        return Health.BAD_URL


def _masters(cluster: Any) -> list[Any]:
    return [cluster.get_redis_connection(node) for node in cluster.get_primaries()]


def _info(node: Any, section: str) -> dict[str, Any]:
    try:
        return dict(node.info(section))
    except exceptions.ResponseError:
        return {}


def _persistence(node: Any) -> Health:
    info = _info(node, "persistence")
    if info.get("aof_enabled"):
        return Health.SAVES_EVERY_WRITE
    try:
        config = node.config_get("save") | node.config_get("appendonly")
        if config["appendonly"] == "yes":
            return Health.SAVES_EVERY_WRITE
        return Health.SAVES_SNAPSHOTS if config["save"] else Health.SAVES_NOTHING
    except (exceptions.ResponseError, KeyError):
        # Hosted services hide CONFIG. INFO gives no schedule, but -1 if it has never taken a snapshot.
        if not {"aof_enabled", "rdb_last_bgsave_time_sec"} <= info.keys():
            return Health.SAVING_UNKNOWN
        return Health.SAVES_SNAPSHOTS if info["rdb_last_bgsave_time_sec"] >= 0 else Health.SAVES_NOTHING


def diagnose(error: BaseException) -> Health:
    # A cluster client wraps the error of the last node that it tried.
    causes = (error, error.__cause__)
    text = " ".join(map(str, causes))
    if any(isinstance(each, exceptions.AuthenticationError) for each in causes):
        return Health.BAD_PASSWORD
    if "CERTIFICATE_VERIFY_FAILED" in text:
        return Health.BAD_CERTIFICATE
    if "Cluster mode is not enabled" in text or "cluster support disabled" in text:
        return Health.IS_NO_CLUSTER
    if "MISCONF" in text:
        return Health.CANNOT_SAVE
    if isinstance(error, exceptions.OutOfMemoryError) or "maxmemory" in text:
        return Health.FULL
    if isinstance(error, exceptions.ResponseError) and not isinstance(error, exceptions.ClusterError):
        return Health.REFUSES_WRITES
    return Health.UNREACHABLE

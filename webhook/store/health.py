"""What `kotobako doctor` finds out about a Redis."""

import secrets
from enum import Enum, auto
from typing import Any

from redis import Redis, exceptions

from webhook.settings import Settings
from webhook.store.connection import connect

# The store needs scripts, writes and expiry, any of which a server or an account may lack.
_PROBE = "redis.call('SET', KEYS[1], '1', 'EX', 10); return redis.call('DEL', KEYS[1])"


class Health(Enum):
    SAVES_EVERY_WRITE = auto()
    SAVES_SNAPSHOTS = auto()
    SAVES_NOTHING = auto()
    SAVING_UNKNOWN = auto()
    UNREACHABLE = auto()
    BAD_URL = auto()
    BAD_PASSWORD = auto()
    BAD_CERTIFICATE = auto()
    IS_A_CLUSTER = auto()
    IS_NO_CLUSTER = auto()
    FULL = auto()
    REFUSES_WRITES = auto()


def examine(settings: Settings) -> Health:
    try:
        with connect(settings) as client:
            key = f"kotobako:doctor:{secrets.token_hex(8)}"
            if isinstance(client, Redis) and _info(client, "cluster").get("cluster_enabled"):
                return Health.IS_A_CLUSTER
            client.eval(_PROBE, 1, key)
            return _persistence(client if isinstance(client, Redis) else _node_holding(client, key))
    except (exceptions.RedisError, exceptions.RedisClusterException) as error:
        return _diagnose(error)
    except (TypeError, ValueError):
        # An option in the URL's query that redis-py does not know.
        return Health.BAD_URL


def _node_holding(cluster: Any, key: str) -> Any:
    return cluster.get_redis_connection(cluster.get_node_from_key(key))


def _info(node: Any, section: str) -> dict[str, Any]:
    try:
        return dict(node.info(section))
    except exceptions.ResponseError:
        return {}


def _persistence(node: Any) -> Health:
    if _info(node, "persistence").get("aof_enabled"):
        return Health.SAVES_EVERY_WRITE
    try:
        return Health.SAVES_SNAPSHOTS if node.config_get("save")["save"] else Health.SAVES_NOTHING
    except (exceptions.ResponseError, KeyError):
        # Hosted services hide CONFIG.
        return Health.SAVING_UNKNOWN


def _diagnose(error: BaseException) -> Health:
    # A cluster client wraps the error of the last node that it tried.
    causes = (error, error.__cause__)
    text = " ".join(map(str, causes))
    if any(isinstance(each, exceptions.AuthenticationError) for each in causes):
        return Health.BAD_PASSWORD
    if "CERTIFICATE_VERIFY_FAILED" in text:
        return Health.BAD_CERTIFICATE
    if "Cluster mode is not enabled" in text or "cluster support disabled" in text:
        return Health.IS_NO_CLUSTER
    if isinstance(error, exceptions.OutOfMemoryError) or "maxmemory" in text:
        return Health.FULL
    if isinstance(error, exceptions.ResponseError) and not isinstance(error, exceptions.ClusterError):
        return Health.REFUSES_WRITES
    return Health.UNREACHABLE

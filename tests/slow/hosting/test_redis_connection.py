import signal
from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest

from tests.support.redis_servers import RedisServer, eventually, redis_cluster, tls_server
from webhook.settings import MEMORY_URL, Settings
from webhook.store.connection import MAX_CONNECTIONS, UNAVAILABLE, FairQueue, connect
from webhook.store.health import Health, examine


def test_many_threads_share_a_few_connections(tmp_path):
    with RedisServer(tmp_path) as server, connect(Settings(redis_url=server.url)) as client:
        with ThreadPoolExecutor(64) as pool:
            # Each holds its connection until there is something to take, so the others have to queue.
            taken = pool.map(lambda _: client.blpop("gifts", 60), range(64))
            eventually(lambda: server.admin.info()["blocked_clients"] >= MAX_CONNECTIONS)
            server.admin.rpush("gifts", *range(64))
            assert len(set(taken)) == 64
        assert server.admin.info()["connected_clients"] - 1 == MAX_CONNECTIONS


def test_a_freed_connection_goes_to_the_longest_waiter_and_never_to_a_newcomer():
    queue = FairQueue(1)
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(queue.get, timeout=30)
        eventually(lambda: len(queue._waiters) == 1)
        second = pool.submit(queue.get, timeout=30)
        eventually(lambda: len(queue._waiters) == 2)
        for waiter in (first, second):
            queue.put_nowait("connection")
            with pytest.raises(Empty):
                queue.get(timeout=0)
            assert waiter.result() == "connection"
    queue.put_nowait("connection")
    assert queue.get(timeout=0) == "connection"


def test_a_dead_server_is_unavailable_and_a_restarted_one_is_found_again(tmp_path):
    with RedisServer(tmp_path) as server, connect(Settings(redis_url=server.url)) as client:
        client.ping()
        server.kill()
        with pytest.raises(UNAVAILABLE):
            client.ping()
        server.start()
        client.ping()
        server.kill()
        server.start()
        assert client.ping()


def test_a_frozen_server_times_out(tmp_path, monkeypatch):
    monkeypatch.undo()
    with RedisServer(tmp_path) as server, connect(Settings(redis_url=server.url)) as client:
        eventually(lambda: client.mset({"first": 1, "second": 2}))
        server.process.send_signal(signal.SIGSTOP)
        with pytest.raises(UNAVAILABLE):
            client.get("first")
        server.process.send_signal(signal.SIGCONT)
        assert eventually(lambda: client.get("second")) == b"2"


def test_a_self_signed_certificate_needs_the_setting(tmp_path):
    with tls_server(tmp_path) as url:
        with connect(Settings(redis_url=url)) as client, pytest.raises(UNAVAILABLE):
            client.ping()
        with connect(Settings(redis_url=url, redis_tls_verify=False)) as client:
            assert client.ping()


def test_a_cluster_is_followed_through_a_failover(tmp_path):
    with redis_cluster(tmp_path) as (first, second, _, replica):
        settings = Settings(redis_url=f"{first.url},{second.url}", redis_cluster=True)
        keys = [f"{{{number}}}" for number in range(12)]
        with connect(settings) as client:
            script = client.register_script("return redis.call('INCR', KEYS[1])")
            assert [script([key]) for key in keys] == [1] * 12
            assert first.admin.dbsize() > 0
            pool = client.get_redis_connection(client.get_default_node()).connection_pool
            assert (pool.max_connections, pool.queue_class) == (MAX_CONNECTIONS, FairQueue)
            eventually(lambda: replica.admin.dbsize() == first.admin.dbsize())
            first.kill()

            def all_readable():
                try:
                    return [client.get(key) for key in keys] == [b"1"] * 12
                except UNAVAILABLE:
                    return False

            eventually(all_readable)
            assert [script([key]) for key in keys] == [2] * 12
        # A process that starts now finds the cluster through the second address.
        assert examine(settings) is Health.SAVES_NOTHING


def test_the_imitation_runs_scripts_and_starts_empty():
    settings = Settings(redis_url=MEMORY_URL)
    assert connect(settings).eval("return redis.call('INCR', KEYS[1])", 1, "count") == 1
    assert connect(settings).get("count") is None

"""What one chat sees when a shard is down, or comes back without its last write."""

from itertools import count

from redis.crc import key_slot

from tests.conversations.harness import Group, bot_in_process
from tests.slow.faults.boards import read_topics
from tests.slow.faults.deployment import LIST_OF_CHATS, key
from tests.support.redis_servers import redis_cluster


def test_a_dead_shard_does_not_hold_up_the_other_chats_in_a_batch(tmp_path):
    with redis_cluster(tmp_path, replicas=0) as nodes:
        for node in nodes:
            node.admin.config_set("cluster-require-full-coverage", "no")
            # With no replica to take over, the others need never notice.
            node.admin.config_set("cluster-node-timeout", 60_000)
        with bot_in_process(nodes[1].url, redis_cluster=True, race_window_ms=150) as stage:
            groups = (Group(stage) for _ in count())
            cut_off = next(group for group in groups if _slot(group) < 5000)
            healthy = next(group for group in groups if _slot(group) > 6000)
            healthy.start("ワーバス", ["あおい", "はると"])
            nodes[0].kill()
            batch = [cut_off.typed("あおい", "ワーバス"), healthy.typed("あおい", "/リセット")]
            assert stage.post(batch) == 503
            assert len(healthy.hand("あおい")) == 6


def test_a_topic_drawn_again_after_a_lost_write_is_pushed_too(redis_url, steady_bot):
    with bot_in_process(redis_url) as stage:
        group = Group(stage)
        group.explain("ビール")
        table = key(group.chat.id, "table")
        before = stage.redis.dump(table)
        group.say("あおい", "/パス")
        stage.redis.restore(table, 3_600_000, before, replace=True)
        group.say("あおい", "/パス")
        assert read_topics(group["あおい"].chat.from_bot[-1].text) == [group.game.round.topic.word]


def test_an_explainer_whose_list_of_chats_was_lost_can_ask_for_the_next_topic(redis_url, steady_bot):
    with bot_in_process(redis_url, push_topics=False) as stage:
        group = Group(stage)
        group.explain("ビール")
        # It is on another shard than the table, so a failover can take it alone.
        assert stage.redis.delete(*(key(group["あおい"].id, part) for part in LIST_OF_CHATS))
        group.say("あおい", "/パス")
        assert read_topics(group.say("あおい", "お題", private=True)) == [group.game.round.topic.word]


def _slot(group):
    return key_slot(key(group.chat.id, "table").encode())

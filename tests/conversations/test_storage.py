"""What is kept in Redis, for how long, and what happens when it is not as it was left."""

import json
import re
from pathlib import Path

import pytest

from core.chat.state import Chat
from core.moves import HOUR, MINUTE, day_of
from tests.conversations.harness import NAMES, Group, bot_in_process
from tests.conversations.test_daily import next_morning
from tests.conversations.test_pitfalls import HANDS
from webhook.chat import key_of
from webhook.playground.standin import Person
from webhook.settings import MEMORY_URL

STORED = Path(__file__).parent / "stored"
TIME = re.compile(r"(?<![\w])1\d{12}(?!\w)")
DAY_NUMBER = re.compile(r'(?:(?<=day":)|(?<=ed_on":))\d+')


def key(group, part):
    return f"kotobako:{{{group.key}}}:{part}"


def test_every_key_expires(group):
    group.explain("ビール")
    redis = group.stage.redis
    ids = [group.chat.id, *(person.id for person in group.people.values())]
    lives = [
        (k.decode().partition("}:")[2], redis.pttl(k)) for id_ in ids for k in redis.keys(f"*{key_of(id_)}*")
    ]
    limits = {"table": 23 * HOUR, "chats:1": 23.5 * HOUR, "events": 22 * MINUTE, "notebook": 365 * 24 * HOUR}
    assert {part for part, _ in lives} == limits.keys()
    assert all(0.9 * limits[part] < life <= limits[part] for part, life in lives)


def test_what_names_an_absentee_expires_in_their_own_day_and_the_game_outlives_it(group):
    group.deal("き", {"あおい": "こ わ", "はると": "い ら", "みお": "す ね"})
    group.line.skip(20 * 3600)
    group.say("あおい", "/リセット")
    assert "みお：す ね" in group.say("はると", "/リセット")
    redis, stored = group.stage.redis, group.stored()
    naming_her = [part for part, text in stored.items() if "みお" in text or group["みお"].id in text]
    assert naming_her == ["table:1"]
    assert redis.pttl(key(group, "table:1")) < 4 * HOUR < redis.pttl(key(group, "table"))
    redis.delete(key(group, "table:1"))
    group.expect("""
        (4 h later)
        あおい> 続き
        bot> 抜けたことにしたよ
        bot> はると：
        bot/> みお
    """)
    assert len(group.game.hands) == 2


def test_a_command_given_long_ago_does_not_keep_its_sender_in_the_table(group):
    group.deal("き", {"あおい": "こ わ", "はると": "い ら", "みお": "す"})
    group.say("みお", "リーチ")
    group.say("そら", "/データ削除")
    assert "場：こ" in group.say("あおい", "きんこ", gap=20 * 3600)
    assert [name for name in ("みお", "そら") if group[name].id in group.stored()["table"]] == []


def test_a_persons_list_of_chats_is_renewed_while_they_play_on(group):
    group.deal("き", HANDS)
    chats = f"kotobako:{{{key_of(group['あおい'].id)}}}:chats:1"
    group.stage.redis.pexpire(chats, HOUR)
    group.line.skip(22 * 3600)
    group.say("あおい", "/リセット")
    assert group.stage.redis.pttl(chats) > 23 * HOUR


def test_adding_a_topic_does_not_lengthen_the_tables_life(group):
    group.deal("き", HANDS)
    group.line.skip(20 * 3600)
    group.say("そら", "/お題追加")
    life = group.stage.redis.pttl(key(group, "table"))
    group.say("そら", "/お題追加 ヤマダカー", private=True, gap=20 * 60)
    assert group.stage.redis.pttl(key(group, "table")) < life - 19 * MINUTE


def test_chatter_and_raw_chat_ids_are_never_stored_and_the_notebook_names_nobody(group):
    group.explain("ビール")
    group.say("はると", "昨日の晩ごはんの話")
    group.say("そら", "内緒の話")
    stored = group.stored()
    assert not any(text in "".join(stored.values()) for text in ("晩ごはん", "内緒", group.chat.id))
    assert not any(p.id in stored["notebook"] or p.name in stored["notebook"] for p in group.people.values())


def test_chatter_with_no_game_costs_one_round_trip_to_redis(group):
    redis = group.stage.redis
    group.say("はると", "やあ")
    before = redis.info("stats")["total_reads_processed"]
    group.say("あおい", "おはよう")
    assert redis.info("stats")["total_reads_processed"] - before == 2  # one is the second INFO


def test_the_bot_leaving_drops_everything(group):
    group.explain("ビール")
    group.deliver(group.line.leave(group.chat))
    assert group.stored().keys() == {"events"}
    assert group.stored(*(person.id for person in group.people.values())) == {}


def test_the_imitation_of_redis_plays_too():
    with bot_in_process(MEMORY_URL, race_window_ms=10) as stage:
        group = Group(stage)
        group.explain("ビール")
        group.expect("""
            あおい(1:1)> お題
            bot> お題：ビール
            あおい> 大人の麦の飲み物
            はると> ビール
            bot> 出題：はると
        """)


@pytest.mark.parametrize("command", ["状況", "リセット", "/リーチ"])
def test_when_redis_comes_back_empty_the_next_command_is_told(group, command):
    group.deal("き", HANDS)
    group.stage.redis.delete(key(group, "table"), key(group, "events"))
    group.expect(f"""
        あおい> きんこ
        あおい> {command}
        bot> 記録が消えてしまった
        はると> 状況
        はると> ワーバス
        bot> 集まれ
    """)


def spoil_json(redis, table):
    redis.hset(table, "state", b'{"version":1,"chat":\xff')


def spoil_type(redis, table):
    redis.set(table, "not a hash")


def lose_a_card(redis, table):
    record = json.loads(redis.hget(table, "state"))
    record["games"][""]["pile"].pop()
    redis.hset(table, "state", json.dumps(record))


@pytest.mark.parametrize("spoil", [spoil_json, spoil_type, lose_a_card])
def test_corrupt_state_is_set_aside_and_reported_and_harms_no_other_chat(group, stage, spoil, logs):
    other = Group(stage)
    for each in (group, other):
        each.deal("き", HANDS)
    spoil(stage.redis, key(group, "table"))
    assert stage.post([group.typed("あおい", "状況"), other.typed("あおい", "きんこ")]) == 200
    assert "記録が消えてしまった" in group.chat.from_bot[-1].text
    assert "場：こ" in other.chat.from_bot[-1].text
    assert 0 < stage.redis.pttl(key(group, "set-aside")) < 24 * HOUR
    assert "corrupt_state_set_aside" in logs.getvalue()
    assert "集まれ" in group.say("あおい", "ワーバス")


def test_a_corrupt_notebook_does_not_end_the_game(group):
    group.deal("き", HANDS)
    group.stage.redis.set(key(group, "notebook"), "[]")
    assert "場：こ" in group.say("あおい", "きんこ")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ('"version":5,"chat"', '"version":6,"else"'),
        ('"word_basket"', '"chess"'),
        ('"word_basket.Basket"', '"chess.Board"'),
    ],
)
def test_state_in_a_newer_format_or_of_an_unknown_game_is_left_untouched(group, ours, theirs):
    group.deal("き", HANDS)
    state = group.stage.redis.hget(key(group, "table"), "state").decode()
    group.stage.redis.hset(key(group, "table"), "state", state.replace(ours, theirs))
    before = group.stored()
    assert group.say("あおい", "きんこ") == ""
    assert "更新中" in group.say("あおい", "ワーバス")
    assert group.stored() == before


def restored(stage, name):
    """The chat as an earlier release stored it, with its times moved up to the present."""
    fixture = json.loads((STORED / f"{name}.json").read_text("utf-8"))
    group = Group(stage, names=())
    for person_name, person_id in fixture["people"].items():
        person = stage.line.people[person_id] = group.people[person_name] = Person(person_id, person_name)
        stage.line.chats[person_id] = person.chat
        group.chat.members.append(person)
    if "chat_of" in fixture:
        group.key = key_of(group[fixture["chat_of"]].id)
    if "strings" in fixture:
        next_morning(group)
    shift = stage.line.now() - fixture["clock"]
    days = day_of(fixture["clock"] + shift) - day_of(fixture["clock"])

    def moved(value):
        value = DAY_NUMBER.sub(lambda day: str(int(day[0]) + days), value)
        return TIME.sub(lambda t: str(int(t[0]) + shift), value)

    stage.redis.hset(key(group, "table"), mapping={k: moved(v) for k, v in fixture["table"].items()})
    for number, absentee in enumerate(fixture.get("absentees", ()), 1):
        stage.redis.set(key(group, f"table:{number}"), moved(absentee))
    # By whose they are: a person's, or the group's.
    for owner, parts in fixture.get("strings", {}).items():
        owners_key = key_of(group[owner].id) if owner in group.people else group.key
        for part, value in parts.items():
            stage.redis.set(f"kotobako:{{{owners_key}}}:{part}", moved(value))
    if fixture["notebook"]:
        stage.redis.set(key(group, "notebook"), moved(fixture["notebook"]))
    return group


CARRYING_ON = {
    "v1/lobby": "あおい> 開始\nbot> 出題：みお",
    "v1/word_basket": """
        そら> おや
        bot> 「かばん」は「ん」で終わり
        bot> あおい：あ わ 6
        あおい> 認める
        bot> 場：ら
        あおい> /単語帳
        bot> こぷりぬ、ぬかぷか、かぷりら
        みお> 参加
        bot> 手札は「め」
    """,
    "v1/word_basket_won": """
        はると> 状況
        bot> 優勝：あおい
        bot> きょうりゅう
        はると> もう一回
        bot> あおい、はると
    """,
    "v1/bob_jiten": """
        あおい> パンダ
        bot> もう答えられない
        そら> 認める
        bot> 「天ぷら」
        bot> お題は「パンダ」
        bot> みお：1点
        みお> 終了
        bot> もう1人
        そら> 終了
        bot> 【ビール】大人の麦のドリンク
    """,
    "v1/bob_jiten_closed_topic": "あおい> 正解\nbot> お題は「ビール」\nbot> 出題：みお",
    "v1/bob_jiten_tie": "はると> 福岡\nbot> 優勝：あおい",
    "v2/lobby": "あおい> 始めよう\nbot> 出題：みお\nbot> 何度でも",
    "v2/word_basket": "みお> いいよー\nbot> 場：す\nbot> はると：い リーチ\nbot> あおい：ら わ",
    "v2/bob_jiten": """
        そら> パス
        bot> 「正解」か「パス」
        あおい> 正解
        bot> お題は「マスコット」
        bot> はると：1点
    """,
    "v2/bob_explains": "はると> プレゼント\nbot> はると：2点",
    "v2/computer_solo": "あおい(1:1)> きんこ\nbot> あおい：ら わ\nbot> ロボ：",
    "v2/today_in_a_group": "そら> 今日のボブ\nbot> あおい：2/3\nbot> はると：×/3\nbot> 考え中は みお、そら",
    "v2/today_alone": """
        あおい(1:1)> ピアノ
        bot> もう聞いたよ
        あおい(1:1)> ビビンバ
        bot> 2/3
    """,
    "v2/record": """
        あおい(1:1)> 戦績
        bot> 勝ち：1回
        bot> 「きょうりゅう」6文字
        bot> 連続：2日
    """,
    "v2/owed_result": "あおい> /戦績\nbot> 勝ち：1回\nあおい> /戦績\nbot> 遊んだ回数：1回",
    "v2/bob_guesses": "あおい(1:1)> 唐揚げにかける酸っぱい黄色い果物\nbot> 「レモン」\nbot> （2点）",
    "v2/duo": "はると> ビール\nbot> ふたりで：1問\nbot> 出題：はると",
    "v2/child": "あおい> くま\nbot> 3文字以上\nはると> くま\nbot> はると：こ す",
    "v2/absentee": "あおい> 状況\nbot> みお：す ね\nみお> いぎりす\nbot> みお：ね",
    "v2/unanswered_question": """
        はると> おはよう
        bot> 勝ち：1回
        bot> 「きぬへこ」4文字
        はると> /単語帳
        bot> きぬへこ
    """,
    "v2/season": """
        あおい> /戦績
        bot> 遊んだ回数：25回
        bot> 勝ち：23回
        bot> 連続：3日
        bot> 「きょうりゅう」6文字
        あおい> /順位
        bot> きょう：はると 2勝、あおい 1勝
        bot> この7日の今日のボブは あおい 3問
        bot> この7日：はると 2勝、あおい 1勝
        あおい> 今のなし
        bot> 取り消す？
        はると> いいよ
        bot> 場：き
        あおい> /順位
        bot> きょう：はると 1勝、あおい 1勝
    """,
    "v5/season": """
        そら> /順位
        bot> きょう：はると 2勝、あおい 1勝
        bot> この7日：
        bot> はると 2対2 あおい
        (24 h later)
        そら> おはよう
        bot> きのうの答えは
    """,
    "v4/objection": "みお> 異議\nbot> 場：き\nbot> あおい：こ も わ",
    "v4/bob_guesses_tony": "あおい(1:1)> 中国の白黒の熊\nbot> 第3問 / 5・6点\nbot> 禁止：",
    "v4/closed_topic": "あおい> 正解\nbot> お題は「ビール」\nbot> みお：1点",
    "v4/live": """
        みお> おはよう
        bot> 優勝：あおい
        あおい> 状況
        bot> 場：ろ
        bot> はると：3枚
    """,
    "v4/absentee": """
        あおい> 今のなし
        bot> はるとさんのリセット
        はると> いいよ
        bot> はると：い ら
        bot> みお：す ね
    """,
    "v2/unshown_outcome": "そら> おはよう\nbot> あおいさん「きんこ」\nbot> 場：こ\nそら> おはよう",
}


@pytest.mark.parametrize(
    "name", sorted(f"{path.parent.name}/{path.stem}" for path in STORED.glob("*/*.json"))
)
def test_state_stored_by_an_earlier_release_plays_on(stage, name):
    # Format 3's are the same evenings as format 2's.
    restored(stage, name).expect(CARRYING_ON[name.replace("v3/", "v2/")])


def test_a_word_played_under_an_earlier_format_can_be_taken_back(stage):
    restored(stage, "v3/word_basket").expect("""
        あおい> 今のなし
        bot> 「きんこ」を取り消す？
        みお> いいよ
        bot> 場：き
        bot> あおい：こ ら わ
    """)


def test_logs_hold_request_ids_and_no_secret_topic_name_or_text(group, logs):
    group.explain("ビール")
    group.say("あおい", "大人の麦の飲み物")
    group.say("はると", "ビール")
    entries = [json.loads(line) for line in logs.getvalue().splitlines()]
    assert {entry.get("request_id") for entry in entries} >= {
        c.request_id for c in group.line.calls_to("reply")
    }
    private = [*NAMES, "ビール", "麦", group.game.round.topic.word, group.line.token, group.line.secret]
    assert [text for text in (*private, group.chat.id, group["あおい"].id) if text in logs.getvalue()] == []


def test_a_racer_who_finds_the_table_corrupt_leaves_no_ticket_and_is_told_in_a_batch_too(own_stage):
    first, second = (Group(own_stage(race_window_ms=1)) for _ in range(2))
    for group in (first, second):
        group.deal("き", HANDS)
        lose_a_card(group.stage.redis, key(group, "table"))
        # As in a process that has not seen the table open.
        group.stage.bot.saw(group.key, Chat())
    first.say("あおい", "きんこ")
    assert "tickets" not in first.stored()
    assert "記録が消えてしまった" in second.deliver(
        second.typed("あおい", "/状況"), second.typed("みお", "おお")
    )


def test_a_list_of_chats_stored_as_one_set_still_finds_its_owners_topic(group):
    group.explain("ビール")
    chats = f"kotobako:{{{key_of(group['あおい'].id)}}}:chats"
    assert group.stage.redis.delete(f"{chats}:1")
    group.stage.redis.zadd(chats, {group.key: group.line.now()})
    assert "お題：ビール" in group.say("あおい", "お題", private=True)
    group.deliver(group.line.leave(group.chat))
    assert not group.stage.redis.exists(chats)

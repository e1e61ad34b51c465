"""`kotobako doctor`: the checks of this machine, then those of the channel."""

import re
from collections.abc import Iterator

from core.japanese.warm import warm_up
from core.japanese.words import judge_word
from core.topics.built_in import built_in_topics
from webhook.hosting.channel import SWITCHES, check_channel
from webhook.hosting.finding_redis import how_to_get_redis, with_redis
from webhook.hosting.local_redis import LocalRedisError, require_room
from webhook.hosting.pages_check import check_pages
from webhook.hosting.report import Result, caution, failed, good
from webhook.packs import read_packs
from webhook.settings import Settings, SettingsError, load_settings
from webhook.store.health import Health, examine

_TURN_ON_SAVING = (
    "保存しない Redis は、再起動するとゲームも戦績も、グループの設定やお題も消えます。\n"
    "appendonly yes にするか、保存つきのプラン（Heroku なら premium-0 以上）を使ってください。"
)
_REDIS = {
    Health.SAVES_EVERY_WRITE: good("Redis", "つながります。再起動してもゲームは残ります"),
    Health.SAVES_SNAPSHOTS: caution(
        "Redis",
        "つながりますが、ディスクへの保存はときどきです",
        "Redis が急に止まると、ゲームが少し前に戻ります。防ぐには appendonly yes にしてください。",
    ),
    Health.SAVES_NOTHING: failed("Redis", "つながりますが、ディスクに保存していません", _TURN_ON_SAVING),
    Health.SAVING_UNKNOWN: caution(
        "Redis", "つながりますが、保存しているかは調べられません", _TURN_ON_SAVING
    ),
    Health.UNREACHABLE: failed(
        "Redis",
        "つながりません",
        "Redis が動いているか、REDIS_URL のホスト名とポートが正しいか確かめてください。"
        "TLS を使う Redis なら rediss:// で始めます。",
    ),
    Health.BAD_URL: failed(
        "Redis", "URL に使えない指定があります", "REDIS_URL の ? から後ろを見直してください。"
    ),
    Health.BAD_PASSWORD: failed(
        "Redis",
        "パスワードが違います",
        "REDIS_URL を redis://:パスワード@ホスト名:ポート の形で書き直してください。",
    ),
    Health.BAD_CERTIFICATE: failed(
        "Redis",
        "TLS の証明書を確かめられません",
        "Heroku のように自己署名の証明書を使う Redis なら、REDIS_TLS_VERIFY=false にしてください。",
    ),
    Health.IS_A_CLUSTER: failed(
        "Redis", "つないだ先は Redis Cluster です", "REDIS_CLUSTER=true にしてください。"
    ),
    Health.IS_NO_CLUSTER: failed(
        "Redis", "つないだ先は Redis Cluster ではありません", "REDIS_CLUSTER=false にしてください。"
    ),
    Health.FULL: failed("Redis", "容量がいっぱいです", "maxmemory を増やすか、大きいプランにしてください。"),
    Health.CANNOT_SAVE: failed(
        "Redis",
        "ディスクに保存できないので、書き込みを断っています",
        "Redis のあるマシンのディスクを空けてください。空きがあるなら、保存先に書き込めるか確かめます。",
    ),
    Health.REFUSES_WRITES: failed(
        "Redis",
        "書き込めません",
        "REDIS_URL に、書き込みと Lua スクリプトが使える Redis（レプリカではないもの）を指定してください。",
    ),
}


def check_everything(just_set: str | None = None) -> Iterator[Result]:
    try:
        settings = load_settings()
    except SettingsError as error:
        yield failed("設定", "読み込めません。ほかの項目は、直したあとで調べます", str(error))
        return
    yield _credentials(settings)
    yield _redis(settings)
    yield _dictionary()
    yield from _packs(settings)
    if settings.line_channel_access_token:
        yield from check_channel(settings, just_set)
    if settings.public_url and settings.line_channel_secret:
        yield check_pages(settings)
    yield from SWITCHES


def _credentials(settings: Settings) -> Result:
    try:
        settings.require_credentials()
    except SettingsError as error:
        return failed("設定", "LINE につなぐための値が足りません", str(error))
    if not re.fullmatch("[0-9a-f]{32}", settings.line_channel_secret):
        return caution(
            "設定",
            "LINE_CHANNEL_SECRET が、よくある形（32 文字の英数字）と違います",
            "チャネル ID やトークンと取り違えていないか、「チャネル基本設定」タブで確かめてください。",
        )
    return good("設定", "そろっています")


def _redis(settings: Settings) -> Result:
    if advice := how_to_get_redis(settings):
        return failed("Redis", "ありません", advice)
    try:
        if not settings.redis_url:
            require_room(settings.data_dir)
        with with_redis(settings, settings.data_dir) as settings:
            return _REDIS[examine(settings)]
    except LocalRedisError as error:
        return failed("Redis", "使えません", str(error))


def _dictionary() -> Result:
    advice = "ことばこを入れ直してください（.venv フォルダを消してから make run）。"
    try:
        warm_up()
        readable = "きんこ" in judge_word("金庫").readings
    except Exception as error:  # Three libraries load data here, each with errors of its own.
        return failed("辞書", f"開けません（{type(error).__name__}）", advice)
    if not readable:
        return failed("辞書", "言葉を引けません", advice)
    return good("辞書", f"使えます。お題は {len(built_in_topics())} 個入っています")


def _packs(settings: Settings) -> Iterator[Result]:
    for pack in read_packs(settings.topic_packs):
        if pack.problems:
            finding = f"{pack.path} に、直すところが {len(pack.problems)} 件あります"
            yield failed(
                "お題パック", finding, f"kotobako topics check {pack.path} で、場所と理由がわかります。"
            )
        else:
            yield good("お題パック", f"{pack.path} のお題は {len(pack.topics)} 個です")

"""The checks of the LINE channel, for `kotobako doctor`, `setup` and `tunnel`."""

from collections.abc import Callable, Iterator

from core.games import load_games
from core.replies.samples import sample_messages
from webhook.hosting.menu_setup import check_menu
from webhook.hosting.pages_check import check_pages
from webhook.hosting.report import Mark, Result, caution, failed, good
from webhook.line.admin import TIMED_OUT, UNRESOLVED, Channel, ChannelError, Webhook, WebhookTest
from webhook.line.flex import draw
from webhook.settings import Settings

# One push for each topic of a Bob Jiten game: at most, and when every topic is guessed.
MOST_PUSHES_PER_GAME = 35
USUAL_PUSHES_PER_GAME = 18
_MESSAGES_PER_CALL = 5

_CONSOLE = "LINE Developers コンソールの「Messaging API設定」タブ"
_MANAGER = "LINE Official Account Manager の「設定」"
SWITCHES = tuple(
    Result(Mark.BY_HAND, name, state)
    for name, state in [
        ("グループトークへの参加", f"許可する（{_MANAGER}→「アカウント設定」）"),
        ("応答メッセージ", f"オフ（{_MANAGER}→「応答設定」）"),
        ("あいさつメッセージ", f"オフ（{_MANAGER}→「応答設定」）"),
        ("Webhookの再送", f"オンがおすすめ（{_CONSOLE}）"),
    ]
)


def check_channel(settings: Settings, just_set: str | None = None) -> Iterator[Result]:
    with Channel(settings) as channel:
        token, _ = check_token(channel)
        yield token
        if token.mark is Mark.FAILED:
            return
        yield from _clock(channel.host_ahead_seconds)
        yield from _webhook(channel, settings, just_set)
        yield _asking("メッセージ", lambda: _messages(channel))
        yield _asking("今月の通数", lambda: _quota(channel, settings))
        # `tunnel` has just installed it, and said how that went.
        if not just_set:
            yield check_menu(channel, settings)


def check_token(channel: Channel) -> tuple[Result, str]:
    """With the bot's @ID, if the token is good."""
    try:
        bot = channel.bot_info()
    except ChannelError as error:
        return refused("LINE", error), ""
    return good("LINE", f"「{bot.display_name}」（{bot.basic_id}）のトークンです"), bot.basic_id


def check_switch(channel: Channel) -> Result:
    return _asking("Webhookの利用", lambda: _switch(channel.webhook()))


def check_delivery(channel: Channel, url: str) -> Result:
    return _asking("接続テスト", lambda: _delivery(channel.test_webhook(url)))


def _asking(subject: str, check: Callable[[], Result]) -> Result:
    try:
        return check()
    except ChannelError as error:
        return refused(subject, error)


def refused(subject: str, error: ChannelError) -> Result:
    if error.status in (401, 403):
        return failed(
            subject,
            "チャネルアクセストークンが通りません",
            f"{_CONSOLE}で「チャネルアクセストークン（長期）」をコピーし直して、"
            "LINE_CHANNEL_ACCESS_TOKEN に設定してください。",
        )
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        advice = (
            "このマシンの日付が合っているか確かめてください。通信を検査するネットワークやソフトを使っているなら、"
            "その証明書のファイルを環境変数 SSL_CERT_FILE に指定します。"
        )
        return failed(subject, "LINE の TLS 証明書を確かめられません", advice)
    if error.status == 0:
        advice = "インターネットにつながっているか、LINE_API_URL を書き換えていないか確かめてください。"
        return failed(subject, f"LINE につながりません（{error}）", advice)
    if error.status == 429:
        advice = "しばらく待ってから、もう一度試してください。接続テストは 1 時間に 60 回までです。"
        return failed(subject, "LINE への問い合わせが多すぎます", advice)
    if error.status < 500:
        advice = "LINE_API_URL を書き換えていないか、ことばこが最新版か確かめてください。"
        return failed(subject, f"LINE が問い合わせを受け付けません（{error.status} {error}）", advice)
    advice = "LINE の障害かもしれません。少し待ってから、もう一度試してください。"
    return failed(subject, f"LINE がエラーを返しました（{error.status} {error}）", advice)


def _clock(ahead: int | None) -> Iterator[Result]:
    if ahead:
        finding = f"このマシンの時計が、LINE より {abs(ahead)} 秒{'進んで' if ahead > 0 else '遅れて'}います"
        advice = "LINE の時刻を使うので、このまま遊べます。直すには、時刻の自動設定をオンにしてください。"
        yield caution("時計", finding, advice)
    elif ahead == 0:
        yield good("時計", "LINE と合っています")


def _webhook(channel: Channel, settings: Settings, just_set: str | None) -> Iterator[Result]:
    try:
        webhook = channel.webhook()
    except ChannelError as error:
        yield refused("Webhook URL", error)
        return
    url = just_set or (webhook and webhook.endpoint)
    if not url:
        advice = (
            "自分のパソコンなら make tunnel を、サーバーなら、ことばこを動かしたまま "
            "kotobako setup https://（サーバーのアドレス） を実行してください。"
        )
        yield failed("Webhook URL", "登録されていません", advice)
        return
    if not just_set:
        yield good("Webhook URL", url)
    yield _switch(webhook)
    yield (delivery := check_delivery(channel, url))
    if delivery.mark is Mark.GOOD and settings.line_channel_secret and not settings.public_url:
        yield check_pages(settings, url)


def _switch(webhook: Webhook | None) -> Result:
    if webhook and webhook.active:
        return good("Webhookの利用", "オンです")
    return failed("Webhookの利用", "オフです", f"{_CONSOLE}で「Webhookの利用」をオンにしてください。")


def _delivery(test: WebhookTest) -> Result:
    if test.success:
        return good("接続テスト", "LINE からことばこに届きました")
    status = test.status_code
    if test.reason == TIMED_OUT:
        finding = "2 秒以内に返事がありません"
        advice = (
            "起動の途中かもしれないので、もう一度試してください。"
            "続くなら、サーバーをスリープしないプランにしてください。"
        )
    elif test.reason == UNRESOLVED:
        finding = "その URL のホスト名が見つかりません"
        advice = (
            "作ったばかりのアドレスなら、数分待ってください。手で入力したなら、つづりを確かめます。\n"
            "前に開いたトンネルのアドレスは、もう使えません。make tunnel で開き直します。"
        )
    elif status <= 0:
        finding = f"LINE からサーバーにつながりません（{test.reason}）"
        advice = (
            "ことばことトンネルが動いているか確かめてください。"
            "サーバーの URL が変わったときは kotobako setup をやり直します。"
        )
    elif status == 400:
        finding = "届きましたが、署名が合いません（400）"
        advice = "サーバーの LINE_CHANNEL_SECRET をこのチャネルのものにして、ことばこを起動し直してください。"
    elif status >= 500:
        finding = f"サーバーがエラーを返しました（{status}）"
        advice = "ことばこと Redis が動いているか、サーバーのログで確かめてください。"
    else:
        finding = f"その URL にことばこがいません（{status}）"
        advice = "URL が /callback で終わっているか、手前に転送やログイン画面がないか確かめてください。"
    return failed("接続テスト", finding, advice)


def _messages(channel: Channel) -> Result:
    messages = [*map(draw, sample_messages(load_games()))]
    try:
        for start in range(0, len(messages), _MESSAGES_PER_CALL):
            channel.validate(messages[start : start + _MESSAGES_PER_CALL])
    except ChannelError as error:
        if error.status != 400:
            raise
        advice = "ことばこを最新版にしてください。直らなければ、この表示を添えて開発元に知らせてください。"
        return failed("メッセージ", f"LINE が受け付けないものがあります（{error}）", advice)
    return good("メッセージ", f"見本 {len(messages)} 通が、LINE の検査を通りました")


def _quota(channel: Channel, settings: Settings) -> Result:
    subject = "今月の通数"
    if not settings.push_topics:
        return good(subject, "PUSH_TOPICS=false なので、使いません")
    left = channel.pushes_left()
    if left is None:
        return good(subject, "上限はありません")
    advice = (
        "なくなっても、出題者が「お題」ボタンを押せば無料で遊べます。"
        "来月まで待つか、いつもボタンで遊ぶなら PUSH_TOPICS=false にしてください。"
    )
    if left == 0:
        return failed(subject, "残り 0 通で、ボブジテンのお題を自動で送れません", advice)
    if left < USUAL_PUSHES_PER_GAME:
        return caution(subject, f"残り {left} 通で、ボブジテン 1 ゲーム分に足りません", advice)
    usual, least = left // USUAL_PUSHES_PER_GAME, left // MOST_PUSHES_PER_GAME
    return good(
        subject,
        f"残り {left} 通。ボブジテン約 {usual} ゲーム分（少なくとも {least} ゲーム）です。"
        "ワードバスケットは通数を使いません",
    )

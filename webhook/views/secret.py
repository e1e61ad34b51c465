"""The topic, for the explainer's 1:1 chat alone."""

from core.bob_jiten.state import Guest
from core.game import Secret
from core.table.state import Table
from webhook.chat import Json
from webhook.views import flex
from webhook.views.jiten_board import GUESTS
from webhook.views.names import one_line


def topics(each: list[tuple[Table, Secret]]) -> list[Json]:
    """Plain text, which a notification shows whole. Several are told apart by who is playing."""
    if not each:
        return [flex.plain(["いま、あなたが説明するお題はないよ"])]
    lines = []
    for table, secret in each:
        if len(each) > 1:
            others = "、".join(table.names[player] for player in table.seats if player != secret.player)
            lines.append(f"▼ {others} とのお題")
        lines.append(f"お題：{one_line(secret.word)}")
        if secret.detail:
            lines += GUESTS[Guest(secret.detail)]
    return [flex.plain([*lines, "グループに戻って、カタカナ語なしで説明してね"])]

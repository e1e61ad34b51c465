"""A player's secrets, for their 1:1 chat alone."""

from collections.abc import Mapping, Sequence

from core.game import Secret
from core.table.state import Table
from webhook.chat import Json
from webhook.views import flex
from webhook.views.scene import Hosted


def told(held: Sequence[tuple[Table, Secret]], hosted: Mapping[str, Hosted]) -> Json:
    """Plain text, which a notification shows whole. Several are told apart by who is playing."""
    lines = []
    for table, secret in held:
        if len(held) > 1:
            others = "、".join(table.names[player] for player in table.seats if player != secret.player)
            lines.append(f"▼ {others or hosted[table.kind].title} とのお題")
        lines += hosted[table.kind].view.secret(secret)
    return flex.plain(lines or ["いま、あなたが説明するお題はないよ"])

"""A player's secrets, for their 1:1 chat alone."""

from collections.abc import Sequence

from core.cards.messages import Plain
from core.game import Games
from core.news import Secret
from core.table.state import Table


def secrets_told(held: Sequence[tuple[Table, Secret]], games: Games) -> Plain:
    """Plain text, which a notification shows whole. Several are told apart by who is playing."""
    lines = []
    for table, secret in held:
        if len(held) > 1:
            others = "、".join(table.names[player] for player in table.seats if player != secret.player)
            lines.append(f"▼ {others or games[table.kind].title} とのお題")
        lines += games[table.kind].view.secret(secret)
    return Plain(lines or ["いま、あなたが説明するお題はないよ"])

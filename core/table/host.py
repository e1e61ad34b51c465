"""The entry to the rules, under its released name."""

from core.table.entry import is_whole, respond, told

__all__ = ["is_whole", "respond", "told"]

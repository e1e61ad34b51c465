"""A constant that was released under this module's name."""

from core.moves import DOUBLE_TAP

__all__ = ["DOUBLE_TAP"]

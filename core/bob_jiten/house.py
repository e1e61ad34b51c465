"""Bob Jiten, under a name that it was released with."""

from core.bob_jiten.rules import BobJiten as HouseBobJiten

__all__ = ["HouseBobJiten"]

"""The playground's stand-in for LINE, with what only tests need: a log of calls, faults and the console."""

from tests.support.line.calls import Call, Fault
from tests.support.line.standin import StandIn

__all__ = ["Call", "Fault", "StandIn"]

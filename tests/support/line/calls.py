"""The record of a call to the API, and the ways in which one can be made to go wrong."""

import json
from dataclasses import dataclass, field
from typing import Literal, Self

from webhook.playground.standin import Chat, Json
from webhook.playground.standin.api import QUOTA_SPENT, RATE_LIMITED


@dataclass(eq=False, slots=True)
class Call:
    """One request from the bot. It is recorded on arrival, and completed just before it is answered."""

    endpoint: str
    """The name of its function in `api`, `rich_menus` or `console`, such as "push"."""
    path: str
    raw: bytes = field(repr=False)
    request_id: str
    chat: Chat | None = field(repr=False)
    """Where a reply or push is headed, if that is a known chat. Set before the fault hook runs."""
    status: int | None = None
    """None while the call is in flight, and for good if it hung or was dropped."""
    response: Json | None = None
    fault: "Fault | None" = None

    @property
    def body(self) -> Json:
        """The request's JSON; empty if it had none."""
        body: Json = json.loads(self.raw or b"{}")
        return body


@dataclass(frozen=True)
class Fault:
    """What `StandIn.fault` returns to spoil a call. Make one with the class methods.

    With `after_effect`, the message is shown and charged although the bot is not told so.
    """

    seconds: float = 0
    takes_effect: bool = True
    connection: Literal["answer", "hang", "drop"] = "answer"
    error: tuple[int, str] | None = None

    @classmethod
    def delay(cls, seconds: float) -> Self:
        """Wait, then handle the call as usual."""
        return cls(seconds=seconds)

    @classmethod
    def hang(cls, *, after_effect: bool = False) -> Self:
        """Say nothing until the bot gives up."""
        return cls(takes_effect=after_effect, connection="hang")

    @classmethod
    def drop(cls, *, after_effect: bool = False) -> Self:
        """Close the connection without an answer."""
        return cls(takes_effect=after_effect, connection="drop")

    @classmethod
    def bad_request(cls, message: str = "The request body has 1 error(s)") -> Self:
        """400. A reply token stays unspent."""
        return cls(takes_effect=False, error=(400, message))

    @classmethod
    def rate_limit(cls) -> Self:
        """429, for the rate."""
        return cls(takes_effect=False, error=(429, RATE_LIMITED))

    @classmethod
    def quota_spent(cls) -> Self:
        """429, for the month's quota."""
        return cls(takes_effect=False, error=(429, QUOTA_SPENT))

    @classmethod
    def server_error(cls, *, after_effect: bool = False) -> Self:
        """500."""
        return cls(takes_effect=after_effect, error=(500, "Internal server error"))

"""A strict stand-in for the LINE platform, on loopback. Start with `StandIn`.

It is written from LINE's documentation and shares no code with the bot or the SDK, so that it can
catch their mistakes. It has never been compared with a live channel.
"""

from webhook.playground.standin.messages import message_problems
from webhook.playground.standin.platform import StandIn
from webhook.playground.standin.world import Chat, Json, Person, Shown

__all__ = ["Chat", "Json", "Person", "Shown", "StandIn", "message_problems"]

"""The path of an event: wait its turn, apply a rule, write once, and tell the chat."""

"""A second reading of the rules, for the messages that the simulated players send.

It shares no code with the bot. A card that has been drawn but not yet shown is UNKNOWN.
"""

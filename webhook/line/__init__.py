"""The one door to LINE."""

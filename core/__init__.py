"""The rules and the Japanese: no network, clock, environment or LINE."""

"""The referee: what a piece of Japanese is, how it reads and where it came from."""

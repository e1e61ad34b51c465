"""Everything that touches the outside: LINE, Redis, HTTP and the command line."""

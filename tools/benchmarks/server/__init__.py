"""The server's CPU, latency and memory beside two baselines: `python -m tools.benchmarks.server`."""

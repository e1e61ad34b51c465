"""Measurements of accuracy, speed and memory. Run each with `python -m tools.benchmarks.NAME`."""

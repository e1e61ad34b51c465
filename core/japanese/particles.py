"""The public name of `clues/particles.py`."""

from core.japanese.clues.particles import find_particles as find_particles

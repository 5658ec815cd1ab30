"""Enumeration, and compiled bit-parallel search over truth tables."""

"""Circuits and truth tables as iterated thresholds."""

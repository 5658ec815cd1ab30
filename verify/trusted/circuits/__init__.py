"""Circuits as iterated thresholds: their definitions, certificates and encodings."""

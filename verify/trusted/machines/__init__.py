"""Tapes, attention and memory: their definitions, certificates and encodings."""

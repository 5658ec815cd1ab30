"""Samples, losses and consistency: their definitions, certificates and encodings."""

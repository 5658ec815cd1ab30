"""Shattering, counting and mistake trees: their certificates and encodings."""

"""Quantities. Each picks an engine and returns bounds; a new one is one new file here."""

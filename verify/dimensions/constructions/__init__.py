"""Shattered sets that come from an idea, and not from a search of the class."""

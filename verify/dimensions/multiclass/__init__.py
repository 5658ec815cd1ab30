"""Dimensions of classes with more than two labels: last tokens, or chains."""

"""The compiled checker for large exhaustions. It imports `trusted`, and nothing of the search."""

"""Complete bit-parallel searches over the table of a class."""

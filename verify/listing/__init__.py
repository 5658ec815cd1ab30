"""Every member of a class, and the table of its functions."""

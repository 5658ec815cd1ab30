"""Certificates and their checker: the code that a referee has to trust. Standard library only."""

"""Thin wrappers around the solvers, and the process in which they can be killed."""

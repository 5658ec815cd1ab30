"""Learners: each returns a hypothesis that is replayed exactly, or the reason that none exists."""

"""Exact sample complexity: the errors of the best learner and of the worst consistent one."""

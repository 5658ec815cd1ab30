"""Conjectures: parsed and never evaluated as code, and compared exactly."""

"""PySAT, Z3, OR-Tools and the exact simplex, each behind a thin wrapper."""

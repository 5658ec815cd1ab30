"""The reduction from satisfiability to end-to-end consistency, and its files."""

"""Questions as formulas. Builds them, solves nothing, and uses the standard library only."""

"""What every topic shares: classes, certificates, formulas, and refutations of them."""

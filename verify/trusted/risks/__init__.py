"""Learning as a finite game, and the certificates of its value."""

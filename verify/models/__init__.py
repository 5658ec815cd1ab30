"""The definitions: iteration, thresholds, circuits, machines. Exact, standard library only."""

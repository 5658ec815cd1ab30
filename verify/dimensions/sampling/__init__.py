"""Large shattered sets of thresholds that are too many to list."""

"""Tables, plots and report pages, from results alone."""

"""The one way to run: child processes, limits, outcomes, the store, records and Dask."""

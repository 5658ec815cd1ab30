"""Many cells at once: grids, the store, records, and local or Dask execution."""

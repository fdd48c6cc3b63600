"""Sources, guarded fetching, feeds, useful text and articles."""

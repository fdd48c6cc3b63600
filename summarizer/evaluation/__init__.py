"""How good a summary, a grouping or a stream of updates is."""

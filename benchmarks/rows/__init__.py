"""Each row of the benchmark is a function that measures both of its sides and yields their figures."""

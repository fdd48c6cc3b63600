"""Comparing sets of weights on readers: assignment, exposures, blind tests and their statistics."""

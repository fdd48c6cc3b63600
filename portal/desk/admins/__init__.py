"""Weights, experiments and the site's status."""

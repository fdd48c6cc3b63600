"""Weights and experiments; one reader's summaries and front page."""

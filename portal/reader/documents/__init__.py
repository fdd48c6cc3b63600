"""Summaries of a person's own texts and files."""

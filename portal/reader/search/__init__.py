"""Searching the archive, saved searches, and trending words."""

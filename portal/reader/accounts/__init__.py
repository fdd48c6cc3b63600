"""Signing in, joining, and passwords."""

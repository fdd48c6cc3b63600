"""Choosing sources and watching their health."""

"""Readers' answers to experiments and blind tests."""

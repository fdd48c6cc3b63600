"""Accounts, reading events, keyword profiles, groups and ranking."""

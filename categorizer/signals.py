from django.dispatch import Signal

refiled = Signal()
"""Sent with `article_ids`, inside the transaction that changes the category of articles already filed."""

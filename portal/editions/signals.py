from django.dispatch import Signal

summaries_seen = Signal()
"""Sent with `user` and `article_ids` (one for each card) when a beacon says that summaries were on screen."""

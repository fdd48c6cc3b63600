from django.dispatch import Signal

refiled = Signal()
"""Sent with `article_ids`, inside the transaction that changes the category of articles already filed.

The other three stand for all the articles of a category, which are not announced one by one.
"""

renamed = Signal()
"""Sent with the names `old` and `new`, inside the transaction that renames a category."""

merged = Signal()
"""Sent with the names `old` and `new`, inside the transaction that folds the old category into the new."""

unmerged = Signal()
"""Sent with the same names, inside the transaction that takes the old category out of the new again."""

"""The stages in order, leases and retention; the default loop and the Celery tasks."""

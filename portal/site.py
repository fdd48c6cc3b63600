"""Opening the site from outside a web server."""

import os


def open_site() -> None:
    """Starts Django, creating the data folder and migrating the database if that is needed."""
    import django
    from django.core.management import call_command

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
    django.setup()
    call_command("migrate", verbosity=0)

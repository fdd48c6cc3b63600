"""The least that a Django news page can do: check a session, read 20 rows of SQLite and fill a template.

Run: python -m benchmarks.floor FOLDER PORT
"""

import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
import waitress
from django.conf import settings

TEMPLATE = """<!doctype html>
<title>Headlines for {{ name }}</title>
{% for item in items %}
<h2><a href="/items/{{ item.id }}/">{{ item.headline }}</a></h2>
<p>{{ item.teaser }} <time>{{ item.dated|date:"c" }}</time></p>
{% endfor %}"""

urlpatterns = []


def configure(folder: Path) -> None:
    layers = (
        "middleware.security.Security",
        "contrib.sessions.middleware.Session",
        "middleware.csrf.CsrfView",
        "contrib.auth.middleware.Authentication",
    )
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "floor.sqlite3"}
    (folder / "items.html").write_text(TEMPLATE)
    settings.configure(
        ALLOWED_HOSTS=["127.0.0.1"],
        DATABASES={"default": database | {"CONN_MAX_AGE": None}},
        INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"],
        MIDDLEWARE=[f"django.{layer}Middleware" for layer in layers],
        ROOT_URLCONF=__name__,
        SECRET_KEY="it guards nothing",
        TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": [folder]}],
    )
    django.setup()


def serve(port: int) -> None:
    from django.contrib.auth import login
    from django.contrib.auth.decorators import login_required
    from django.contrib.auth.models import User
    from django.core import management, wsgi
    from django.db import connection, models
    from django.http import HttpRequest, HttpResponse
    from django.shortcuts import render
    from django.urls import path

    class Item(models.Model):
        headline = models.TextField()
        teaser = models.TextField()
        dated = models.DateTimeField(db_index=True)

        class Meta:
            app_label = "floor"
            ordering = ["-dated"]

    management.call_command("migrate", verbosity=0)
    with connection.schema_editor() as schema:
        schema.create_model(Item)
    dates = (datetime.now(UTC) - timedelta(minutes=number) for number in range(5000))
    Item.objects.bulk_create(Item(headline="news " * 10, teaser="text " * 60, dated=date) for date in dates)
    reader = User.objects.create_user("reader")

    def sign_in(request: HttpRequest) -> HttpResponse:
        login(request, reader)
        return HttpResponse()

    def headlines(request: HttpRequest) -> HttpResponse:
        return render(
            request, "items.html", {"name": request.user.username, "items": Item.objects.all()[:20]}
        )

    urlpatterns.extend([path("", login_required(headlines)), path("sign-in", sign_in)])
    waitress.serve(wsgi.get_wsgi_application(), host="127.0.0.1", port=port)


if __name__ == "__main__":
    configure(Path(sys.argv[1]))
    serve(int(sys.argv[2]))

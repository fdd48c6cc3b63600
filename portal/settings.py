from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from portal import config

DATA_DIR = config.create_data_dir()
SECRET_KEY = config.setting("NUTGRAF_SECRET_KEY") or config.stored_secret("secret-key")
DEBUG = False

PUBLIC_URL = config.setting("NUTGRAF_PUBLIC_URL").rstrip("/")
REDIS_URL = config.setting("REDIS_URL")
FETCH_POLICY = config.fetch_policy()
WINDOW_DAYS = config.number("NUTGRAF_WINDOW_DAYS", 3, least=0.1, most=60)
DEMO = config.setting("NUTGRAF_DEMO") == "1"

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

_SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "nutgraf.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": "PRAGMA journal_mode=WAL"},
}
_database_url = config.setting("DATABASE_URL")
DATABASES = {
    "default": dj_database_url.parse(_database_url, conn_max_age=600, conn_health_checks=True)
    if _database_url
    else _SQLITE
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "ninja",
    "ingest",
    "categorizer",
    "stories",
    "profiles",
    "portal.pipeline",
    "portal.editions",
    "portal.reader",
    "portal.reader.documents",
    "portal.reader.search",
    "portal.desk",
    "portal.api",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "portal.headers.protective_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "portal.access.AccessMiddleware",
]
ROOT_URLCONF = "portal.urls"
WSGI_APPLICATION = "portal.wsgi.application"

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "portal.reader.masthead.masthead",
            ]
        },
    }
]
FORM_RENDERER = "portal.forms.FormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "profiles.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "front"
LOGOUT_REDIRECT_URL = "login"
SESSION_COOKIE_AGE = 90 * 24 * 3600
# Cookies ignore ports, so the demo and a real site on one machine need different names.
SESSION_COOKIE_NAME = "nutgraf_demo_session" if DEMO else "sessionid"

# Feed apps mark up to 1,000 items in one request.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
}

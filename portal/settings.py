from pathlib import Path
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from django.utils.csp import CSP

from portal import config, services

DATA_DIR = config.create_data_dir()
SECRET_KEY = config.setting("NUTGRAF_SECRET_KEY") or config.stored_secret("secret-key")
DEBUG = False

HOST = config.setting("NUTGRAF_HOST", "127.0.0.1")
PORT = config.whole_number("NUTGRAF_PORT", 8000, least=1, most=65535)
PUBLIC_URL = services.public_url()
REDIS_URL = services.redis_url()
FETCH_POLICY = config.fetch_policy()
WINDOW_DAYS = config.number("NUTGRAF_WINDOW_DAYS", 3, least=0.1, most=60)
KEEP_DAYS = config.number("NUTGRAF_KEEP_DAYS", 90, least=WINDOW_DAYS, most=36500)
FETCH_THREADS = config.whole_number("NUTGRAF_FETCH_THREADS", 16, least=1, most=256)
PROCESSES = config.whole_number("NUTGRAF_PROCESSES", 0, least=0, most=256)
PROXIES = config.whole_number("NUTGRAF_PROXIES", 1, least=0, most=10)
DEMO = config.setting("NUTGRAF_DEMO") == "1"

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These two would bind the operator's other sites to HTTPS, which is not this site's to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

SECURE_CSP = {
    **{rule: [CSP.NONE] for rule in ("default-src", "base-uri", "frame-ancestors")},
    **{f"{kind}-src": [CSP.SELF] for kind in ("script", "style", "img", "font", "connect", "manifest")},
    "form-action": [CSP.SELF],
}

_mail = services.mail()
MAIL_CONFIGURED = bool(_mail.host)
MAILERS = {"default": {"OPTIONS": _mail._asdict() | {"timeout": 20}}}
DEFAULT_FROM_EMAIL = SERVER_EMAIL = services.sender(_mail, PUBLIC_URL)

DATABASES = {"default": services.database(DATA_DIR)}

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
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
    "portal.api.delivery",
]

MIDDLEWARE = [
    "portal.proxy.as_the_client_sent_it",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "portal.headers.private_by_default",
    "portal.headers.size_limit",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "portal.access.AccessMiddleware",
    "portal.refusals.RefusalMiddleware",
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
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

AUTH_USER_MODEL = "profiles.User"
AUTHENTICATION_BACKENDS = ["portal.sessions.Accounts"]
SESSION_ENGINE = "portal.sessions"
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
DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000_000
MOST_REQUEST_BYTES = 64_000_000

USE_I18N = False
TIME_ZONE = "UTC"

_level = config.choice("NUTGRAF_LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "portal.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {
        "portal": {"level": _level},
        "ingest": {"level": _level},
        "django": {"level": "ERROR"},
        "django.security": {"level": "WARNING"},
        "django.server": {"level": "INFO", "propagate": True},
        # It reports each odd page as an error; the article's own row says what became of it.
        "trafilatura": {"level": "CRITICAL"},
    },
}

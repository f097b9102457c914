import sys
from pathlib import Path

import django_stubs_ext
import environ
import platformdirs
from django.utils.csp import CSP

from inkhorn.data import private_folder, secret_key
from inkhorn.network import public_address

django_stubs_ext.monkeypatch()
env = environ.Env()

# A wheel carries templates and static files inside this package; a checkout keeps them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "static").is_dir() else PACKAGE.parent

# The demo lets anyone in, so it shares no database, key or cookie with the real thing.
DEMO = env.bool("INKHORN_DEMO", default=False)
DATA_DIR = private_folder(Path(env.str("INKHORN_DATA_DIR", default="") or platformdirs.user_data_dir("inkhorn", False)))
if DEMO:
    DATA_DIR = private_folder(DATA_DIR / "demo")

SECRET_KEY = secret_key(DATA_DIR / "secret-key")
BACKUP_FAILURE_FILE = DATA_DIR / "backup-failed"  # Holds the reason, which the owner is shown.
DEBUG = env.bool("INKHORN_DEBUG", default=False)
LAN_HOSTS = env.list("INKHORN_LAN_HOSTS", default=[])
OWN_HOST = env.str("INKHORN_OWN_HOST", default="127.0.0.1")  # What `--host` makes of this machine's address.

# One public address settles hosts, origins, cookies and the links that people share.
PUBLIC_URL, PUBLIC_HOST = public_address(env.str("INKHORN_URL", default=""))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", OWN_HOST, *LAN_HOSTS, *([PUBLIC_HOST] if PUBLIC_URL else [])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
# These ask for HSTS on every subdomain, and for good. The rest of the owner's domain is not ours to bind.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

GAMES = ["vaesen", "knack"]
INSTALLED_APPS = [
    "inkhorn",
    "table",
    "story",
    *(f"encounters.{game}" for game in GAMES),
    "encounters",
    *(f"sheets.{game}" for game in GAMES),
    "sheets",
    "campaigns",
    "accounts",
    "rules",
    "django_htmx",
    *([] if DEMO else ["django.contrib.admin"]),
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "inkhorn.middleware.AddressMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.devices.DeviceMiddleware",
    "inkhorn.middleware.FaultMiddleware",
]

ROOT_URLCONF = "inkhorn.urls"

COMPILED_TEMPLATES = private_folder(DATA_DIR / "templates")
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "table.rendering.jinja.environment"},
    },
    {
        # Only the admin uses Django's own engine.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates" / "django"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "inkhorn.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite has no row locks, so writers queue at BEGIN. FULL makes an acknowledged write survive a power cut.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # On macOS only fullfsync gets past the drive's own cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;",
        },
    }
}
if not DEMO and (DATABASE_URL := env.str("DATABASE_URL", default="")):
    if not DATABASE_URL.startswith(("postgres://", "postgresql://")):
        sys.exit("DATABASE_URL must start with postgres://. For SQLite, leave it unset.")
    DATABASES = {
        "default": env.db() | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True},
        "sqlite": DATABASES["default"],  # What `inkhorn move` reads.
    }

# Redis only carries word between processes (table/live/relay.py), so nothing is lost with it.
REDIS_URL = "" if DEMO else env.str("REDIS_URL", default="")
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",  # The other layer drops idle listeners.
            "CONFIG": {"hosts": [REDIS_URL], "prefix": "inkhorn"},
        }
    }

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["accounts.backend.Backend"]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# Cookies ignore ports, so they carry the product's name.
COOKIE_PREFIX = "inkhorn_demo" if DEMO else "inkhorn"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}_session"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}_csrf"
CSRF_FAILURE_VIEW = "table.views.errors.stale_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}

DATA_UPLOAD_MAX_NUMBER_FILES = 900  # Past what an import takes, so that its own refusal is the one that is read.
MAX_ACTIONS = 300  # By one account in five seconds, counted in the default cache.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}}}

STATIC_URL = "/static/"
STATIC_ROOT = private_folder(DATA_DIR / "static")
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
STORAGES = {"staticfiles": {"BACKEND": "inkhorn.assets.Storage"}}

# The first language in LANGUAGE that has a catalogue. English alone needs no translating, which saves time.
WANTED_LANGUAGES = [name.partition(".")[0] for name in env.str("LANGUAGE", default="").split(":") if name]
CATALOGUES = PACKAGE.parent / "rules" / "locale"
LANGUAGE_CODE = next(
    (
        name.replace("_", "-").lower()
        for wanted in WANTED_LANGUAGES
        for name in (wanted, wanted.partition("_")[0])
        if (CATALOGUES / name).is_dir()
    ),
    "en",
)
USE_I18N = LANGUAGE_CODE != "en"
# Browsers show times in their own zone.
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": [] if DEBUG else ["console"]},
    "loggers": {"channels_redis": {"level": "CRITICAL"}},  # It would print a traceback a second while Redis is away.
}

"""Settings. `docs/running.md` lists the environment variables that they read."""

import ssl
import warnings
from operator import attrgetter
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF

from shengji.settings import environment

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel holds templates and static files inside the package; a checkout, at its root.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent.parent
DATA_DIR = environment.data_dir()

PACE = environment.pace()
REDIS_URL = environment.redis_url()

DEBUG = environment.is_debugging()
HAS_KEY_IN_ENVIRONMENT = bool(env.str("SHENGJI_SECRET_KEY", ""))
SECRET_KEY = env.str("SHENGJI_SECRET_KEY", "") or environment.secret_key(DATA_DIR)
LOOPBACK_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
SITE_URL = environment.site_url()
NAMED_HOSTS = environment.listed("SHENGJI_ALLOWED_HOSTS")
NAMED_HOSTS += filter(None, [urlsplit(SITE_URL).hostname])
EXACT_HOSTS = [name.lower() for name in NAMED_HOSTS if not name.startswith(("*", "."))]
ALLOWED_HOSTS = NAMED_HOSTS if SITE_URL else [*LOOPBACK_HOSTS, *NAMED_HOSTS]
TRUSTED_PROXIES = environment.trusted_proxies()
# `serve` sets it, where other devices reach this computer by a home network.
HOME_NETWORK_URL = ""
BACKUPS_KEPT = environment.backups_kept()
METRICS_TOKEN = env.str("SHENGJI_METRICS_TOKEN", "")
DATA_UPLOAD_MAX_MEMORY_SIZE = 1_000_000

INSTALLED_APPS = [
    "daphne",
    "whitenoise.runserver_nostatic",
    # Before Django's own apps, so that its commands replace theirs.
    "shengji",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "csp",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "shengji.console",
    "accounts",
    "economy",
    "games.series",
    "games.tables",
    "games.history",
    "games.daily",
    "games.tournaments",
]
MIDDLEWARE = [
    "shengji.operations.probes.probe_middleware",
    "shengji.middleware.proxy_faults.untrusted_proxy_middleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    # Compression weakens ETags, which WhiteNoise would then fail to match.
    "django.middleware.http.ConditionalGetMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "accounts.middleware.club_middleware",
    "games.tables.middleware.seat_pass_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "shengji.middleware.unavailable.stuck_database_middleware",
    "common.middleware.shared_link_middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.renewal_middleware",
    "accounts.middleware.marks_middleware",
    "accounts.middleware.language_middleware",
    "accounts.middleware.private_middleware",
    "common.middleware.time_zone_middleware",
    "accounts.middleware.ban_middleware",
    "shengji.middleware.members_only.MembersOnlyMiddleware",
]
CSRF_FAILURE_VIEW = "shengji.middleware.proxy_faults.csrf_failure"
ROOT_URLCONF = "shengji.urls"
ASGI_APPLICATION = "shengji.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.site_facts",
                "accounts.context_processors.my_inbox",
                "accounts.context_processors.my_friends",
                "accounts.context_processors.my_preferences",
                "economy.context_processors.my_wallet",
                "games.tables.context_processors.my_notices",
                "games.tables.context_processors.my_seat",
                "games.tournaments.context_processors.my_reminders",
            ],
        },
    },
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.auth.password_validation.LengthValidator"},
    *(
        {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
        for name in ("UserAttributeSimilarity", "CommonPassword", "NumericPassword")
    ),
]
PASSWORD_HASHERS = ["accounts.auth.hashers.Argon2Hasher"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby"
ACCOUNT_ADAPTER = "accounts.auth.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "add_email": "accounts.forms.AddEmailForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.NewPasswordForm",
}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_USER_DISPLAY = attrgetter("display_name")
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
# No form tells whether an address has an account. A reset sends a mail either way, so that the page
# can say truly whether one went.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = True
MFA_TOTP_ISSUER = "Shengji"
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True
# A whole club may come from one address.
ACCOUNT_RATE_LIMITS = {
    "new_guest": f"{round(300 / min(1, PACE))}/h/ip",
    "new_table": f"{round(120 / min(1, PACE))}/h/user",
    "signup": f"{round(120 / min(1, PACE))}/m/ip",
    "login": f"{round(120 / min(1, PACE))}/m/ip",
    "login_failed": "30/m/ip,5/300s/key",
    "confirm_email": "5/h/key",
}
# Attempts are counted in the database, which every process shares and a restart does not clear.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "shengji_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    "memory": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
}

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
vars().update(environment.email())
DEFAULT_FROM_EMAIL = env.str("SHENGJI_EMAIL_FROM", "shengji@localhost")
EMAIL_TIMEOUT = 10
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"

# Cookies ignore ports, so Django's default names would clash with any other site on localhost.
SESSION_COOKIE_NAME = "shengji_session"
CSRF_COOKIE_NAME = "shengji_csrf"
LANGUAGE_COOKIE_NAME = "shengji_language"
# A guest has nothing but the session by which to come back.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
# Browsers ignore this header over plain HTTP on a home network, and say so in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SITE_URL else None
if SITE_URL:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # Django asks for subdomains and preloading too, which would bind the operator's other hosts.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "shengji.api.policies.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "shengji.api.policies.NewestFirst",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_THROTTLE_CLASSES": ["shengji.api.policies.Throttle"],
    "DEFAULT_THROTTLE_RATES": {"user": f"{round(300 / min(1, PACE))}/minute"},
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "shengji.api.errors.handle_error",
    "URL_FORMAT_OVERRIDE": None,
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Shengji API",
    "VERSION": "1",
    "DESCRIPTION": "Players, rooms, series and rounds, your wallet, and the referee.",
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": ["shengji.api.errors.add_to_schema"],
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "manifest-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = environment.time_zone()

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
# File names carry no hash, so browsers must ask whether theirs is current.
WHITENOISE_MAX_AGE = 0
# WhiteNoise reads files synchronously, which Django copes with and warns of under ASGI.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

CHANNEL_LAYERS = (
    {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    if REDIS_URL
    else {}
)
CELERY_BROKER_URL = REDIS_URL or "memory://"
# Every task is on the schedule and does whatever is due, so a lost message costs nothing.
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 10, "socket_connect_timeout": 5}
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "celerybeat-schedule")
# Without this, Celery would close the whole pool after each task. `celery_app` returns connections.
CELERY_DB_REUSE_MAX = 1_000_000
if REDIS_URL.startswith("rediss://"):
    # Celery verifies nothing unless it is told to.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
_SECONDS_BETWEEN = {
    "games.tables.tasks.sweep_tables": max(0.5, 5 * PACE),
    "games.tournaments.tasks.advance_tournaments": max(0.5, 2 * PACE),
    "games.history.tasks.do_reviews": 2,
    "games.daily.tasks.prepare_deals": 15,
    # Often, so that each batch is small. Without Redis, a large one holds up every table's moves.
    "shengji.console.tasks.screen_players": 2,
    "shengji.console.tasks.add_up_totals": 60,
    "shengji.console.tasks.count_heads": 300,
    "shengji.tasks.back_up_daily": 3600,
    "shengji.tasks.audit_books": 3600,
    "games.tables.tasks.forget_old_chat": 3600,
    "shengji.tasks.forget_old_marks": 3600,
    "shengji.tasks.forget_old_requests": 3600,
    "shengji.tasks.forget_idle_guests": 3600,
    "shengji.tasks.forget_old_sessions": 3600,
}
# A message that has waited until the next is due is of no use.
CELERY_BEAT_SCHEDULE = {
    task.rpartition(".")[2]: {
        "task": task,
        "schedule": seconds,
        "options": {"expires": max(2, seconds)},
    }
    for task, seconds in _SECONDS_BETWEEN.items()
}

LOG_FORMAT = "json" if SITE_URL else "plain"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "shengji.operations.logs.PlainFormatter"},
        "json": {"()": "shengji.operations.logs.JsonFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        "django.request": {"level": "ERROR"},
        # The visitor's page says what to do, and anyone could fill the log with these.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}

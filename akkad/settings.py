"""docs/hosting.md lists what a host can set."""

from datetime import timedelta
from pathlib import Path

from akkad import environment

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

AKKAD_DATA = environment.data_folder()
AKKAD_URL = environment.public_url()
AKKAD_API_RATE = environment.rate("AKKAD_API_RATE", "120/m")
AKKAD_WRITE_RATE = environment.rate("AKKAD_WRITE_RATE", "300/m")
AKKAD_WORK_RATE = environment.rate("AKKAD_WORK_RATE", "15/m")
AKKAD_WORKERS = environment.number("AKKAD_WORKERS", 2, lowest=1)
IS_HTTPS = AKKAD_URL is not None and AKKAD_URL.scheme == "https"
AKKAD_PROXIES = environment.number("AKKAD_PROXIES", int(IS_HTTPS))
AKKAD_SIGN_UP = environment.choice("AKKAD_SIGN_UP", "open", "invited")
AKKAD_NOTICE_DELAY = environment.number("AKKAD_NOTICE_DELAY", 60)
AKKAD_NOTICE_HOSTS = environment.hosts("AKKAD_NOTICE_HOSTS")
AKKAD_DEMO = False

mail_server = environment.mail_server(AKKAD_URL)
AKKAD_SENDS_MAIL = bool(mail_server)
globals().update(mail_server)

DEBUG = environment.text("AKKAD_DEBUG").lower() in ("1", "true", "yes")
SECRET_KEY = environment.secret_key(AKKAD_DATA)
DATABASES = {"default": environment.database(AKKAD_DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *environment.text("AKKAD_HOSTS").replace(",", " ").split(),
]
if AKKAD_URL:
    ALLOWED_HOSTS.append(str(AKKAD_URL.hostname))
    CSRF_TRUSTED_ORIGINS = [f"{AKKAD_URL.scheme}://{AKKAD_URL.netloc}"]
if IS_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 86400
# akkad.hosting.checks says these in the host's terms. HSTS for subdomains (5, 21) is not ours to promise.
SILENCED_SYSTEM_CHECKS = [f"security.W{number:03}" for number in (4, 5, 8, 9, 12, 16, 18, 21)]

INSTALLED_APPS = [
    "akkad.accounts",
    "akkad.background",
    "akkad.hosting",
    "sheets",
    "campaigns",
    "campaigns.battles",
    "campaigns.chronicle",
    "campaigns.notices",
    "campaigns.notices.channels",
    "shop",
    "axes",
    "crispy_bootstrap5",
    "crispy_forms",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "template_partials",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "akkad.web.limits.LimitsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "akkad.web.signin.SignInMiddleware",
    "akkad.web.zones.TimeZoneMiddleware",
    "akkad.web.work.WorkRateMiddleware",
    "akkad.web.rates.WriteRateMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "akkad.web.repeats.RepeatsMiddleware",
    "sheets.middleware.SheetsMiddleware",
    "axes.middleware.AxesMiddleware",
]
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": ["default", "long"]}}
ROOT_URLCONF = "akkad.urls"
WSGI_APPLICATION = "akkad.wsgi.application"

FINDERS = ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "akkad.web.templating.Templates",
        "NAME": "django",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [("akkad.web.templating.Loader", FINDERS)])],
            "builtins": ["sheets.templatetags.akkad"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "akkad.web.context.site",
                "campaigns.notices.context.unread",
            ],
        },
    }
]
CRISPY_TEMPLATE_PACK = CRISPY_ALLOWED_TEMPLATE_PACKS = "bootstrap5"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = AKKAD_DATA / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "akkad.hosting.static.StaticFiles"}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "campaigns:home"
SESSION_COOKIE_AGE = 180 * 86400  # a campaign lasts months

# By name and address together, so that nobody can lock someone else out from afar.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_VERBOSE = AXES_ENABLE_ADMIN = False
AXES_USERNAME_CALLABLE = "akkad.accounts.lockout.attempted_name"
AXES_LOCKOUT_CALLABLE = "akkad.accounts.lockout.locked_out"
AXES_CLIENT_IP_CALLABLE = "akkad.web.requests.client_address"
AXES_SENSITIVE_PARAMETERS = ["password"]

CSRF_FAILURE_VIEW = "akkad.web.errors.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # the grid of the largest company
DATA_UPLOAD_MAX_NUMBER_FILES = 5

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

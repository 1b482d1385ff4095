import atexit
import os
import shutil
import tempfile

folder = os.environ["AKKAD_DATA"] = tempfile.mkdtemp(prefix="akkad-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Playwright keeps an event loop running

from akkad.settings import *  # noqa: E402, F403
from akkad.settings import DATABASES, STATIC_ROOT  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads that share a database in memory do not lock it as a real site's would.
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

AKKAD_WRITE_RATE = AKKAD_WORK_RATE = "100000/m"  # tests type faster than people
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT.mkdir()
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

import atexit
import os
import shutil
import tempfile

os.environ["INKHORN_DATA_DIR"] = tempfile.mkdtemp(prefix="inkhorn-tests-")
atexit.register(shutil.rmtree, os.environ["INKHORN_DATA_DIR"], ignore_errors=True)
os.environ.update(DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""), REDIS_URL="", INKHORN_URL="")

from inkhorn.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
MAX_ACTIONS = 10**6  # Every test's first account has the same id.
TEST_RUNNER = "tests.runner.Pytest"

# Playwright keeps an event loop running in the test process, which Django would mistake for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

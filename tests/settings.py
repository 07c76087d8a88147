"""The real settings, in a throwaway data directory and deaf to the developer's environment."""

import atexit
import os
import shutil
import tempfile

for name in [each for each in os.environ if each.startswith("SHENGJI_")]:
    del os.environ[name]
for name in ("REDIS_URL", "EMAIL_URL"):
    os.environ.pop(name, None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["SHENGJI_DATA_DIR"] = tempfile.mkdtemp(prefix="shengji-test-")
atexit.register(shutil.rmtree, os.environ["SHENGJI_DATA_DIR"], ignore_errors=True)

from shengji.settings import *  # noqa: E402, F403
from shengji.settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # In memory, SQLite would not lock as it does for real.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}

PASSWORD_HASHERS = ["tests.hashers.QuickArgon2"]
# Or each test's client would list every static file before its first request.
WHITENOISE_AUTOREFRESH = True

"""The site's own settings, in a throwaway data folder. TEST_DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="nutgraf-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

for _name in [name for name in os.environ if name.startswith("NUTGRAF_") or name == "REDIS_URL"]:
    del os.environ[_name]
os.environ.update(
    NUTGRAF_DATA_DIR=_folder,
    NUTGRAF_FETCH_ALLOW="127.0.0.0/8",
    NUTGRAF_FETCH_DELAY="0",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
)

from portal.settings import *  # noqa: E402, F403
from portal.settings import DATABASES  # noqa: E402

# Programs that tests start must not inherit the database; they are given their own.
del os.environ["DATABASE_URL"]

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use: threads cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/tests.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

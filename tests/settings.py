import atexit
import os
import shutil
import tempfile

# Tests must never touch a real data folder or database.
os.environ["SCOREKEEPER_DATA_DIR"] = tempfile.mkdtemp(prefix="scorekeeper-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["SCOREKEEPER_DATA_DIR"], ignore_errors=True)

from scorekeeper.settings import *  # noqa: E402, F403
from scorekeeper.settings import STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}

"""Which release the templates and static files are."""

import hashlib
from functools import cache

from django.conf import settings


@cache
def release() -> str:
    """Changes with any template or static file, so that an open page knows it is out of date."""
    digest = hashlib.sha256()
    for folder in ("static", "templates"):
        for path in sorted((settings.ASSETS_DIR / folder).rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]

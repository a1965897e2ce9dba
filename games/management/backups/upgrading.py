"""Bringing the live database to this release's schema, with a backup first."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import connection

from games.management.backups import saving, schema
from games.management.folder_locks import folder_lock
from games.services.server import files

_MIGRATION_LOCK = 0x5BADE5


def migrate() -> Path | None:
    """Gives the backup that was taken first, if one was."""
    if not schema.has_pending_migrations():
        return None
    kept = None
    with _one_at_a_time():
        if files.live_file() and schema.has_tables() and schema.has_pending_migrations():
            saving.back_up(kept := files.name_before("upgrade"))
        call_command("migrate", verbosity=0, skip_checks=True)
    return kept


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several servers may be started together."""
    if files.live_file():
        # Not release 1's `migration.lock`, which is read as a sign that it used the folder.
        with folder_lock("upgrade"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])

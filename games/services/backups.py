"""A backup is a SQLite file whichever database is in use, so it also moves data between them."""

import fcntl
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.utils import load_backend
from django.utils import timezone

from games.core.errors import Impossible

# SQLite's application id, at byte 68 of the file. It tells a backup from a live database.
_BACKUP_MARK, _MARK_AT = b"SpBk", 68
_SIGNS_OF_DAMAGE = ("damaged", "malformed", "not a database")
_ROWS_AT_ONCE = 2000
_MIGRATION_LOCK = 0x5BADE5


def _live_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def _read_only(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True, timeout=20))


def _has_tables() -> bool:
    return "django_migrations" in connection.introspection.table_names()


def _pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
        raise Impossible(
            "The database is from a newer release of Scorekeeper. Upgrade, or restore a backup."
        )
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _kept_copy(reason: str) -> Path:
    (folder := settings.DATA_DIR / "backups").mkdir(exist_ok=True)
    return Path(folder / f"before-{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")


def migrate() -> Path | None:
    """Brings the database up to date, and gives the backup that was taken first, if one was."""
    if not _pending_migrations():
        return None
    with _one_at_a_time():
        kept = (
            _kept_copy("upgrade")
            if _live_file() and _has_tables() and _pending_migrations()
            else None
        )
        if kept:
            back_up(kept)
        call_command("migrate", verbosity=0, skip_checks=True)
    return kept


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several servers may be started together."""
    if _live_file():
        with (settings.DATA_DIR / "migration.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


class Damaged(Impossible):
    """SQLite's own checks fail on this file."""


def back_up(file: Path) -> None:
    """A checked copy as of one moment, which appears whole or not at all."""
    live = _live_file()
    if not file.parent.is_dir():
        raise Impossible(f"There is no folder {file.parent}.")
    if file.exists() and not _may_overwrite(file):
        raise Impossible(f"{file} exists and is not an earlier backup. Choose another name.")
    if not _has_tables():
        raise Impossible(
            f"There is nothing to back up in {live.parent if live else 'this database'}."
        )
    if not live and _pending_migrations():
        raise Impossible("This database has not been upgraded yet. Back it up with pg_dump.")
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        draft = Path(folder, "backup")
        if live:
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
        else:
            with _opened(draft), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                _copy_rows(DEFAULT_DB_ALIAS, draft.name)
        with closing(sqlite3.connect(draft)) as copy:
            if not _is_whole(copy):
                raise Damaged(
                    f"The database is damaged, so {file} was left as it was. Restore a backup."
                )
            copy.execute(f"PRAGMA application_id = {int.from_bytes(_BACKUP_MARK)}")
        draft.replace(file)


def _may_overwrite(file: Path) -> bool:
    live = _live_file()
    if not file.is_file() or (live and live.exists() and file.samefile(live)):
        return False
    with file.open("rb") as opened:
        header = opened.read(_MARK_AT + len(_BACKUP_MARK))
    return not header or header[_MARK_AT:] == _BACKUP_MARK


def _is_whole(database: sqlite3.Connection) -> bool:
    try:
        is_sound = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return is_sound and not database.execute("PRAGMA foreign_key_check").fetchall()
    except sqlite3.DatabaseError:
        return False


def restore(file: Path) -> Path | None:
    """Replaces everything with the backup, and gives the copy of what was there before."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as folder:
        draft = Path(folder, "restore")
        _copy_checked(file, draft)
        with _opened(draft):
            kept = _keep_current()
            if _live_file():
                # Page by page under SQLite's own lock, so that a running server follows safely.
                connection.ensure_connection()
                connections[draft.name].connection.backup(connection.connection)
            else:
                migrate()
                _copy_rows(draft.name, DEFAULT_DB_ALIAS)
    return kept


def _copy_checked(file: Path, draft: Path) -> None:
    if not file.is_file():
        raise Impossible(f"There is no file {file}.")
    try:
        with _read_only(file) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            is_whole = _is_whole(copy)
            copy.execute("PRAGMA application_id = 0")
            applied = set(copy.execute("SELECT app, name FROM django_migrations"))
            copy.execute("SELECT 1 FROM games_match, games_link LIMIT 1")
    except sqlite3.Error as error:
        raise Impossible(
            f"{file} is not a whole Scorekeeper backup ({error}). Nothing was changed."
        ) from None
    if not is_whole:
        raise Impossible(f"{file} is damaged. Nothing was changed.")
    if applied - set(MigrationLoader(None).disk_migrations):
        raise Impossible(
            f"{file} is from a newer release of Scorekeeper. Upgrade first. Nothing was changed."
        )


def _keep_current() -> Path | None:
    kept, live = _kept_copy("restore"), _live_file()
    try:
        if not _has_tables():
            return None
        if not live:
            migrate()
        back_up(kept)
    except (Damaged, sqlite3.DatabaseError, DatabaseError) as error:
        if not live or not any(sign in str(error) for sign in _SIGNS_OF_DAMAGE):
            raise
        # Damage is the usual reason to restore. The file is kept as it is, for what it is worth,
        # and emptied in place, since a running server holds it open.
        connection.close()
        shutil.copyfile(live, kept)
        live.write_bytes(b"")
    return kept


@contextmanager
def _opened(file: Path) -> Iterator[None]:
    """The file as another database, under its own name, at this release's schema."""
    config = connections.configure_settings(
        {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    )
    opened = load_backend("django.db.backends.sqlite3").DatabaseWrapper(
        config[DEFAULT_DB_ALIAS], file.name
    )
    connections[file.name] = opened
    try:
        executor = MigrationExecutor(opened)
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield
    finally:
        opened.close()
        del connections[file.name]


def _copy_rows(source: str, target: str) -> None:
    models = list(apps.get_app_config("games").get_models(include_auto_created=True))
    into = connections[target]
    with transaction.atomic(using=target), into.cursor() as cursor:
        for statement in into.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(_ROWS_AT_ONCE)
            while batch := list(islice(rows, _ROWS_AT_ONCE)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)

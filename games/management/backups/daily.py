"""The backups that a server takes of SQLite by itself."""

import shutil

from django.utils import timezone

from games.core.errors import Impossible
from games.management.backups import saving
from games.models import Group
from games.services.server import files

DAYS_KEPT = 7
_NAMES = "daily-????-??-??.sqlite3"


def back_up(keep: int = DAYS_KEPT) -> None:
    """Does nothing once today has its backup, so it can be called at any time."""
    live, folder = files.live_file(), files.backups_folder()
    todays = folder / f"daily-{timezone.now():%Y-%m-%d}.sqlite3"
    # The day's one backup is not spent on a server that has yet to see a game.
    if not live or not keep or todays.exists() or not Group.objects.exists():
        return
    folder.mkdir(exist_ok=True)
    # Twice, because a copy that filled the disk would stop the games that it is meant to protect.
    if shutil.disk_usage(folder).free < 2 * live.stat().st_size:
        raise Impossible(f"There is too little room in {folder} for today's backup.")
    later = [saving.back_up(todays).contents]
    earlier = sorted(set(folder.glob(_NAMES)) - {todays}, reverse=True)
    for file in earlier:
        if (contents := files.contents_if_readable(file)) is None:
            continue
        # After a loss, a week of emptier copies must not push out the last good one.
        if len(later) < keep or all(contents.is_fuller_than(newer) for newer in later):
            later.append(contents)
        else:
            file.unlink()

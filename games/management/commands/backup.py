from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.management.backups import saving
from games.management.base import DatabaseCommand
from games.services.server import files


class Command(DatabaseCommand):
    help = "Copy everything to one file. Games can go on meanwhile."
    migrates = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        saved = saving.back_up(file)
        self.stdout.write(f"Backed up to {file}. {saved.contents}")
        self.stdout.write("It holds every link, so keep it private.")
        if saved.set_aside:
            earlier = files.contents_if_readable(saved.set_aside)
            why = f"held more ({earlier})" if earlier else "could not be read"
            # On standard error, which a nightly job is less likely to throw away.
            self.stderr.write(
                f"The earlier backup {why}, so it is kept as {saved.set_aside}. "
                "Delete it if nothing is missing.",
                str,
            )

from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.management.base import DatabaseCommand
from games.services import backups


class Command(DatabaseCommand):
    help = "Copy everything to one file. Games can go on meanwhile."
    migrates = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        backups.back_up(file)
        self.stdout.write(f"Backed up to {file}. It holds every link, so keep it private.")

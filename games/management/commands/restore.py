from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.management.base import DatabaseCommand
from games.models import Group, Match
from games.services import backups


class Command(DatabaseCommand):
    help = "Replace everything with a backup, after checking it. What it replaces is kept."
    migrates = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = backups.restore(file)
        self.stdout.write(
            f"Restored. Groups: {Group.objects.count()}. Matches: {Match.objects.shown().count()}."
        )
        if kept:
            self.stdout.write(f"What was here before is kept in {kept}.")
        self.stdout.write(
            "Links are as they were at the backup: any replaced since then are live again, "
            "and their replacements are not."
        )

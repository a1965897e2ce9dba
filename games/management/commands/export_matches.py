import sys
from typing import Any

from django.core.management import CommandParser

from games.management.base import DatabaseCommand, find_group
from games.services.transfer import exports


class Command(DatabaseCommand):
    help = "Write a group's matches to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("group", help="a group's id, or your name for it")
        parser.add_argument(
            "--format", choices=exports.FORMATS, default="jsonl", dest="file_format"
        )
        parser.add_argument(
            "--rows", choices=exports.TEMPLATES, default="match", help="for csv and xlsx"
        )

    def handle(self, *args: Any, group: str, file_format: str, rows: str, **options: Any) -> None:
        sys.stdout.buffer.writelines(exports.export(find_group(group), file_format, rows))

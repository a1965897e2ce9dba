"""What the commands that use the database share."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.urls import reverse

from games.core.errors import Impossible
from games.core.names import tidy
from games.models import Group, Role
from games.services import groups
from scorekeeper import network

DEFAULT_PORT = 8000


class DatabaseCommand(BaseCommand):
    """Works in an empty data folder, and turns a refusal into one line."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        self.prepare()
        try:
            return super().execute(*args, **options)
        except Impossible as cause:
            raise CommandError(str(cause)) from None

    def prepare(self) -> None:
        call_command("migrate", verbosity=0, skip_checks=True)


def lookup(wanted: str) -> Group | None:
    """By id or by the operator's name for it. A name typed on the web never selects a group."""
    if wanted.isascii() and wanted.isdigit():
        return Group.objects.filter(pk=wanted).first()
    return Group.objects.exclude(handle="").filter(handle=tidy(wanted)).first()


def find_group(wanted: str) -> Group:
    if group := lookup(wanted):
        return group
    raise CommandError(f"There is no group “{wanted}”. `links` lists every group with its id.")


def add_address(parser: CommandParser) -> None:
    example = "the server's address for links, such as http://spades.local:8000"
    parser.add_argument("--address", default="", help=example)


def link_url(group: Group, role: Role, origin: str = "") -> str:
    """`origin` defaults to where `serve` listens when given no options."""
    origin = origin or f"http://{network.lan_address() or 'localhost'}:{DEFAULT_PORT}"
    return origin.removesuffix("/") + reverse("join", args=[groups.link_for(group, role).token])


def read_bytes(file: str, most: int = -1) -> bytes:
    """`-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            return source.read(most)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None

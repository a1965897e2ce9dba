from typing import Any

from games.management.base import DatabaseCommand
from games.models import Match
from games.services import summaries


class Command(DatabaseCommand):
    help = "Work out every match's summary again from what was entered."

    def handle(self, *args: Any, **options: Any) -> None:
        pks = list(Match.objects.values_list("pk", flat=True))
        for pk in pks:
            summaries.rebuild(pk)
        self.stdout.write(f"Summaries rebuilt: {len(pks)}.")

"""Prints a match's changes and its stored hands. Run inside `manage.py shell`."""

import json

from games.models import Match
from games.services.store import snapshots
from games.services.store.scoring import scorecard


def report(key):
    card = scorecard(Match.objects.get(key=key))
    fields = ("request", "version", "before", "after")
    print(
        json.dumps(
            {
                "version": card.match.version,
                "changes": list(card.match.changes.order_by("version").values(*fields)),
                "deals": [snapshots.of_deal(deal) for deal in card.game.deals],
                "totals": card.sheet.totals,
                "summary": [side.total for side in card.match.sides.order_by("index")],
            }
        )
    )

"""The part of a match that a change touched, as JSON, so that undo and redo can put it back."""

import hashlib
import json
from typing import Any

from pydantic import TypeAdapter

from games.core.deals import Deal, read_entries
from games.core.game import Game, Setup
from games.core.hands import Adjustment
from games.services.rows import round_fields
from games.services.scoring import Lineup, Scorecard, Sitting

Snapshot = dict[str, Any]
_SETUP = TypeAdapter(Setup)


def of_deal(deal: Deal) -> Snapshot:
    return {"position": deal.position, "entries": deal.entries} | round_fields(deal)


def to_deal(saved: Snapshot) -> Deal:
    return Deal(
        saved["position"],
        saved["dealer"],
        saved["redeals"],
        *read_entries(saved["entries"]),
        tuple(saved["reneges"]),
        tuple(Adjustment(*each) for each in saved["adjustments"]),
    )


def take(
    game: Game, lineup: Lineup, *, position: int | None, setup: bool, people: bool
) -> Snapshot:
    snapshot: Snapshot = {}
    if position:
        snapshot["deal"] = of_deal(game.deal(position))
    if setup:
        snapshot["setup"] = _SETUP.dump_python(game.setup, mode="json")
    if people:
        snapshot["lineup"] = [list(each) for each in lineup]
    return snapshot


def restore(card: Scorecard, snapshot: Snapshot) -> tuple[Game, Lineup]:
    game, lineup = card.game, card.people.lineup
    if "setup" in snapshot:
        game = Game(_SETUP.validate_python(snapshot["setup"]), game.deals)
    if "deal" in snapshot:
        game = game.with_deal(to_deal(snapshot["deal"]))
    if "lineup" in snapshot:
        lineup = tuple(Sitting(*each) for each in snapshot["lineup"])
    return game, lineup


def fingerprint(card: Scorecard, deal: Deal | None = None) -> str:
    """What a form saw of one deal, or else of the set-up, to tell if another phone changed it."""
    position = deal.position if deal else None
    seen = take(card.game, card.people.lineup, position=position, setup=not deal, people=not deal)
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]

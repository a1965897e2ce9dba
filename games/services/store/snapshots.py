"""The part of a match that a change touched, as JSON, so that undo and redo can put it back."""

from typing import Any, NamedTuple

from pydantic import TypeAdapter

from games.core.deals import Deal, read_entries
from games.core.game import Game, Setup
from games.core.hands import Adjustment
from games.services.store.rows import round_fields
from games.services.store.scoring import Lineup, Scorecard, Sitting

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


class Touched(NamedTuple):
    """`position` is of one deal, unless it `renumbers` that deal and all after it."""

    position: int | None
    renumbers: bool
    setup: bool
    people: bool


def take(game: Game, lineup: Lineup, touched: Touched) -> Snapshot:
    snapshot: Snapshot = {}
    if touched.position and touched.renumbers:
        snapshot["from"] = touched.position
        snapshot["deals"] = [of_deal(deal) for deal in game.deals[touched.position - 1 :]]
    elif touched.position:
        snapshot["deal"] = of_deal(game.deal(touched.position))
    if touched.setup:
        snapshot["setup"] = _SETUP.dump_python(game.setup, mode="json")
    if touched.people:
        snapshot["lineup"] = [list(each) for each in lineup]
    return snapshot


def restore(card: Scorecard, snapshot: Snapshot) -> tuple[Game, Lineup]:
    game, lineup = card.game, card.people.lineup
    if "setup" in snapshot:
        game = Game(_SETUP.validate_python(snapshot["setup"]), game.deals)
    if "deal" in snapshot:
        game = game.with_deal(to_deal(snapshot["deal"]))
    if "deals" in snapshot:
        earlier = game.deals[: snapshot["from"] - 1]
        game = Game(game.setup, (*earlier, *map(to_deal, snapshot["deals"])))
    if "lineup" in snapshot:
        lineup = tuple(Sitting(*each) for each in snapshot["lineup"])
    return game, lineup

"""A game written as a match document. What is left out has its default."""

from collections.abc import Mapping
from typing import Any, TypeVar

from games.core.deals import Deal, Who
from games.core.game import Game, Setup

FORMAT = 1

T = TypeVar("T")


def _given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def game_fields(game: Game) -> dict[str, Any]:
    """The fields that a game gives. People and dates are the caller's to add."""
    setup = game.setup
    is_reseated = list(setup.seating) != sorted(setup.seating)
    fields: dict[str, Any] = {
        "format": FORMAT,
        "rules": setup.rules.model_dump(exclude_defaults=True),
        "sides": [_given({"start": _given(start._asdict())}) for start in setup.starts],
        "hands": [
            {"bids": _by_side(setup, _plain_bids(deal)), "tricks": _by_side(setup, deal.tricks)}
            | _incidents(game, deal)
            for deal in game.finished_deals
        ],
    }
    fields |= _given(
        {
            "rules_name": setup.rules_name,
            "played_on_from": setup.played_on_from,
            "seating": is_reseated and list(setup.seating),
            "first_dealer": setup.first_dealer,
            "tricks_by": setup.tricks_by != "side" and setup.tricks_by,
            "hands_before": setup.hands_before,
        }
    )
    if len(game.deals) > len(game.finished_deals):
        fields["unfinished"] = {
            "entries": dict(sorted(game.open_deal.entries.items()))
        } | _incidents(game, game.open_deal)
    if ending := setup.ending:
        fields["result"] = _given({"kind": ending.kind, "totals": list(ending.totals)})
        if ending.winner is not None:
            fields["result"]["winner"] = ending.winner
    return fields


def _incidents(game: Game, deal: Deal) -> dict[str, Any]:
    fields = _given(
        {
            "redeals": deal.redeals,
            "reneges": list(deal.reneges),
            "adjustments": [each._asdict() for each in deal.adjustments],
        }
    )
    in_turn = deal.dealer == game.blank(deal.position).dealer
    return fields if in_turn else fields | {"dealer": deal.dealer}


def _plain_bids(deal: Deal) -> dict[Who, int | str]:
    return {who: bid.tricks if bid.kind == "number" else str(bid) for who, bid in deal.bids.items()}


def _by_side(setup: Setup, given: Mapping[Who, T]) -> list[T | list[T]]:
    return [
        given[setup.whole(side)]
        if setup.whole(side) in given
        else [given[who] for who in setup.partners(side)]
        for side in range(setup.table.sides if given else 0)
    ]

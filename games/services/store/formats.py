"""How a game's values are stored, in a match's columns and in undo snapshots.

These names are a released format: they stay, whatever the core comes to call things.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.core.deals import Deal, Who
from games.core.game import PLAIN_FIELDS, Ending, Setup
from games.core.hands import Adjustment, Bid, Penalty
from games.core.rules import Rules
from games.core.scoring import RunningScore

Stored = dict[str, Any]
START_COLUMNS = ("start_score", "start_bags", "start_sets", "start_sets_in_a_row")


def setup_columns(setup: Setup) -> Stored:
    ending = setup.ending
    return {name: getattr(setup, name) for name in PLAIN_FIELDS} | {
        "rules": setup.rules.model_dump(),
        "table": setup.table_code,
        "seating": list(setup.seating),
        "ending": ending
        and {"kind": ending.kind, "winner": ending.winner, "totals": list(ending.totals)},
    }


def read_setup(stored: Mapping[str, Any], starts: Iterable[Sequence[int]] = ()) -> Setup:
    ending = stored["ending"]
    return Setup(
        Rules.model_validate(stored["rules"]),
        stored["table"],
        tuple(stored["seating"]),
        tuple(RunningScore(*start) for start in starts),
        ending=ending and Ending(ending["kind"], ending["winner"], tuple(ending["totals"])),
        **{name: stored[name] for name in PLAIN_FIELDS},
    )


def start_columns(start: RunningScore) -> Stored:
    return dict(zip(START_COLUMNS, start, strict=True))


def round_columns(deal: Deal) -> Stored:
    return {
        "dealer": deal.dealer,
        "redeals": deal.redeals,
        "reneges": list(deal.reneges),
        "penalties": [list(penalty) for penalty in deal.penalties],
        "adjustments": [list(adjustment) for adjustment in deal.adjustments],
    }


def read_deal(
    stored: Mapping[str, Any], bids: Mapping[Who, Bid], tricks: Mapping[Who, int]
) -> Deal:
    adjustments = tuple(Adjustment(*adjustment) for adjustment in stored["adjustments"])
    # Format 1's snapshots have no penalties.
    penalties = tuple(Penalty(*penalty) for penalty in stored.get("penalties", ()))
    place = stored["position"], stored["dealer"], stored["redeals"]
    return Deal(*place, bids, tricks, tuple(stored["reneges"]), adjustments, penalties)

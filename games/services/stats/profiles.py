"""Everything about one player or team."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from games.core.tallies import Tally
from games.models import Group, Seat, Side
from games.services.stats import rivals
from games.services.stats.ratings import Ratings
from games.services.stats.standings import Record, records
from games.services.store import results
from games.services.store.results import By, TableKind


class Profile(NamedTuple):
    record: Record
    rating: int | None
    history: dict[date, int]
    tally: Tally
    partners: dict[int, Record]
    opponents: dict[int, Record]


def profile(group: Group, by: By, pk: int, kind: TableKind = "all") -> Profile:
    matches = results.counted(group, kind)
    everything = results.load(matches)
    own = [result for result in everything if result.side_of(by, pk) is not None]
    ratings = Ratings(everything, by)
    rows = Side.objects.filter(team=pk) if by == "team" else Seat.objects.filter(player=pk)
    tally: Tally = Counter()
    for counts in rows.filter(match__in=matches).values_list("tally", flat=True):
        tally.update(counts)
    return Profile(
        records(own, by)[pk],
        ratings.current(pk),
        ratings.history[pk],
        tally,
        rivals.partners(own)[pk] if by == "player" else {},
        rivals.opponents(own, by, pk),
    )

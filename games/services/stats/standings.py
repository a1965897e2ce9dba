"""Won and lost, by player or by team."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from games.core.names import name_key
from games.models import Group
from games.services.groups import teams
from games.services.stats.ratings import Ratings
from games.services.store import results
from games.services.store.results import By, MatchSummary, TableKind

# Fewer matches than this say too little to rank anyone by.
ENOUGH = 5


@dataclass
class Record:
    won: int = 0
    lost: int = 0
    tied: int = 0
    # Without forfeits, oldest first: each match and whether it was won, lost or tied.
    run: list[tuple[int, str]] = field(default_factory=list)

    def add(self, result: MatchSummary, outcome: str) -> None:
        setattr(self, outcome, getattr(self, outcome) + 1)
        if not result.forfeit:
            self.run.append((result.match, outcome))

    @property
    def played(self) -> int:
        return self.won + self.lost + self.tied

    @property
    def won_lost(self) -> str:
        return f"{self.won}–{self.lost}" + (f"–{self.tied}" if self.tied else "")

    @property
    def rate(self) -> float:
        return self.won / self.played if self.played else 0

    @property
    def streak(self) -> tuple[int, str]:
        """The run of like results that ends with the latest."""
        latest = self.run[-1][1] if self.run else ""
        outcomes = enumerate(outcome for _, outcome in reversed(self.run))
        return next(
            (length for length, outcome in outcomes if outcome != latest), len(self.run)
        ), latest

    @property
    def best_streak(self) -> tuple[int, int | None]:
        """The most wins in a row, and the match that first made it so many."""
        length = 0
        best: tuple[int, int | None] = (0, None)
        for match, outcome in self.run:
            length = length + 1 if outcome == "won" else 0
            if length > best[0]:
                best = (length, match)
        return best


def records(played: Iterable[MatchSummary], by: By) -> dict[int, Record]:
    found: dict[int, Record] = defaultdict(Record)
    for result in played:
        for side, summary in enumerate(result.sides):
            outcome = result.outcome(side)
            for pk in summary.ids(by):
                found[pk].add(result, outcome)
    return found


def names(group: Group, by: By) -> Mapping[int, str]:
    if by == "team":
        return {team.pk: str(team) for team in teams.known(group)}
    return dict(group.players.values_list("pk", "name"))


class LeaderboardLine(NamedTuple):
    pk: int
    name: str
    record: Record
    rating: int | None
    change: int
    rank: int | None


class Leaderboard(NamedTuple):
    lines: list[LeaderboardLine]
    ratings: Ratings


def standings(
    group: Group, by: By, kind: TableKind = "all", first: date = date.min, last: date = date.max
) -> Leaderboard:
    """Records are the period's own. Ratings are as they stood at its end."""
    so_far = results.load(results.counted(group, kind).filter(night__lte=last))
    ratings, named = Ratings(so_far, by), names(group, by)
    retired = (
        set(group.players.filter(retired=True).values_list("pk", flat=True))
        if by == "player"
        else ()
    )

    ranked: list[LeaderboardLine] = []
    others: list[LeaderboardLine] = []
    for pk, record in records((result for result in so_far if result.night >= first), by).items():
        rating = ratings.current(pk)
        change = rating - ratings.before(pk, first) if rating is not None else 0
        line = LeaderboardLine(pk, named.get(pk, ""), record, rating, change, None)
        rated = sum(match in ratings.rated for match, _ in record.run)
        (ranked if rated >= ENOUGH and pk not in retired else others).append(line)
    ranked.sort(key=lambda line: (-(line.rating or 0), name_key(line.name)))
    others.sort(key=lambda line: (-line.record.won, line.record.lost, name_key(line.name)))
    order = [line.rating for line in ranked]
    return Leaderboard(
        [line._replace(rank=order.index(line.rating) + 1) for line in ranked] + others, ratings
    )

"""The group's records. Each belongs to whoever set it first."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from games.services.stats.standings import records
from games.services.store.results import By, MatchSummary


class Feat(NamedTuple):
    """It is a `side`'s, or one `player`'s or `team`'s, or else the whole table's."""

    kind: Literal["comeback", "best hand", "longest game", "streak", "team streak"]
    size: int
    match: int
    side: int | None = None
    holder: int | None = None


def feats(played: Sequence[MatchSummary]) -> list[Feat]:
    scored = [each for each in played if each.hands and all(side.is_known for side in each.sides)]
    sides = [
        (result.match, side, each) for result in scored for side, each in enumerate(result.sides)
    ]
    found = []
    if sides:
        match, side, summary = max(sides, key=lambda each: each[2].comeback)
        found.append(Feat("comeback", summary.comeback, match, side))
        match, side, summary = max(sides, key=lambda each: each[2].best_hand)
        found.append(Feat("best hand", summary.best_hand, match, side))
        longest = max(scored, key=lambda result: result.hands)
        found.append(Feat("longest game", longest.hands, longest.match))

    order = {result.match: place for place, result in enumerate(played)}
    for kind, by in _STREAKS:
        streaks = [(record.best_streak, pk) for pk, record in records(played, by).items()]
        runs = [
            Feat(kind, size, last, holder=pk) for (size, last), pk in streaks if last and size > 1
        ]
        found += sorted(runs, key=lambda feat: (-feat.size, order[feat.match]))[:1]
    return [feat for feat in found if feat.size]


_STREAKS: list[tuple[Literal["streak", "team streak"], By]] = [
    ("streak", "player"),
    ("team streak", "team"),
]

"""Ratings that allow for partners and opponents, by the openskill library's Plackett-Luce model."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from openskill.models import PlackettLuce, PlackettLuceRating

from games.services.store.results import By, MatchSummary

START = 1000
_POINTS_A_UNIT = 40
# Half and twice the library's defaults. The cards decide much of a game of Spades, and with the
# defaults one good night outweighs a year's record.
_DOUBT, _LUCK = 25 / 6, 25 / 3


class Ratings:
    def __init__(self, results: Iterable[MatchSummary], by: By) -> None:
        self._model = PlackettLuce(sigma=_DOUBT, beta=_LUCK)
        self._now: dict[int, PlackettLuceRating] = defaultdict(self._model.rating)
        # Each rating as it stood at the end of each night played.
        self.history: dict[int, dict[date, int]] = defaultdict(dict)
        self.rated: set[int] = set()
        for result in results:
            self._rate(result, by)

    def _rate(self, result: MatchSummary, by: By) -> None:
        ids = [(summary.team,) if by == "team" else summary.players for summary in result.sides]
        # Nobody knows how good a guest is, and a forfeit shows nothing.
        if result.forfeit or any(None in side for side in ids):
            return
        self.rated.add(result.match)
        places, sides = zip(
            *sorted(zip(map(result.place, range(len(ids))), ids, strict=True)), strict=True
        )
        # Sides in finishing order need no ranks, which cost the library a sort each way.
        ranks: list[float] | None = (
            [*map(places.index, places)] if len(set(places)) < len(places) else None
        )
        rated = self._model.rate([[self._now[pk] for pk in side] for side in sides], ranks=ranks)
        for side, ratings in zip(sides, rated, strict=True):
            for pk, rating in zip(side, ratings, strict=True):
                self._now[pk] = rating
                self.history[pk][result.night] = round(
                    START + _POINTS_A_UNIT * (rating.mu - self._model.mu)
                )

    def current(self, pk: int) -> int | None:
        return next(reversed(self.history[pk].values()), None)

    def before(self, pk: int, night: date) -> int:
        return next(
            (rating for when, rating in reversed(self.history[pk].items()) if when < night), START
        )

    def chances(self, sides: Sequence[Sequence[int | None]]) -> list[float]:
        """Each side's chance of winning. Someone new counts as average."""
        fresh = self._model.rating
        return self._model.predict_win(
            [[self._now[pk] if pk else fresh() for pk in side] for side in sides]
        )

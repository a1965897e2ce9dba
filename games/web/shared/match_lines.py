"""Matches as lines in a list."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from games.core.text.wording import count_of, figure
from games.models import Match
from games.services.store.scoring import Headline, headlines


class Listed(NamedTuple):
    match: Match
    # Each side's name, its total, and whether it won.
    sides: list[tuple[str, str, bool]]
    state: str

    @property
    def url(self) -> str:
        in_play = self.match.status == Match.Status.PLAYING and not self.match.deleted
        return reverse("table" if in_play else "report", args=[self.match.key])


def listed(matches: Sequence[Match]) -> list[Listed]:
    return [_listed(each) for each in headlines(matches)]


def _listed(headline: Headline) -> Listed:
    match = headline.match
    in_play = match.status == Match.Status.PLAYING
    position = max(1, match.hands - match.hands_before + in_play)
    names = headline.people.wording(match.group.words, position).sides
    forfeit = match.status == Match.Status.FORFEIT
    sides = [
        (name, "–" if forfeit else figure(total), side == match.winner)
        for side, (name, total) in enumerate(zip(names, headline.totals, strict=True))
    ]
    played = (
        f"{match.rules_name} · {count_of(match.hands, 'hand')}" if match.hands else "Final scores"
    )
    state = {
        Match.Status.PLAYING: f"Hand {match.hands + 1} · {match.rules_name}",
        Match.Status.FINISHED: played if match.winner is not None else f"A tie · {played}",
        Match.Status.ABANDONED: "Abandoned",
        Match.Status.FORFEIT: "Forfeit",
    }[Match.Status(match.status)]
    return Listed(match, sides, state)

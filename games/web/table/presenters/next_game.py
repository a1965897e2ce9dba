"""The series score, and the choices for the next game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.core.text.wording import team_title
from games.models import Player
from games.services.stats import tonight
from games.services.stats.ratings import Ratings
from games.services.store import results
from games.services.store.results import MatchSummary
from games.services.store.scoring import Scorecard, players_at


def series_line(card: Scorecard, earliest: int) -> str:
    """`earliest` is the first game that the phone may see."""
    if card.match.game_number <= earliest:
        return ""
    wins = tonight.series_score(card, earliest)
    sides = zip(card.wording.brief().sides, wins, strict=True)
    return "Series: " + ", ".join(f"{name} {won}" for name, won in sides) if any(wins) else ""


class Option(NamedTuple):
    title: str
    teams: str
    seats: list[str]


def next_games(
    card: Scorecard, night: Sequence[MatchSummary], here: Sequence[Player]
) -> dict[str, Any]:
    table = card.setup.table
    playing = tonight.next_to_play(night, here, table.seats)
    names = {player.pk: player.name for player in playing}

    def option(title: str, sides: tonight.Sides, odds: str = "") -> Option:
        teams = " v ".join(team_title(names[pk] for pk in side) for side in sides)
        return Option(
            title, teams + odds, [names[pk] for chairs in zip(*sides, strict=True) for pk in chairs]
        )

    options = []
    if len(playing) == table.seats and table.solo:
        is_new = set(names) != set(players_at(card.people.lineup))
        options = [option("Next in turn", tuple((pk,) for pk in names))] if is_new else []
    elif len(playing) == table.seats:
        ratings = Ratings(results.load(results.counted(card.match.group)), "player")
        fairest = tonight.fairest(ratings, list(names), table.side_size)
        odds = ", about " + " to ".join(f"{chance:.0%}" for chance in fairest.chances)
        rotated = tonight.rotated(night, list(names), table.side_size)
        options = [option("Rotate partners", rotated), option("Fairest teams", fairest.sides, odds)]
        if rotated == fairest.sides:
            options = [options[1]._replace(title="Rotate partners: also the fairest")]
    return {
        "options": options,
        "same": " v ".join(card.people.wording(card.wording.words).sides),
        "seats_to_fill": table.seats - len(playing),
        "solo": table.solo,
        "sitting_out": [player.name for player in here if player not in playing],
    }

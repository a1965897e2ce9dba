"""What is kept about a match for speed. All of it follows from the replayed match."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from games.models import Match, Side
from games.services import teams
from games.services.scoring import Scorecard, players_at, scorecard

Status = Match.Status


def match_fields(card: Scorecard) -> dict[str, Any]:
    result = card.sheet.result
    status = Status.PLAYING
    if result:
        special = {"abandoned": Status.ABANDONED, "forfeit": Status.FORFEIT}
        status = special.get(result.why, Status.FINISHED)
    hands = card.setup.hands_before + len(card.sheet.rows)
    return {"status": status, "winner": card.sheet.winner, "hands": hands}


def holders(card: Scorecard) -> list[int | None]:
    """Whose match it is, seat by seat: whoever played most hands there, or the first of equals."""
    lineup = card.people.lineup
    hands = [players_at(lineup, row.deal.position) for row in card.sheet.rows]
    by_seat = zip(*(hands or [players_at(lineup, 1)]), strict=True)
    return [Counter(players).most_common(1)[0][0] for players in by_seat]


def update(before: Scorecard, after: Scorecard, also: Iterable[str]) -> Scorecard:
    """Saves the match, with the fields named in `also`, and whatever else the change outdated."""
    match = after.match
    summary = match_fields(after)
    for name, value in summary.items():
        setattr(match, name, value)
    match.save(update_fields=[*summary, *also])

    for index, (old, new) in enumerate(zip(before.sheet.totals, after.sheet.totals, strict=True)):
        if old != new:
            Side.objects.filter(match=match, index=index).update(total=new)
    if holders(before) != holders(after):
        assign_teams(after)
        after = scorecard(match)
    return after


def assign_teams(card: Scorecard) -> None:
    table, players = card.setup.table, holders(card)
    for side in range(table.sides):
        team = teams.of_players(card.match.group, [players[seat] for seat in table.seats_of(side)])
        Side.objects.filter(match=card.match, index=side).update(team=team)

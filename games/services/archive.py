"""Whole matches as documents: many stored at once, and read out again."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from games import models
from games.core.document import Document
from games.core.errors import Impossible
from games.core.game import Game
from games.core.names import name_key
from games.core.rules import title_of
from games.core.writing import game_fields
from games.models import Group, Match, Round, Seat, Side, Team
from games.models.matches import new_key
from games.services import players, rows, summaries, teams
from games.services.scoring import People, Scorecard, Sitting, scorecards

# Few enough that writing them keeps a tap at another table waiting for only a moment.
STEP = 25


def check_people(document: Document) -> None:
    """Scoring does not care who played, but storing a match does."""
    table, lineup = document.table, _named_lineup(document)
    for _, from_hand in lineup:
        held = {seat: name for (seat, since), name in lineup.items() if since <= from_hand}
        players.check_distinct(list(held.values()))
    sides: dict[str, int] = {}
    for (seat, _), name in lineup.items():
        if name and sides.setdefault(name_key(name), table.side_of(seat)) != table.side_of(seat):
            raise Impossible(f"{name} cannot play for two sides.")
    named = [name_key(side.name or "") for side in document.sides if not side.players]
    if len(set(named)) < len(named):
        raise Impossible("A team cannot play itself.")


def _named_lineup(document: Document) -> dict[tuple[int, int], str | None]:
    lineup = {(seat, 1): name for seat, name in enumerate(document.players)}
    lineup |= {(each.seat, each.from_hand): each.player or None for each in document.substitutes}
    return dict(sorted(lineup.items()))


Prepared = tuple[Scorecard, list[Side], list[Seat]]


@transaction.atomic
def write(prepared: Sequence[Prepared]) -> list[Match]:
    matches = Match.objects.bulk_create(card.match for card, _, _ in prepared)
    Side.objects.bulk_create(side for _, sides, _ in prepared for side in sides)
    Seat.objects.bulk_create(seat for _, _, seats in prepared for seat in seats)
    deals = [(card.match, deal) for card, _, _ in prepared for deal in card.game.deals]
    rounds = Round.objects.bulk_create(
        Round(match=match, position=deal.position, **rows.round_fields(deal))
        for match, deal in deals
    )
    dealt = [(round_.pk, deal) for round_, (_, deal) in zip(rounds, deals, strict=True)]
    models.Bid.objects.bulk_create(
        row for pk, deal in dealt for row in rows.bid_rows(pk, deal, deal.bids)
    )
    models.TricksTaken.objects.bulk_create(
        row for pk, deal in dealt for row in rows.trick_rows(pk, deal, deal.tricks)
    )
    return matches


class Archivist:
    """Stores checked documents in one group, remembering the players and teams that it meets."""

    def __init__(self, group: Group, **details: Any) -> None:
        self.group, self.details = group, details
        self._players: dict[str, int] = {}
        self._teams: dict[object, Team | None] = {}

    def store(self, documents: Sequence[Document]) -> list[Match]:
        return write(self.prepare(documents))

    def prepare(self, documents: Sequence[Document]) -> list[Prepared]:
        """The scoring, done apart so that the write lock is held only to write."""
        return [self._prepare(document) for document in documents]

    def _prepare(self, document: Document) -> Prepared:
        game = document.to_game()
        game = game.with_setup(rules_name=document.rules_name or _rules_name(game))
        lineup = tuple(
            Sitting(seat, from_hand, self._player(name) if name else None)
            for (seat, from_hand), name in _named_lineup(document).items()
        )
        match = self._match(document, game)
        card = Scorecard.of(match, game, People(match.table, lineup, {}, (), ()))
        for name, value in summaries.match_fields(card).items():
            setattr(match, name, value)

        sides = []
        for index, (part, roster) in enumerate(
            zip(document.sides, summaries.rosters(card), strict=True)
        ):
            team = self._team(tuple(roster) if part.players else part.name or "")
            fields = rows.start_fields(game.setup.starts[index]) | summaries.side_fields(
                card, index
            )
            sides.append(Side(match=match, index=index, team=team, name=part.name or "", **fields))
        seats = [
            Seat(match=match, index=seat, from_hand=from_hand, player_id=player, **fields)
            for (seat, from_hand, player), fields in summaries.seat_fields(card).items()
        ]
        return card, sides, seats

    def _match(self, document: Document, game: Game) -> Match:
        group, night = self.group, document.date
        played_at = document.played_at or (group.evening_of(night) if night else timezone.now())
        return Match(
            group=group,
            uid=document.id or new_key(),
            series=document.series or new_key(),
            game=document.game,
            played_at=played_at,
            changed_at=played_at,
            night=night or group.night_of(played_at),
            note=document.note,
            **rows.setup_fields(game.setup),
            **self.details,
        )

    def _player(self, name: str) -> int:
        if (key := name_key(name)) not in self._players:
            self._players[key] = players.named(self.group, name).pk
        return self._players[key]

    def _team(self, known_by: tuple[int | None, ...] | str) -> Team | None:
        if known_by not in self._teams:
            self._teams[known_by] = (
                teams.of_name(self.group, known_by)
                if isinstance(known_by, str)
                else teams.of_players(self.group, known_by)
            )
        return self._teams[known_by]


def _rules_name(game: Game) -> str:
    return "Final scores" if game.setup.is_result_only else title_of(game.setup.rules)


@transaction.atomic
def add_result(group: Group, document: Document) -> Match:
    """One match from a form. Its id comes from the form too, so a second tap adds nothing."""
    check_people(document)
    Group.objects.select_for_update().get(pk=group.pk)
    return (
        group.matches.filter(uid=document.id or "").first() or Archivist(group).store([document])[0]
    )


def every_scorecard(group: Group) -> Iterator[Scorecard]:
    """Oldest first, a few at a time, so that memory stays flat."""
    pks = list(group.matches.shown().in_order().values_list("pk", flat=True))
    step = 8 * STEP
    for first in range(0, len(pks), step):
        yield from scorecards(
            list(group.matches.filter(pk__in=pks[first : first + step]).in_order())
        )


def document_fields(card: Scorecard) -> dict[str, Any]:
    match, people, table = card.match, card.people, card.setup.table
    fields = game_fields(card.game)
    starters = people.names_at(1)
    for side, part in enumerate(fields["sides"]):
        names = starters[side :: table.sides]
        known_by_name = (
            people.teams[side] and not any(names) and not any(summaries.rosters(card)[side])
        )
        part["players"] = [] if known_by_name else names
        if people.team_names[side]:
            part["name"] = people.team_names[side]
    substitutes = [
        {"seat": seat, "from_hand": from_hand, "player": people.names[player] if player else None}
        for seat, from_hand, player in people.lineup
        if from_hand > 1
    ]
    about = {
        "format": fields["format"],
        "id": match.uid,
        "date": match.night.isoformat(),
        "played_at": match.played_at.isoformat(),
    }
    rare = {
        "series": match.series,
        "game": match.game > 1 and match.game,
        "note": match.note,
        "substitutes": substitutes,
    }
    return about | fields | {key: value for key, value in rare.items() if value}

"""Whole matches as documents: many stored at once, and read out again."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from django.utils import timezone

from games import models
from games.core.document.from_game import game_fields
from games.core.document.schema import Document
from games.core.errors import Impossible
from games.core.game import Game
from games.core.names import name_key
from games.core.rules import FINAL_SCORES, title_of
from games.models import Group, Import, Match, Round, Seat, Side
from games.models.matches import new_key
from games.services.groups import players, teams
from games.services.store import rows, summaries
from games.services.store.locks import locked
from games.services.store.scoring import People, Scorecard, Sitting, scorecards, sittings_at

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
    if any(lineup.get((label.seat, label.from_hand), True) for label in document.labels):
        raise Impossible("labels: only a guest’s seat can have one.")
    if not all(
        0 <= side < table.sides and document.entered_as(side) for side in document.named_teams
    ):
        raise Impossible("named_teams: each is the index of a side that has a name.")
    named = [name_key(name) for name in map(document.entered_as, range(table.sides)) if name]
    if len(set(named)) < len(named):
        raise Impossible("A team cannot play itself.")


def _named_lineup(document: Document) -> dict[tuple[int, int], str | None]:
    lineup = {(seat, 1): name for seat, name in enumerate(document.players)}
    lineup |= {(each.seat, each.from_hand): each.player or None for each in document.substitutes}
    return dict(sorted(lineup.items()))


class Scored(NamedTuple):
    """A match that is ready to be written. Its players have numbers of its own, since only under
    the group's lock can it be told who in the group they are."""

    document: Document
    card: Scorecard
    sides: list[dict[str, Any]]
    seats: dict[Sitting, dict[str, Any]]


def score(group: Group, document: Document) -> Scored:
    """Done apart from writing, so that the lock is held only to write."""
    game = document.to_game()
    game = game.with_setup(rules_name=document.rules_name or _rules_name(game))
    labels = {(label.seat, label.from_hand): label.name for label in document.labels}
    numbers: dict[str, int] = {}
    names, lineup = {}, []
    for place, name in _named_lineup(document).items():
        number = numbers.setdefault(name_key(name), len(numbers) + 1) if name else None
        if name and number:
            names[number] = name
        lineup.append(Sitting(*place, number, labels.get(place, "")))

    match = _match(group, document, game)
    card = Scorecard.of(match, game, People(match.table, tuple(lineup), names, (), (), ()))
    for name, value in summaries.match_fields(card).items():
        setattr(match, name, value)
    sides = [
        rows.start_fields(start) | summaries.side_fields(card, side)
        for side, start in enumerate(game.setup.starts)
    ]
    return Scored(document, card, sides, summaries.seat_fields(card))


def _match(group: Group, document: Document, game: Game) -> Match:
    night = document.date
    played_at = document.played_at or (group.evening_of(night) if night else timezone.now())
    return Match(
        group=group,
        uid=document.id or new_key(),
        series=document.series or new_key(),
        game_number=document.game,
        played_at=played_at,
        changed_at=played_at,
        night=night or group.night_of(played_at),
        note=document.note,
        **rows.setup_fields(game.setup),
    )


def _rules_name(game: Game) -> str:
    return FINAL_SCORES if game.setup.is_result_only else title_of(game.setup.rules)


def store(group: Group, documents: Sequence[Document]) -> list[Match]:
    return write(group, [score(group, document) for document in documents])


def write(group: Group, scored: Sequence[Scored], source: Import | None = None) -> list[Match]:
    """An import's matches are written unseen."""
    matches = [each.card.match for each in scored]
    for match in matches:
        match.source, match.staged = source, source is not None
    with locked(group.pk):
        Match.objects.bulk_create(matches)
        people = _PeopleRows(group)
        Side.objects.bulk_create([side for each in scored for side in people.sides(each)])
        Seat.objects.bulk_create([seat for each in scored for seat in people.seats(each)])
        _write_deals([each.card for each in scored])
    return matches


class _PeopleRows:
    """Sides and seats as rows, looking each player and team up once."""

    def __init__(self, group: Group) -> None:
        self._players: dict[str, int] = {}
        self._group = group
        self._team_called = cache(partial(teams.of_name, group))
        self._team_of = cache(partial(teams.of_players, group))

    def _player(self, card: Scorecard, number: int | None) -> int | None:
        if number is None:
            return None
        name = card.people.names[number]
        if (key := name_key(name)) not in self._players:
            self._players[key] = players.named(self._group, name).pk
        return self._players[key]

    def sides(self, scored: Scored) -> Iterator[Side]:
        document, card = scored.document, scored.card
        for side, roster in enumerate(summaries.rosters(card)):
            name = document.entered_as(side)
            entered_as = self._team_called(name) if name else None
            seated = tuple(self._player(card, number) for number in roster)
            yield Side(
                match=card.match,
                index=side,
                entered_as=entered_as,
                team=entered_as or self._team_of(seated),
                name=document.sides[side].name or "",
                **scored.sides[side],
            )

    def seats(self, scored: Scored) -> Iterator[Seat]:
        for sitting, summary in scored.seats.items():
            yield Seat(
                match=scored.card.match,
                index=sitting.seat,
                from_hand=sitting.from_hand,
                player_id=self._player(scored.card, sitting.player),
                label=sitting.label,
                **summary,
            )


def _write_deals(cards: Sequence[Scorecard]) -> None:
    deals = [(card.match, deal) for card in cards for deal in card.game.deals]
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

    def player(sitting: Sitting) -> str | None:
        return people.names[sitting.player] if sitting.player else None

    starters, named_teams = sittings_at(people.lineup, 1), []
    for side, part in enumerate(fields["sides"]):
        part["players"] = [player(sitting) for sitting in starters[side :: table.sides]]
        if people.team_names[side]:
            part["name"] = people.team_names[side]
        # A name alone is read as a pair.
        if people.entered_as[side] and part["players"] == [None, None]:
            part["players"] = []
        elif people.entered_as[side]:
            named_teams.append(side)
    substitutes = [
        {"seat": sitting.seat, "from_hand": sitting.from_hand, "player": player(sitting)}
        for sitting in people.lineup
        if sitting.from_hand > 1
    ]
    labels = [
        {"seat": sitting.seat, "from_hand": sitting.from_hand, "name": sitting.label}
        for sitting in people.lineup
        if sitting.label
    ]
    about = {
        "format": fields["format"],
        "id": match.uid,
        "date": match.night.isoformat(),
        "played_at": match.played_at.isoformat(),
    }
    rare = {
        "series": match.series,
        "game": match.game_number > 1 and match.game_number,
        "note": match.note,
        "substitutes": substitutes,
        "labels": labels,
        "named_teams": named_teams,
    }
    return about | fields | {key: value for key, value in rare.items() if value}

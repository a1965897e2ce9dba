"""The one place where rows become a score sheet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from games import models
from games.core.deals import Deal, Who
from games.core.game import Ending, Game, Setup
from games.core.hands import Adjustment, Bid
from games.core.replay import ScoreSheet, replay
from games.core.rules import Rules
from games.core.scoring import RunningScore
from games.core.table import TABLES
from games.core.text.wording import Wording, Words
from games.models import Match
from games.services.store.cache import Recent


class Sitting(NamedTuple):
    seat: int
    from_hand: int
    player: int | None
    # What a guest is called.
    label: str = ""


Lineup = tuple[Sitting, ...]


def sittings_at(lineup: Lineup, position: int | None = None) -> list[Sitting]:
    """Who held each seat in that hand, or is the latest to take it. A lineup is kept sorted."""
    begun = (sitting for sitting in lineup if position is None or sitting.from_hand <= position)
    return list({sitting.seat: sitting for sitting in begun}.values())


def players_at(lineup: Lineup, position: int | None = None) -> list[int | None]:
    return [sitting.player for sitting in sittings_at(lineup, position)]


@dataclass(frozen=True)
class People:
    """Who is in a match, and what they are called."""

    table_code: str
    lineup: Lineup
    names: Mapping[int, str]
    teams: tuple[int | None, ...]
    team_names: tuple[str, ...]
    entered_as: tuple[int | None, ...]

    def name_of(self, sitting: Sitting) -> str | None:
        return self.names[sitting.player] if sitting.player else sitting.label or None

    def names_at(self, position: int | None = None) -> list[str | None]:
        return [self.name_of(sitting) for sitting in sittings_at(self.lineup, position)]

    def wording(self, words: Words, position: int | None = None) -> Wording:
        return Wording.of(TABLES[self.table_code], self.names_at(position), self.team_names, words)


@dataclass(frozen=True)
class Scorecard:
    match: Match
    game: Game
    people: People
    sheet: ScoreSheet

    @classmethod
    def of(cls, match: Match, game: Game, people: People) -> "Scorecard":
        return cls(match, game, people, replay(game))

    def with_game(self, game: Game) -> "Scorecard":
        """Four taps in five only add to the hand in play, which leaves the sheet as it was."""
        is_same = (
            game.setup is self.setup
            and not game.setup.ending
            and game.finished_deals == self.game.finished_deals
        )
        return Scorecard(self.match, game, self.people, self.sheet if is_same else replay(game))

    @property
    def position(self) -> int:
        """Of the hand in play or, once the match is over, of the last that counted."""
        return max(1, len(self.sheet.hands)) if self.sheet.result else self.game.open_deal.position

    @cached_property
    def wording(self) -> Wording:
        return self.people.wording(self.match.group.words, self.position)

    def wording_at(self, deal: Deal) -> Wording:
        return self.people.wording(self.match.group.words, deal.position)

    @property
    def setup(self) -> Setup:
        return self.game.setup


class Headline(NamedTuple):
    """A match as a list shows it, from its summary alone."""

    match: Match
    people: People
    totals: tuple[int, ...]


def scorecard(match: Match) -> Scorecard:
    return scorecards([match])[0]


def scorecards(matches: Sequence[Match]) -> list[Scorecard]:
    """Five queries, however many matches."""
    sides, deals = _sides(matches), _deals(matches)
    people = _people(matches, sides)
    return [
        Scorecard.of(
            match, Game(_setup(match, sides[match.pk]), tuple(deals[match.pk])), people[match.pk]
        )
        for match in matches
    ]


def headlines(matches: Sequence[Match]) -> list[Headline]:
    sides = _sides(matches)
    people = _people(matches, sides)
    return [
        Headline(match, people[match.pk], tuple(side.total for side in sides[match.pk]))
        for match in matches
    ]


class _Side(NamedTuple):
    team: int | None
    entered_as: int | None
    name: str
    total: int
    start: RunningScore


def _sides(matches: Sequence[Match]) -> dict[int, list[_Side]]:
    rows = models.Side.objects.filter(match__in=matches).order_by("index")
    found = defaultdict(list)
    for match, team, entered_as, team_name, name, total, *start in rows.values_list(
        "match",
        "team",
        "entered_as",
        "team__name",
        "name",
        "total",
        "start_score",
        "start_bags",
        "start_sets",
        "start_sets_in_a_row",
    ):
        found[match].append(_Side(team, entered_as, team_name or name, total, RunningScore(*start)))
    return found


def _people(matches: Sequence[Match], sides: Mapping[int, list[_Side]]) -> dict[int, People]:
    lineups: dict[int, list[Sitting]] = defaultdict(list)
    names: dict[int, dict[int, str]] = defaultdict(dict)
    for match, seat, from_hand, player, label, name in models.Seat.objects.filter(
        match__in=matches
    ).values_list("match", "index", "from_hand", "player", "label", "player__name"):
        lineups[match].append(Sitting(seat, from_hand, player, label))
        if player:
            names[match][player] = name
    return {
        match.pk: People(
            match.table,
            tuple(sorted(lineups[match.pk])),
            names[match.pk],
            tuple(side.team for side in sides[match.pk]),
            tuple(side.name for side in sides[match.pk]),
            tuple(side.entered_as for side in sides[match.pk]),
        )
        for match in matches
    }


def _setup(match: Match, sides: Sequence[_Side]) -> Setup:
    ending = match.ending
    return Setup(
        Rules.model_validate(match.rules),
        match.table,
        tuple(match.seating),
        tuple(side.start for side in sides),
        match.first_dealer,
        "player" if match.tricks_by == "player" else "side",
        match.hands_before,
        match.rules_name,
        match.played_on_from,
        Ending(ending["kind"], ending["winner"], tuple(ending["totals"])) if ending else None,
    )


def _deals(matches: Sequence[Match]) -> dict[int, list[Deal]]:
    bids: dict[int, dict[Who, Bid]] = defaultdict(dict)
    tricks: dict[int, dict[Who, int]] = defaultdict(dict)
    entry = ("round", "side", "seat", "tricks")
    kind: Any
    for round_, side, seat, count, kind in models.Bid.objects.filter(
        round__match__in=matches
    ).values_list(*entry, "kind"):
        bids[round_][Who(side, seat)] = Bid(count, kind)
    for round_, side, seat, count in models.TricksTaken.objects.filter(
        round__match__in=matches
    ).values_list(*entry):
        tricks[round_][Who(side, seat)] = count

    found = defaultdict(list)
    rounds = models.Round.objects.filter(match__in=matches).order_by("position")
    for pk, match, position, dealer, redeals, reneges, adjustments in rounds.values_list(
        "pk", "match", "position", "dealer", "redeals", "reneges", "adjustments"
    ):
        adjusted = tuple(Adjustment(*each) for each in adjustments)
        found[match].append(
            Deal(position, dealer, redeals, bids[pk], tricks[pk], tuple(reneges), adjusted)
        )
    return found


_remembered: Recent[tuple[int, str], tuple[Game, People, ScoreSheet]] = Recent(400)


def remember(card: Scorecard) -> None:
    _remembered[card.match.pk, card.match.stamp] = card.game, card.people, card.sheet


def current_scorecard(match: Match) -> Scorecard:
    """A reader holds no lock, so it reads again if a write landed between its queries."""
    while not (known := _remembered.get((match.pk, match.stamp))):
        card = scorecard(match)
        if Match.objects.filter(pk=match.pk, stamp=match.stamp).exists():
            remember(card)
            return card
        match = Match.objects.select_related("group").get(pk=match.pk)
    return Scorecard(match, *known)

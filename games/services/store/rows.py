"""The reverse of the scoring service: a game's values, written as rows."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from django.db.models import Q

from games import models
from games.core.deals import Deal, Who
from games.core.game import Game, Setup
from games.core.scoring import RunningScore
from games.models import Match, Round, Seat, Side
from games.services.store.scoring import Lineup


def setup_fields(setup: Setup) -> dict[str, Any]:
    return {
        "rules": setup.rules.model_dump(),
        "rules_name": setup.rules_name,
        "table": setup.table_code,
        "seating": list(setup.seating),
        "first_dealer": setup.first_dealer,
        "tricks_by": setup.tricks_by,
        "hands_before": setup.hands_before,
        "played_on_from": setup.played_on_from,
        "ending": asdict(setup.ending) if setup.ending else None,
    }


def start_fields(start: RunningScore) -> dict[str, int]:
    return {f"start_{name}": value for name, value in start._asdict().items()}


def round_fields(deal: Deal) -> dict[str, Any]:
    return {
        "dealer": deal.dealer,
        "redeals": deal.redeals,
        "reneges": list(deal.reneges),
        "adjustments": [list(each) for each in deal.adjustments],
    }


def bid_rows(round_id: int, deal: Deal, whos: Iterable[Who]) -> list[models.Bid]:
    return [
        models.Bid(round_id=round_id, **who._asdict(), **deal.bids[who]._asdict()) for who in whos
    ]


def trick_rows(round_id: int, deal: Deal, whos: Iterable[Who]) -> list[models.TricksTaken]:
    return [
        models.TricksTaken(round_id=round_id, **who._asdict(), tricks=deal.tricks[who])
        for who in whos
    ]


def seat_rows(match: Match, lineup: Lineup) -> list[Seat]:
    return [
        Seat(match=match, index=seat, from_hand=from_hand, player_id=player, label=label)
        for seat, from_hand, player, label in lineup
    ]


def save_lineup(match: Match, lineup: Lineup) -> None:
    match.seats.all().delete()
    Seat.objects.bulk_create(seat_rows(match, lineup))


def save_starts(match: Match, setup: Setup) -> None:
    for index, start in enumerate(setup.starts):
        Side.objects.filter(match=match, index=index).update(**start_fields(start))


def save_deal(match: Match, position: int, before: Game, after: Game) -> None:
    """Writes only what differs, which for most taps is one row."""
    rounds = Round.objects.filter(match=match, position=position)
    old, new = before.deal(position), after.deal(position)
    if position > len(after.deals):
        rounds.delete()
        return
    if position > len(before.deals):
        round_id = Round.objects.create(match=match, position=position, **round_fields(new)).pk
    else:
        round_id = rounds.values_list("pk", flat=True).get()
        if round_fields(old) != round_fields(new):
            rounds.update(**round_fields(new))

    if gone := _differing(old.bids, new.bids):
        models.Bid.objects.filter(_any_of(gone), round=round_id).delete()
    if gone := _differing(old.tricks, new.tricks):
        models.TricksTaken.objects.filter(_any_of(gone), round=round_id).delete()
    models.Bid.objects.bulk_create(bid_rows(round_id, new, _differing(new.bids, old.bids)))
    models.TricksTaken.objects.bulk_create(
        trick_rows(round_id, new, _differing(new.tricks, old.tricks))
    )


def save_deals_from(match: Match, first: int, game: Game) -> None:
    Round.objects.filter(match=match, position__gte=first).delete()
    for deal in game.deals[first - 1 :]:
        save_deal(match, deal.position, Game(game.setup, game.deals[: deal.position - 1]), game)


def _differing(these: Mapping[Who, object], those: Mapping[Who, object]) -> list[Who]:
    return [who for who, value in these.items() if those.get(who) != value]


def _any_of(whos: Iterable[Who]) -> Q:
    either = Q()
    for who in whos:
        either |= Q(side=who.side, seat=who.seat)
    return either

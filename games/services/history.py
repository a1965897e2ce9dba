"""Past matches, a page at a time."""

from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from games.core.names import tidy
from games.models import Group, Match, Seat, Side

PAGE = 20


class Filter(NamedTuple):
    player: int | None = None
    team: int | None = None
    rules: str = ""
    first: date | None = None
    last: date | None = None
    deleted: bool = False


class Page(NamedTuple):
    matches: list[Match]
    has_older: bool


def page(group: Group, wanted: Filter, older_than: str = "") -> Page:
    """Pages start from a match, not a count, so that a late page costs no more than the first."""
    found = group.matches.filter(staged=False, deleted=wanted.deleted)
    if wanted.player:
        found = found.filter(
            Exists(Seat.objects.filter(match=OuterRef("pk"), player=wanted.player))
        )
    if wanted.team:
        found = found.filter(Exists(Side.objects.filter(match=OuterRef("pk"), team=wanted.team)))
    if wanted.rules:
        found = found.filter(rules_name=wanted.rules)
    found = found.filter(night__range=(wanted.first or date.min, wanted.last or date.max))
    if older_than and (mark := group.matches.filter(key=tidy(older_than)).first()):
        same_night = Q(played_at__lt=mark.played_at) | Q(played_at=mark.played_at, pk__lt=mark.pk)
        found = found.filter(Q(night__lt=mark.night) | same_night, night__lte=mark.night)
    matches = list(found.in_order().reverse()[: PAGE + 1])
    return Page(matches[:PAGE], len(matches) > PAGE)


def rule_names(group: Group) -> list[str]:
    named = group.matches.shown().order_by("rules_name").values_list("rules_name", flat=True)
    return list(named.distinct())

"""The leaderboard, partnerships, head to head and records."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.access import Membership
from games.models import Group
from games.services.groups import players
from games.services.store.results import By, TableKind
from games.web.review.forms.history import DatesForm, VersusForm, player_choices, team_choices
from games.web.review.presenters import stats
from games.web.shared.answers import group_page
from games.web.shared.guards import in_group


def _chosen_by(request: HttpRequest) -> By:
    return "team" if request.GET.get("by") == "team" else "player"


def chosen_kind(request: HttpRequest) -> TableKind:
    kinds: dict[str, TableKind] = {"teams": "teams", "solo": "solo"}
    return kinds.get(request.GET.get("play", ""), "all")


def _period(group: Group, when: str, form: DatesForm) -> tuple[date, date]:
    if when == "tonight":
        return group.tonight, group.tonight
    if when == "year":
        return date(group.tonight.year, 1, 1), date(group.tonight.year, 12, 31)
    dates = form.cleaned_data if when == "dates" and form.is_valid() else {}
    return dates.get("first") or date.min, dates.get("last") or date.max


@in_group(get="browse")
def leaderboard(request: HttpRequest, member: Membership) -> HttpResponse:
    by, when = _chosen_by(request), request.GET.get("when", "all")
    if "by" not in request.GET and not players.known(member.group):
        # A league of teams known only by their names would otherwise open on an empty page.
        by = "team"
    kind = "all" if by == "team" else chosen_kind(request)
    form = DatesForm(request.GET if when == "dates" else None)
    shown = stats.leaderboard(member.group, by, kind, *_period(member.group, when, form))
    shown |= {"by": by, "play": kind, "when": when, "form": form}
    return group_page(request, member, "stats", "review/leaderboard.html", **shown)


@in_group(get="browse")
def partners(request: HttpRequest, member: Membership) -> HttpResponse:
    return group_page(
        request, member, "stats", "review/partners.html", grid=stats.grid(member.group)
    )


@in_group(get="browse")
def versus(request: HttpRequest, member: Membership) -> HttpResponse:
    by, kind = _chosen_by(request), chosen_kind(request)
    form = VersusForm((team_choices if by == "team" else player_choices)(member.group), request.GET)
    shown: dict[str, Any] = {"by": by, "play": kind, "form": form}
    if form.is_valid() and all(pks := (form.cleaned_data["one"], form.cleaned_data["other"])):
        shown |= stats.meetings(member.group, by, kind, *pks) | {
            "names": [form.names[pk] for pk in pks]
        }
    return group_page(request, member, "stats", "review/versus.html", **shown)


@in_group(get="browse")
def records(request: HttpRequest, member: Membership) -> HttpResponse:
    kind = chosen_kind(request)
    honours = stats.honours(member.group, kind)
    return group_page(request, member, "stats", "review/records.html", play=kind, honours=honours)

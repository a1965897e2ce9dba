"""The leaderboard, partnerships, head to head and records."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import access
from games.models import Group
from games.services.groups import players
from games.services.stats import feats, results, rivals, standings
from games.services.stats.results import By, TableKind
from games.web.review.forms.history import DatesForm, VersusForm, player_choices, team_choices
from games.web.review.presenters import charts, stats
from games.web.shared.answers import group_page
from games.web.shared.match_lines import listed

_MOST_CHARTED = 4
_MOST_MEETINGS = 10


def chosen_by(request: HttpRequest) -> By:
    return "team" if request.GET.get("by") == "team" else "player"


def chosen_kind(request: HttpRequest) -> TableKind:
    kind = request.GET.get("play")
    return "teams" if kind == "teams" else "solo" if kind == "solo" else "all"


def _period(group: Group, when: str, form: DatesForm) -> tuple[date, date]:
    if when == "tonight":
        return group.tonight, group.tonight
    if when == "year":
        return date(group.tonight.year, 1, 1), date(group.tonight.year, 12, 31)
    dates = form.cleaned_data if when == "dates" and form.is_valid() else {}
    return dates.get("first") or date.min, dates.get("last") or date.max


@require_safe
def leaderboard(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group)
    by, kind, when = chosen_by(request), chosen_kind(request), request.GET.get("when", "all")
    if "by" not in request.GET and not players.known(member.group):
        # A league of teams known only by their names would otherwise open on an empty page.
        by = "team"
    kind = "all" if by == "team" else kind
    form = DatesForm(request.GET if when == "dates" else None)
    first, last = _period(member.group, when, form)
    lines, ratings = standings.standings(member.group, by, kind, first, last)
    charted = [(line.name, ratings.history[line.pk]) for line in lines if line.rating is not None]
    context = {
        "by": by,
        "play": kind,
        "when": when,
        "form": form,
        "ranked": [line for line in lines if line.rank],
        "unranked": [line for line in lines if not line.rank],
        "enough": standings.ENOUGH,
        "shows_change": first != date.min,
        "chart": charts.rating_chart(charted[:_MOST_CHARTED], first),
    }
    return group_page(request, member, "stats", "review/leaderboard.html", context)


@require_safe
def partners(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group)
    together = rivals.partners(results.load(results.counted(member.group, "teams")))
    teams = dict(member.group.teams.values_list("key", "pk"))
    rows = stats.grid(together, players.regulars(member.group), teams)
    return group_page(request, member, "stats", "review/partners.html", {"grid": rows})


@require_safe
def versus(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group)
    by, kind = chosen_by(request), chosen_kind(request)
    form = VersusForm((team_choices if by == "team" else player_choices)(member.group), request.GET)
    context: dict[str, object] = {"by": by, "play": kind, "form": form}
    if (
        form.is_valid()
        and (one := form.cleaned_data["one"])
        and (other := form.cleaned_data["other"])
    ):
        meeting = rivals.meetings(results.counted(member.group, kind), by, one, other)
        latest = member.group.matches.filter(pk__in=meeting.matches[-_MOST_MEETINGS:])
        context |= {
            "names": (form.names[one], form.names[other]),
            "meeting": meeting,
            "lines": listed(list(latest.in_order().reverse())),
        }
    return group_page(request, member, "stats", "review/versus.html", context)


@require_safe
def records(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group)
    kind = chosen_kind(request)
    found = feats.feats(results.load(results.counted(member.group, kind)))
    return group_page(
        request,
        member,
        "stats",
        "review/records.html",
        {"play": kind, "honours": stats.honours(member.group, found)},
    )

"""Past matches, and results entered without hands."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games import access
from games.access import Membership
from games.models import Import, Match, Role
from games.services.play.matches import newest
from games.services.stats import history
from games.web.review.forms.history import FilterForm, ResultForm
from games.web.shared.answers import form_status, group_page, posted, saved, seen, seen_for
from games.web.shared.match_lines import listed
from games.web.shared.once import lands_once


def _paged(request: HttpRequest, member: Membership, wanted: history.Filter) -> dict[str, object]:
    page = history.page(member.group, wanted, request.GET.get("before", ""))
    nights = groupby(listed(page.matches), lambda line: line.match.night)
    return {
        "nights": [(night, list(lines)) for night, lines in nights],
        "older": page.matches[-1].key if page.has_older else None,
    }


@require_safe
def matches(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group)
    form = FilterForm(member.group, request.GET)
    context = _paged(request, member, form.wanted) | {"form": form, "filtered": form.has_changed()}
    return group_page(request, member, "history", "review/history.html", context)


@require_safe
def deleted(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group, Role.SCORER)
    undone = member.group.imports.filter(status=Import.Status.UNDONE).order_by("-pk")
    context = _paged(request, member, history.Filter(deleted=True)) | {"imports": undone}
    return group_page(request, member, "history", "review/deleted.html", context)


@lands_once
def add_result(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group, Role.SCORER)
    form = ResultForm(member.group, posted(request))
    added: list[Match] = []
    if saved(
        request,
        form,
        lambda form: added.append(history.add_result(member.group, form.document(), seen(request))),
    ):
        return redirect("report", added[0].key)
    known = [*map(str, form.teams), *(player.name for player in form.players if not player.retired)]
    context = {"form": form, "known": known, "seen": seen_for(request, form, newest(member.group))}
    return group_page(
        request, member, "history", "review/add_result.html", context, form_status(form)
    )

"""Past matches, and results entered without hands."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games import access
from games.access import Membership
from games.forms.history import FilterForm, ResultForm
from games.models import Match, Role
from games.screens.lists import listed
from games.services import archive, history
from games.views.common import author, form_status, group_page, posted, saved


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
    return group_page(request, member, "history", "history", context)


@require_safe
def deleted(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group, Role.SCORER)
    return group_page(
        request, member, "history", "deleted", _paged(request, member, history.Filter(deleted=True))
    )


def add_result(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group, Role.SCORER)
    form = ResultForm(member.group, posted(request))
    added: list[Match] = []
    if saved(
        form,
        lambda form: added.append(
            archive.add_result(member.group, form.document(author(request).request))
        ),
    ):
        return redirect("report", added[0].key)
    known = [*map(str, form.teams), *(player.name for player in form.players if not player.retired)]
    return group_page(
        request, member, "history", "add_result", {"form": form, "known": known}, form_status(form)
    )

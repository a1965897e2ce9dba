"""A page for each player and team, and looking after them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from games import access
from games.forms.people import MergeForm, PlayerForm, TeamForm
from games.models import Role
from games.screens.stats import profile_page
from games.services import players, teams
from games.services.stats.profiles import profile
from games.views.common import form_status, group_page, posted, saved
from games.views.stats import chosen_play


@require_safe
def everyone(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group)
    known = sorted(players.known(member.group), key=lambda player: (player.retired, player.key))
    return group_page(
        request, member, "group", "players", {"players": known, "teams": teams.known(member.group)}
    )


@require_safe
def player(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    member = access.membership(request, group)
    found, play = get_object_or_404(member.group.players, pk=pk), chosen_play(request)
    page = profile_page(
        member.group, "player", pk, found.name, profile(member.group, "player", pk, play), play
    )
    return group_page(request, member, "stats", "player", page | {"player": found, "play": play})


def edit_player(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    member = access.membership(request, group, Role.SCORER)
    found = get_object_or_404(member.group.players, pk=pk)
    merging = "merge" in request.POST
    form = PlayerForm(
        None if merging else posted(request), initial={"name": found.name, "retired": found.retired}
    )
    merge = MergeForm(found, request.POST if merging else None)
    if saved(form, lambda form: players.edit(found, **form.cleaned_data)):
        return redirect("player", group, pk)
    if saved(
        merge,
        lambda form: players.merge(found, member.group.players.get(pk=form.cleaned_data["into"])),
    ):
        messages.success(request, f"{found}’s games are now here.")
        return redirect("player", group, merge.cleaned_data["into"])
    context = {"player": found, "form": form, "merge": merge}
    return group_page(
        request, member, "group", "edit_player", context, form_status(merge if merging else form)
    )


def team(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    member = access.membership(
        request, group, Role.SCORER if request.method == "POST" else Role.WATCHER
    )
    found = get_object_or_404(member.group.teams.prefetch_related("players"), pk=pk)
    name = str(found)
    form = TeamForm(posted(request), initial={"name": found.name})
    if saved(form, lambda form: teams.rename(found, form.cleaned_data["name"])):
        return redirect("team", group, pk)
    page = profile_page(member.group, "team", pk, name, profile(member.group, "team", pk), "all")
    return group_page(
        request, member, "stats", "team", page | {"team": found, "form": form}, form_status(form)
    )

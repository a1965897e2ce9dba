"""A page for each player and team, and looking after them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.models import Player, Role, Team
from games.services.groups import merges, players, teams
from games.services.stats.profiles import profile
from games.web.review.forms.people import MergeForm, PlayerForm, TeamForm
from games.web.review.presenters.stats import profile_page
from games.web.review.views.stats import chosen_kind
from games.web.shared.answers import form_status, group_page, posted, pressed, saved
from games.web.shared.once import lands_once


@require_safe
def everyone(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group)
    known = sorted(players.known(member.group), key=lambda player: (player.retired, player.key))
    return group_page(
        request,
        member,
        "group",
        "review/players.html",
        {"players": known, "teams": teams.known(member.group)},
    )


@require_safe
def player(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    member = access.membership(request, group)
    found, kind = get_object_or_404(member.group.players, pk=pk), chosen_kind(request)
    page = profile_page(
        member.group, "player", pk, found.name, profile(member.group, "player", pk, kind), kind
    )
    # A mistyped name that had no games left is merged without asking, and is not worth listing.
    merged = Player.with_merged.filter(merged_into=found).exclude(moved__matches=[])
    page |= {"player": found, "play": kind, "merged": merged}
    return group_page(request, member, "stats", "review/player.html", page)


@lands_once
def edit_player(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    member = access.membership(request, group, Role.SCORER)
    everyone = member.group.players
    found = get_object_or_404(everyone, pk=pk)
    merging = "merge" in request.POST
    form = PlayerForm(
        None if merging else posted(request), initial={"name": found.name, "retired": found.retired}
    )
    others = everyone.exclude(pk=pk).exclude(seats=None).order_by("key")
    merge = MergeForm(others, players.known(member.group), request.POST if merging else None)

    def save_merge(form: MergeForm) -> None:
        merges.merge_players(found, everyone.get(pk=form.cleaned_data["into"]))

    if saved(request, form, lambda form: players.edit(found, **form.cleaned_data)):
        return redirect("player", group, pk)
    if saved(request, merge, save_merge):
        messages.success(request, f"{found}’s games are now here.")
        return redirect("player", group, merge.cleaned_data["into"])
    context = {"player": found, "form": form, "merge": merge}
    return group_page(
        request,
        member,
        "group",
        "review/edit_player.html",
        context,
        form_status(merge if merging else form),
    )


@require_POST
@lands_once
def unmerge_player(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    access.membership(request, group, Role.SCORER)
    found = get_object_or_404(Player.with_merged, group=group, pk=pk)
    heir = found.merged_into_id
    is_back = pressed(
        request, lambda: merges.unmerge_player(found), f"{found} has their own games again."
    )
    return redirect("player", group, pk if is_back else heir)


@lands_once
def team(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    member = access.membership(
        request, group, Role.SCORER if request.method == "POST" else Role.WATCHER
    )
    every = member.group.teams
    found = get_object_or_404(every.prefetch_related("players"), pk=pk)
    name, merging = str(found), "merge" in request.POST
    form = TeamForm(None if merging else posted(request), initial={"name": found.name})
    others = (
        every.filter(key__startswith="name:").exclude(pk=pk).exclude(sides=None).order_by("key")
    )
    can_merge = found.is_name_only and member.can_score
    merge = MergeForm(
        others if can_merge else (),
        teams.known(member.group) if can_merge else (),
        request.POST if merging else None,
    )

    def save_merge(form: MergeForm) -> None:
        merges.merge_teams(found, every.get(pk=form.cleaned_data["into"]))

    if saved(request, form, lambda form: teams.rename(found, form.cleaned_data["name"])):
        return redirect("team", group, pk)
    if saved(request, merge, save_merge):
        messages.success(request, f"The games of {found} are now here.")
        return redirect("team", group, merge.cleaned_data["into"])
    page = profile_page(member.group, "team", pk, name, profile(member.group, "team", pk), "all")
    page |= {
        "team": found,
        "form": form,
        "merge": merge if can_merge else None,
        "merged": Team.with_merged.filter(merged_into=found),
    }
    return group_page(
        request, member, "stats", "review/team.html", page, form_status(merge if merging else form)
    )


@require_POST
@lands_once
def unmerge_team(request: HttpRequest, group: int, pk: int) -> HttpResponse:
    access.membership(request, group, Role.SCORER)
    found = get_object_or_404(Team.with_merged, group=group, pk=pk)
    heir = found.merged_into_id
    is_back = pressed(
        request, lambda: merges.unmerge_team(found), f"{found} have their own games again."
    )
    return redirect("team", group, pk if is_back else heir)

"""A group's settings, its links, and the groups on one phone."""

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games import access
from games.forms.groups import DeleteGroupForm, GroupForm
from games.models import Role
from games.screens.lists import listed
from games.services import groups, players
from games.views.common import form_status, group_page, posted
from games.views.sharing import PURPOSES

_MOST_NAMES = 6


@require_safe
def switch(request: HttpRequest) -> HttpResponse:
    phone = access.phone_of(request)
    held = [
        (group, phone.role_in(group), players.regulars(group)[:_MOST_NAMES])
        for group in phone.groups
    ]
    return render(request, "groups.html", {"held": held})


def group(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(
        request, group, Role.OWNER if request.method == "POST" else Role.WATCHER
    )
    own = member.group
    initial = {name: getattr(own, name) for name in GroupForm.base_fields} | {
        "time_zone": own.zone.key
    }
    form = GroupForm(posted(request), initial=initial)
    if form.is_valid():
        groups.update(own, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("group", group)
    context = {"form": form, "rule_sets": own.rule_sets.all()}
    return group_page(request, member, "group", "group", context, status=form_status(form))


@require_safe
def links(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group, Role.OWNER)
    every = member.group.links.select_related("match__group").order_by("-match", "-role")
    shared = [(link, link.match) for link in every if link.match]
    lines = listed([match for _, match in shared])
    context = {
        "group_links": [(link, PURPOSES[link.role]) for link in every if link.match is None],
        "match_links": [
            (link, PURPOSES[link.role], line) for (link, _), line in zip(shared, lines, strict=True)
        ],
    }
    return group_page(request, member, "group", "links", context)


def replace_link(request: HttpRequest, group: int, pk: int | None = None) -> HttpResponse:
    """One link, or with no `pk` all of them. This phone is handed the new owner's link."""
    member = access.membership(request, group, Role.OWNER)
    chosen = list(member.group.links.filter(Q() if pk is None else Q(pk=pk)))
    if not chosen:
        raise Http404
    if request.method != "POST":
        context = {"link": None if pk is None else chosen[0]}
        return group_page(request, member, "group", "replace_link", context)
    groups.replace_links(chosen)
    access.phone_of(request).remember(groups.link_for(member.group, Role.OWNER))
    own = any(link.role == Role.OWNER for link in chosen)
    messages.success(request, "Replaced." + (" Save the new owner’s link." if own else ""))
    return redirect("links", group)


def delete(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group, Role.OWNER)
    form = DeleteGroupForm(posted(request))
    if form.is_valid():
        access.phone_of(request).forget(member.group)
        groups.delete(member.group)
        messages.success(request, f"{member.group} was deleted.")
        return redirect("home")
    context = {
        "form": form,
        "matches": member.group.matches.count(),
    }
    return group_page(request, member, "group", "delete_group", context, status=form_status(form))

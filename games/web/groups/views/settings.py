"""A group's settings, its links, and the groups on one phone."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games import access
from games.models import Link, Role
from games.models.groups import new_token
from games.services.groups import groups, players
from games.web.groups.forms.settings import DeleteGroupForm, GroupForm
from games.web.groups.views.links import PURPOSES
from games.web.shared.answers import form_status, group_page, posted, saved
from games.web.shared.match_lines import listed
from games.web.shared.once import lands_once

_MOST_NAMES = 6
_ERASING_SECONDS = 1


@require_safe
def switch(request: HttpRequest) -> HttpResponse:
    phone = access.phone_of(request)
    held = [
        (group, phone.role_in(group), players.regulars(group)[:_MOST_NAMES])
        for group in phone.groups
    ]
    return render(request, "groups/groups.html", {"held": held})


@lands_once
def group(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(
        request, group, Role.OWNER if request.method == "POST" else Role.WATCHER
    )
    own = member.group
    initial = {name: getattr(own, name) for name in GroupForm.base_fields} | {
        "time_zone": own.zone.key
    }
    form = GroupForm(posted(request), initial=initial)
    if saved(request, form, lambda form: groups.update(own, **form.cleaned_data)):
        messages.success(request, "Saved.")
        return redirect("group", group)
    context = {"form": form, "rule_sets": own.rule_sets.all()}
    return group_page(
        request, member, "group", "groups/group.html", context, status=form_status(form)
    )


@require_safe
def links(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group, Role.OWNER)
    every = member.group.links.select_related("match__group").order_by("-match", "-role")
    # The tokens of one series are one link, shown by the game that it reaches back to.
    by_series = {(link.match.series, link.role): (link, link.match) for link in every if link.match}
    shared = list(by_series.values())
    lines = listed([match for _, match in shared])
    context = {
        "group_links": [(link, PURPOSES[link.role]) for link in every if link.match is None],
        "match_links": [
            (link, PURPOSES[link.role], line) for (link, _), line in zip(shared, lines, strict=True)
        ],
    }
    return group_page(request, member, "group", "groups/links.html", context)


@lands_once
def replace_link(request: HttpRequest, group: int, pk: int | None = None) -> HttpResponse:
    """One link, or with no `pk` all of them.

    The page that asks puts the owner's next token in this phone's cookie, and replacing only makes
    that token live. So the owner stays in even if the answer never comes.
    """
    member, phone = access.membership(request, group, Role.OWNER), access.phone_of(request)
    every = member.group.links.all()
    link = None if pk is None else get_object_or_404(every, pk=pk)
    chosen = groups.with_twins(link) if link else list(every)
    is_own = link is None or link.role == Role.OWNER
    token = request.POST.get("token", "")
    is_ready = not is_own or (
        token in phone.tokens and not Link.objects.filter(token=token).exists()
    )
    if request.method == "POST" and is_ready:
        groups.replace_links(member.group, chosen, token)
        messages.success(request, "Replaced." + (" Save the new owner’s link." if is_own else ""))
        return redirect("links", group)
    if is_own:
        phone.hold(token := new_token())
    is_retry = request.method == "POST"
    context = {"link": link, "token": token, "is_retry": is_retry}
    return group_page(
        request, member, "group", "groups/replace_link.html", context, 422 if is_retry else 200
    )


@lands_once
def delete(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group, Role.OWNER)
    form = DeleteGroupForm(posted(request))
    if form.is_valid():
        access.phone_of(request).forget(member.group)
        groups.delete(member.group)
        # Enough for most groups. The server's housekeeping erases whatever is left.
        transaction.on_commit(lambda: groups.erase_deleted(_ERASING_SECONDS))
        messages.success(request, f"{member.group} was deleted.")
        return redirect("home")
    context = {
        "form": form,
        "matches": member.group.matches.count(),
    }
    return group_page(
        request, member, "group", "groups/delete_group.html", context, status=form_status(form)
    )

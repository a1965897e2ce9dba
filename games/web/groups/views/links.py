"""Showing links, and opening them."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games import access, network
from games.models import Link, Role
from games.services.groups import groups
from games.services.play import matches
from games.services.server import limits
from games.web.shared.answers import dialog, done, group_page, leave_for
from games.web.shared.errors import problem
from games.web.shared.once import lands_once

PURPOSES: dict[int, str] = {Role.WATCHER: "watch", Role.SCORER: "score", Role.OWNER: "own"}
_ROLES = {purpose: Role(role) for role, purpose in PURPOSES.items()}


def address(request: HttpRequest, link: Link) -> dict[str, object]:
    """A link as other phones can reach it, which is not at localhost."""
    here = settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
    is_local = network.is_loopback(urlsplit(here).hostname or "")
    origin = settings.LAN_URL if is_local and settings.LAN_URL else here
    return {
        "url": origin + reverse("join", args=[link.token]),
        "unreachable": is_local and not settings.LAN_URL,
    }


@require_safe
def share_match(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key)
    whole_group = request.GET.get("of") == "group" and visit.group_role is not None
    own = visit.group_role if whole_group and visit.group_role else visit.role
    role = min(Role.SCORER if request.GET.get("to") == "score" else Role.WATCHER, own)
    match = visit.match
    if whole_group:
        link = groups.link_for(match.group, role)
    else:
        link = groups.series_link(match, role, visit.earliest_game)
    first = link.match.game_number if link.match else match.game_number
    return dialog(
        request,
        visit,
        "table/dialogs/share.html",
        link=address(request, link),
        may_score=own >= Role.SCORER,
        of="group" if whole_group else "match",
        to=PURPOSES[role],
        earlier=match.in_series()
        .shown()
        .filter(game_number__gte=first, game_number__lt=match.game_number)
        .count(),
    )


@require_safe
def share_group(request: HttpRequest, group: int) -> HttpResponse:
    to = request.GET.get("to", "")
    to = to if to in _ROLES else "watch"
    member = access.membership(request, group, _ROLES[to])
    link = address(request, groups.link_for(member.group, _ROLES[to]))
    return group_page(request, member, "group", "groups/share.html", {"to": to, "link": link})


@require_POST
@lands_once
def answer_prompt(request: HttpRequest, key: str) -> HttpResponse:
    """The owner's answer to "save your link", after which it is not asked again."""
    visit = access.visit(request, key, Role.OWNER)
    groups.update(visit.match.group, owner_prompted=True)
    if "save" in request.POST:
        return leave_for(request, reverse("share_group", args=[visit.match.group_id]) + "?to=own")
    return done(request, visit)


@require_safe
def join(request: HttpRequest, token: str) -> HttpResponse:
    if (link := access.find_link(token)) is None:
        limits.count(limits.BAD_LINKS, request.META["REMOTE_ADDR"])
        raise Http404
    return redirect(_open(request, link))


def paste(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return problem(
            request, 200, "Open a link", "Paste a link that was shared or saved.", paste=True
        )
    if (link := access.find_link(request.POST.get("link", ""))) is None:
        limits.count(limits.BAD_LINKS, request.META["REMOTE_ADDR"])
        advice = "Check that all of it was copied. If so, it was replaced: ask for the new one."
        return problem(request, 422, "That link does not work here", advice, paste=True)
    return leave_for(request, _open(request, link))


def _open(request: HttpRequest, link: Link) -> str:
    """Remembers the link, and gives an address with no secret in it."""
    access.phone_of(request).remember(link)
    if link.match is None:
        return reverse("group_home", args=[link.group_id])
    return (
        matches.latest_game(link.match, link.match.game_number) or link.match
    ).get_absolute_url()

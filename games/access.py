"""Who may see what. Every view reaches a group or a match through this module and no other way."""

import re
import secrets
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Q, prefetch_related_objects
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.functional import cached_property

from games.models import Group, Link, Match, Role

TOKEN = re.compile(r"[0-9a-f]{32}")
# A cookie holds 4 kB.
MOST_LINKS = 100
# The longest that browsers keep a cookie. Every page renews it.
_COOKIE_SECONDS = 400 * 24 * 3600


class Phone:
    """The links that one browser has opened, most recently used first."""

    def __init__(self, request: HttpRequest) -> None:
        self.tokens: list[str] = TOKEN.findall(request.COOKIES.get("links", ""))[:MOST_LINKS]
        known = re.fullmatch(r"[0-9a-f]{8}", request.COOKIES.get("phone", ""))
        self.id = known[0] if known else secrets.token_hex(4)
        self.changed = False
        # The group that this request was let into. What is then not found has gone from it.
        self.admitted_to: Group | None = None

    @cached_property
    def links(self) -> list[Link]:
        """Looked up on every request, so that a replaced link stops working at once."""
        found = Link.objects.filter(token__in=self.tokens).select_related("group")
        links = sorted(found, key=lambda link: self.tokens.index(link.token))
        prefetch_related_objects([link for link in links if link.match_id], "match")
        return links

    @property
    def groups(self) -> list[Group]:
        return list(dict.fromkeys(link.group for link in self.links if link.match is None))

    @property
    def owned_group(self) -> Group | None:
        return next((link.group for link in self.links if link.role == Role.OWNER), None)

    def role_in(self, group: Group) -> Role | None:
        roles = [link.role for link in self.links if link.group == group and link.match is None]
        return Role(max(roles)) if roles else None

    def role_at(self, match: Match) -> Role | None:
        roles = [link.role for link in self.links if _covers(link, match)]
        return Role(max(roles)) if roles else None

    def earliest_game(self, match: Match) -> int:
        """The first of that match's series that this phone may see."""
        covering = (link for link in self.links if _covers(link, match))
        return min(
            (link.match.game_number if link.match else 1 for link in covering),
            default=match.game_number,
        )

    def remember(self, link: Link) -> None:
        self.hold(link.token)

    def hold(self, token: str) -> None:
        """Adds to what the phone holds, so a weaker link never lowers what it may do."""
        tokens = list(dict.fromkeys([token, *self.tokens]))
        if len(tokens) > MOST_LINKS:
            # The weakest goes: a dead link if there is one, and an owner's last of all.
            worth = {each.token: (each.match is None, each.role) for each in self.links}
            tokens.remove(min(reversed(tokens[1:]), key=lambda held: worth.get(held, (False, 0))))
        self.tokens, self.changed = tokens, True
        self.__dict__.pop("links", None)

    def turn_to(self, group: Group) -> None:
        """Makes this the group that the first page shows."""
        if self.groups[:1] != [group]:
            self.remember(
                next(each for each in self.links if each.group == group and not each.match)
            )

    def forget(self, group: Group) -> None:
        gone = {link.token for link in self.links if link.group == group}
        self.tokens, self.changed = [each for each in self.tokens if each not in gone], True

    def save(self, response: HttpResponseBase) -> None:
        for name, value in (("links", ".".join(self.tokens)), ("phone", self.id)):
            response.set_cookie(
                name,
                value,
                max_age=_COOKIE_SECONDS,
                httponly=True,
                samesite="Lax",
                secure=settings.CSRF_COOKIE_SECURE,
            )

    def shared_matches(self) -> Q:
        """The matches that this phone sees through match links alone."""
        shared = Q(pk=None)
        for link in self.links:
            if link.match and not self.role_in(link.group):
                shared |= Q(
                    group=link.group,
                    series=link.match.series,
                    game_number__gte=link.match.game_number,
                )
        return shared


def _covers(link: Link, match: Match) -> bool:
    if link.group_id != match.group_id:
        return False
    first = link.match
    return first is None or (
        first.series == match.series and first.game_number <= match.game_number
    )


def phone_of(request: HttpRequest) -> Phone:
    phone: Phone = vars(request).get("phone") or vars(request).setdefault("phone", Phone(request))
    return phone


class Visit(NamedTuple):
    """A phone at a match. `group_role` is None for a guest who holds only a link to the match."""

    match: Match
    role: Role
    group_role: Role | None
    earliest_game: int

    @property
    def can_score(self) -> bool:
        return self.role >= Role.SCORER

    @property
    def is_member(self) -> bool:
        return self.group_role is not None

    @property
    def can_manage(self) -> bool:
        return (self.group_role or 0) >= Role.SCORER


class Membership(NamedTuple):
    group: Group
    role: Role

    @property
    def can_score(self) -> bool:
        return self.role >= Role.SCORER

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER


def _require(role: Role | None, needs: Role) -> Role:
    if role is None:
        raise Http404
    if role < needs:
        raise PermissionDenied(
            f"That takes {'the owner’s' if needs == Role.OWNER else 'a scorer’s'} link."
        )
    return role


def visit(request: HttpRequest, key: str, needs: Role = Role.WATCHER) -> Visit:
    phone = phone_of(request)
    # In one query, so that the group's words are never older than the match's stamp.
    match = get_object_or_404(Match.objects.select_related("group"), key=key)
    role = _require(phone.role_at(match), needs)
    phone.admitted_to = match.group
    timezone.activate(match.group.zone)
    found = Visit(match, role, phone.role_in(match.group), phone.earliest_game(match))
    # A rematch that was called off stays in sight, to send its phones back.
    if match.staged or (match.deleted and not (found.can_manage or match.called_off)):
        raise Http404
    return found


_UNCHANGED = """
    SELECT 1 FROM games_match shown
    JOIN games_link link ON link.group_id = shown.group_id
    LEFT JOIN games_match shared ON shared.id = link.match_id
    WHERE shown.key = %s AND shown.stamp = %s AND NOT shown.staged AND link.token IN ({})
      AND (shared.id IS NULL OR (shared.series = shown.series AND shared.game <= shown.game))
"""


def is_unchanged(request: HttpRequest, key: str, stamp: str) -> bool:
    """Whether this phone may see the match, as `visit` decides, and the stamp is still current.

    It is plain SQL because building the query would take several times as long as running it.
    """
    if not (tokens := TOKEN.findall(request.META.get("HTTP_COOKIE", ""))[: 2 * MOST_LINKS]):
        return False
    with connection.cursor() as cursor:
        cursor.execute(_UNCHANGED.format(", ".join(["%s"] * len(tokens))), [key, stamp, *tokens])
        return cursor.fetchone() is not None


def managing(request: HttpRequest, key: str) -> Visit:
    """For what a guest at the match may not do, even as its scorer."""
    found = visit(request, key, Role.SCORER)
    if not found.can_manage:
        raise PermissionDenied("That takes a scorer’s link to the whole group.")
    return found


def membership(request: HttpRequest, group_id: int, needs: Role = Role.WATCHER) -> Membership:
    phone = phone_of(request)
    group = next((group for group in phone.groups if group.pk == group_id), None)
    if group is None:
        raise Http404
    phone.admitted_to = group
    timezone.activate(group.zone)
    return Membership(group, _require(phone.role_in(group), needs))


def group_at(key: str) -> int | None:
    """Only for locking it. Whether this phone may see the match is for `visit` to say."""
    return Match.objects.filter(key=key).values_list("group", flat=True).first()


def find_link(text: str) -> Link | None:
    """The link in whatever was pasted. Its host is ignored, since a laptop's address changes."""
    tokens = TOKEN.findall(text.lower())[:5]
    return Link.objects.select_related("group", "match").filter(token__in=tokens).first()

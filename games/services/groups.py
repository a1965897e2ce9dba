"""Groups and their links."""

from collections.abc import Iterable
from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.db.models import QuerySet

from games.models import Group, Link, Match, Role
from games.models.groups import new_token
from games.models.matches import new_key


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())


@transaction.atomic
def create(**details: object) -> Group:
    group = Group.objects.create(**details)
    Link.objects.bulk_create(Link(group=group, role=role) for role in Role)
    return group


def link_for(group: Group, role: Role, match: Match | None = None) -> Link:
    return Link.objects.get_or_create(group=group, role=role, match=match)[0]


@transaction.atomic
def replace_links(links: Iterable[Link]) -> None:
    for link in links:
        link.token = new_token()
        link.save(update_fields=["token"])


def adopt_time_zone(group: Group, name: str) -> None:
    """A group takes its time zone from the first phone that reports one."""
    if not group.time_zone and name in time_zones():
        update(group, time_zone=name)
        group.time_zone = name


def refresh_screens(matches: QuerySet[Match]) -> None:
    """After a name or word on these matches changed, so that no phone or server keeps the old."""
    matches.update(stamp=new_key())


@transaction.atomic
def delete(group: Group) -> None:
    group.matches.all().delete()
    group.delete()


@transaction.atomic
def update(group: Group, **details: str) -> None:
    Group.objects.filter(pk=group.pk).update(**details)
    if details.get("time_zone", group.zone.key) != group.zone.key:
        _move_nights(group, Group.objects.get(pk=group.pk))
    refresh_screens(group.matches.filter(status=Match.Status.PLAYING))


def _move_nights(old: Group, new: Group) -> None:
    """Matches that were scored as they were played fall on the new zone's nights. Dates that
    someone typed stay as typed."""
    moved = [
        Match(pk=pk, night=new.night_of(played_at), stamp=new_key())
        for pk, night, played_at in old.matches.values_list("pk", "night", "played_at")
        if night == old.night_of(played_at) != new.night_of(played_at)
        and played_at != old.evening_of(night)
    ]
    Match.objects.bulk_update(moved, ["night", "stamp"], batch_size=500)


def mark_prompted(group: Group) -> None:
    Group.objects.filter(pk=group.pk).update(owner_prompted=True)

"""A group's players."""

from collections.abc import Sequence

from django.db.models import F, Max

from games.core.errors import Impossible
from games.core.names import name_key
from games.models import Group, Player


def named(group: Group, name: str) -> Player:
    """The player of that name, who is made if new."""
    return Player.objects.get_or_create(group=group, key=name_key(name), defaults={"name": name})[0]


def check_distinct(names: Sequence[str | None]) -> None:
    keys = [name_key(name or "") for name in names]
    for seat, key in enumerate(keys):
        if key and key in keys[:seat]:
            raise Impossible(f"{names[keys.index(key)]} cannot sit in two seats. Add an initial.")


def regulars(group: Group) -> list[Player]:
    """Those to offer for a seat, the latest to play first. A mistyped name that was put right
    has no seats left, and so drops out."""
    seated = group.players.filter(retired=False).annotate(latest=Max("seats__match"))
    return list(seated.exclude(latest=None).order_by(F("latest").desc(), "key"))

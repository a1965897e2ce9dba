"""A group's players."""

from collections.abc import Sequence

from django.db.models import OuterRef, Subquery

from games.core.errors import Impossible
from games.core.names import name_key
from games.models import Group, Import, Player, Seat
from games.services.groups import merges, teams
from games.services.store.stamps import editing


def named(group: Group, name: str) -> Player:
    """The player of that name, who is made if new."""
    player, _ = group.players.get_or_create(key=name_key(name), defaults={"name": name})
    seats = player.seats.exclude(match__source__status=Import.Status.UNDONE)
    if player.name != name and not seats.exists():
        # The old spelling came from a slip that was put right, or an import that was taken back.
        player.name = name
        player.save(update_fields=["name"])
    return player


def check_distinct(names: Sequence[str | None]) -> None:
    keys = [name_key(name or "") for name in names]
    for seat, key in enumerate(keys):
        if key and key in keys[:seat]:
            raise Impossible(f"{names[keys.index(key)]} cannot sit in two seats. Add an initial.")


def seated(group: Group, names: Sequence[str]) -> list[int | None]:
    check_distinct(names)
    return [named(group, name).pk if name else None for name in names]


def known(group: Group) -> list[Player]:
    """Those with a seat in a match that can be seen, the latest to play first. That leaves out a
    mistyped name that was put right, and the players of an unfinished import."""
    seats = Seat.objects.filter(player=OuterRef("pk"), match__deleted=False, match__staged=False)
    everyone = group.players.annotate(latest=Subquery(seats.order_by("-pk").values("match")[:1]))
    return list(everyone.exclude(latest=None).order_by("-latest", "key"))


def regulars(group: Group) -> list[Player]:
    return [player for player in known(group) if not player.retired]


def respell(player: Player, name: str) -> None:
    edit(player, name, retired=player.retired)


def edit(player: Player, name: str, *, retired: bool) -> None:
    group = player.group
    with editing(group):
        if namesake := group.players.filter(key=name_key(name)).exclude(pk=player.pk).first():
            if namesake.seats.exists():
                where = teams.if_unseen(group.matches.filter(seats__player=namesake))
                raise Impossible(
                    f"There is already a {namesake}{where}. If they are one person, merge them."
                )
            merges.merge_players(namesake, player)
        player.name, player.key, player.retired = name, name_key(name), retired
        player.save()

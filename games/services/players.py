"""A group's players."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import OuterRef, Subquery

from games.core.errors import Impossible
from games.core.names import name_key
from games.models import Change, Group, Player, Seat, Team
from games.services import groups, teams


def named(group: Group, name: str) -> Player:
    """The player of that name, who is made if new."""
    return Player.objects.get_or_create(group=group, key=name_key(name), defaults={"name": name})[0]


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


@transaction.atomic
def edit(player: Player, name: str, *, retired: bool) -> None:
    if namesake := player.group.players.filter(key=name_key(name)).exclude(pk=player.pk).first():
        if namesake.seats.exists():
            raise Impossible(f"There is already a {namesake}. If they are one person, merge them.")
        merge(namesake, player)
    player.name, player.key, player.retired = name, name_key(name), retired
    player.save()
    groups.refresh_screens(player.group.matches.filter(seats__player=player))


@transaction.atomic
def merge(duplicate: Player, player: Player) -> None:
    """Everything of `duplicate` becomes `player`'s."""
    group = player.group
    theirs = group.matches.filter(seats__player=duplicate)
    if shared := theirs.filter(seats__player=player).first():
        when = f"{shared.night.day} {shared.night:%B %Y}"
        raise Impossible(
            f"{duplicate} and {player} sat in one match, on {when}, so they are two people."
        )
    # First, since it also takes each match's lock.
    groups.refresh_screens(theirs)
    duplicate.seats.update(player=player)
    for old in duplicate.teams.all():
        roster = [player.pk if each == duplicate else each.pk for each in old.players.all()]
        if new := teams.of_players(group, roster):
            old.sides.update(team=new)
            Team.objects.filter(pk=new.pk, name="").update(name=old.name)
        old.delete()
    _merge_in_undo(duplicate, player)
    duplicate.delete()


def _merge_in_undo(duplicate: Player, player: Player) -> None:
    """Undo can put an old lineup back, and must not bring the duplicate with it."""
    for change in Change.objects.filter(match__group=player.group, before__has_key="lineup"):
        for lineup in (change.before["lineup"], change.after["lineup"]):
            heir = None if any(sitting[2] == player.pk for sitting in lineup) else player.pk
            for sitting in lineup:
                sitting[2] = heir if sitting[2] == duplicate.pk else sitting[2]
        change.save(update_fields=["before", "after"])

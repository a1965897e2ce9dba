"""Teams: the same players are the same team, in whatever seats."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.core.errors import Impossible
from games.core.names import name_key
from games.models import Group, Side, Team
from games.services import groups


def roster_key(players: Sequence[int]) -> str:
    return f"players:{','.join(map(str, sorted(players)))}"


def of_players(group: Group, players: Sequence[int | None]) -> Team | None:
    """None for a solo player, or where a partner is a guest."""
    known = [player for player in players if player]
    if len(players) < 2 or len(set(known)) < len(players):
        return None
    team, is_new = Team.objects.get_or_create(group=group, key=roster_key(known))
    if is_new:
        team.players.set(known)
    return team


def of_name(group: Group, name: str) -> Team:
    key = f"name:{name_key(name)}"
    return Team.objects.get_or_create(group=group, key=key, defaults={"name": name})[0]


def known(group: Group) -> list[Team]:
    """Those in a match that can be seen, by name."""
    played = Side.objects.filter(team=OuterRef("pk"), match__deleted=False, match__staged=False)
    found = group.teams.filter(Exists(played)).prefetch_related("players")
    return sorted(found, key=lambda team: name_key(str(team)))


@transaction.atomic
def rename(team: Team, name: str) -> None:
    if team.key.startswith("name:"):
        if not name:
            raise Impossible("This team is known only by its name, so it needs one.")
        team.key = f"name:{name_key(name)}"
    others = [each for each in team.group.teams.exclude(name="") if each != team]
    if namesake := next((each for each in others if name_key(each.name) == name_key(name)), None):
        raise Impossible(f"There is already a team called {namesake}.")
    team.name = name
    team.save()
    groups.refresh_screens(team.group.matches.filter(sides__team=team))

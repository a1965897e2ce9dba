"""Teams: the same players are the same team, in whatever seats."""

from collections.abc import Sequence

from games.core.names import name_key
from games.models import Group, Team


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

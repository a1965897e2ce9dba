"""A player or a team that was entered under two names, made one, and made two again.

The duplicate's row stays, with a note of the matches that were its own. Undo snapshots go on naming
it, and are read through `with_heirs`.
"""

from django.db.models import QuerySet

from games.core.errors import Impossible
from games.models import Group, Match, Player, Seat, Side, Team
from games.services.groups import teams
from games.services.store.scoring import Lineup
from games.services.store.stamps import editing

# Fewer than any database allows in one statement.
_MATCHES_AT_ONCE = 900


def _check_never_met(duplicate: object, heir: object, shared: QuerySet[Match]) -> None:
    if match := shared.order_by("staged", "deleted").first():
        raise Impossible(
            f"{duplicate} and {heir} were both at the table on {match.night.day} "
            f"{match.night:%B %Y}{teams.if_unseen(shared)}, so they cannot be one. "
            "If that is a slip, mend that match first."
        )


def _in_batches(group: Group, pks: list[int]) -> list[QuerySet[Match]]:
    starts = range(0, len(pks), _MATCHES_AT_ONCE)
    return [group.matches.filter(pk__in=pks[start : start + _MATCHES_AT_ONCE]) for start in starts]


def merge_players(duplicate: Player, heir: Player) -> None:
    """Everything of `duplicate` becomes `heir`'s."""
    group = heir.group
    with editing(group):
        theirs = group.matches.filter(seats__player=duplicate)
        _check_never_met(duplicate, heir, theirs.filter(seats__player=heir))
        pks = list(theirs.values_list("pk", flat=True).distinct())
        team_names = []
        for old in duplicate.teams.exclude(name="").exclude(sides=None):
            new = _team_with(heir, instead_of=duplicate, in_team=old)
            team_names.append({"name": old.name, "from": old.key, "to": new and new.key})
            Team.objects.filter(pk=old.pk).update(name="")
            if new:
                Team.objects.filter(pk=new.pk, name="").update(name=old.name)
        _reseat(pks, duplicate, heir)
        duplicate.merged_into, duplicate.moved = heir, {"matches": pks, "team_names": team_names}
        duplicate.save()


def unmerge_player(duplicate: Player) -> None:
    """Gives back the matches that were theirs. Any played since stay with the heir."""
    group, moved = duplicate.group, duplicate.moved
    with editing(group):
        if duplicate.merged_into_id is None:
            return
        heir = group.players.get(pk=duplicate.merged_into_id)
        if group.players.filter(key=duplicate.key).exists():
            raise Impossible(f"Someone else is now called {duplicate}. Rename them first.")
        duplicate.merged_into, duplicate.moved = None, {}
        duplicate.save()
        _reseat(moved["matches"], heir, duplicate)
        for given in moved["team_names"]:
            group.teams.filter(key=given["to"], name=given["name"]).update(name="")
            if not teams.called(group, given["name"]):
                group.teams.filter(key=given["from"]).update(name=given["name"])


def _team_with(new: Player, *, instead_of: Player, in_team: Team) -> Team | None:
    roster = [new if player == instead_of else player for player in in_team.players.all()]
    return teams.of_players(new.group, [player.pk for player in roster])


def _reseat(pks: list[int], old: Player, new: Player) -> None:
    for matches in _in_batches(old.group, pks):
        sides = Side.objects.filter(match__in=matches, entered_as=None)
        for team in old.teams.filter(pk__in=sides.values("team")):
            sides.filter(team=team).update(team=_team_with(new, instead_of=old, in_team=team))
        Seat.objects.filter(match__in=matches, player=old).update(player=new)


def with_heirs(lineup: Lineup) -> Lineup:
    """An old lineup that undo puts back must not bring a duplicate with it."""
    seated = [sitting.player for sitting in lineup]
    merged = Player.with_merged.filter(pk__in=seated).exclude(merged_into=None)
    if not (found := merged.values_list("pk", "merged_into").first()):
        return lineup
    duplicate, heir = found
    taker = None if heir in seated else heir
    return with_heirs(
        tuple(
            sitting._replace(player=taker) if sitting.player == duplicate else sitting
            for sitting in lineup
        )
    )


def merge_teams(duplicate: Team, heir: Team) -> None:
    """For two that are known only by name. A team of players is merged by merging its players."""
    group = heir.group
    with editing(group):
        theirs = group.matches.filter(sides__team=duplicate)
        _check_never_met(duplicate, heir, theirs.filter(sides__team=heir))
        pks = list(theirs.values_list("pk", flat=True))
        _reenter(pks, duplicate, heir)
        duplicate.merged_into, duplicate.moved = heir, {"matches": pks}
        duplicate.save()


def unmerge_team(duplicate: Team) -> None:
    group, moved = duplicate.group, duplicate.moved
    with editing(group):
        if duplicate.merged_into_id is None:
            return
        heir = group.teams.get(pk=duplicate.merged_into_id)
        if teams.called(group, duplicate.name):
            raise Impossible(f"Another team is now called {duplicate}. Rename it first.")
        duplicate.merged_into, duplicate.moved = None, {}
        duplicate.save()
        _reenter(moved["matches"], heir, duplicate)


def _reenter(pks: list[int], old: Team, new: Team) -> None:
    for matches in _in_batches(old.group, pks):
        Side.objects.filter(match__in=matches, entered_as=old).update(entered_as=new, team=new)

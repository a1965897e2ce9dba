"""Which of a group's games its big screen shows."""

from datetime import timedelta

from django.utils import timezone

from games.models import Group, Match

# Longer than a hand takes to play, during which nothing is entered.
LIVE = timedelta(minutes=10)
# A result has this long before another table takes the screen.
RESULT_STAYS = timedelta(minutes=2)
# Longer than a break for dinner.
RECENT = timedelta(hours=3)


def game_to_show(group: Group, showing: str) -> Match | None:
    """`showing` is the key of the game on the screen, whose table keeps it while it plays on."""
    now = timezone.now()
    recent = group.matches.shown().filter(changed_at__gt=now - RECENT).order_by("-changed_at", "pk")
    playing = list(recent.filter(status=Match.Status.PLAYING))
    live = [match for match in playing if match.changed_at > now - LIVE]
    current = recent.filter(key=showing).first()
    if current is None:
        return next(iter(playing), None)
    if current in live:
        return _begun_instead_of(current, live) or current
    if rematches := [match for match in live if match.series == current.series]:
        return rematches[0]
    has_just_ended = current.changed_at > now - RESULT_STAYS
    return live[0] if live and not has_just_ended else current


def _begun_instead_of(current: Match, live: list[Match]) -> Match | None:
    """A table often leaves a game unfinished and starts another. It is known by its players, and
    one that named none could be any."""
    newer = [match for match in live if match.played_at > current.changed_at]
    if newer and (players := _players(current)):
        newer = [match for match in newer if players & _players(match)]
    return next(iter(newer), None)


def _players(match: Match) -> set[int]:
    return set(match.seats.exclude(player=None).values_list("player", flat=True))

"""The one way to write to a match: lock it, edit its values, save what differs, append a Change."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from games.core.checks import check_game
from games.core.errors import Impossible
from games.core.game import Game
from games.core.names import tidy
from games.models import Change, Match
from games.models.matches import new_key
from games.services import rows, snapshots, summaries
from games.services.scoring import Lineup, Scorecard, current_scorecard, remember, scorecard

Kind = Change.Kind
Standing = Change.Standing
_UNDOABLE = (Kind.ENTRY, Kind.CORRECTION, Kind.EVENT)
# How many undos in a row a phone can show before the server has answered the first.
UNDO_LOOKAHEAD = 6


class Author(NamedTuple):
    """`request` is the phone's own id for this write, the same on every retry."""

    request: str
    phone: str = ""


class Stale(Impossible):
    """The write was meant for a state of the match that has passed."""


class Clash(Stale):
    """Another phone filled the same slot first, with `theirs`."""

    def __init__(self, message: str, theirs: str) -> None:
        super().__init__(message)
        self.theirs = theirs


@dataclass(frozen=True)
class Edit:
    """What is left as None stays as it is. An edit touches at most one deal."""

    label: str
    kind: Kind = Kind.EVENT
    game: Game | None = None
    lineup: Lineup | None = None
    details: Mapping[str, Any] = field(default_factory=dict)


def write(match: Match, author: Author, plan: Callable[[Scorecard], Edit | None]) -> Scorecard:
    """Applies the edit that `plan` makes of the locked match, once however often it is asked."""
    with transaction.atomic():
        before = current_scorecard(lock(match))
        if Change.objects.filter(match=match, request=author.request).exists():
            return before
        edit = plan(before)
        if edit is None:
            return before
        if before.match.deleted and "deleted" not in edit.details:
            raise Stale("This match was deleted. Restore it first.")
        return _apply(before, author, edit)


def lock(match: Match) -> Match:
    """The match as it now stands. It is loaded again only if its stamp has moved."""
    row = Match.objects.select_for_update().filter(pk=match.pk)
    locked = copy(match) if row.values_list("stamp", flat=True).get() == match.stamp else row.get()
    locked.group = match.group
    return locked


def _apply(before: Scorecard, author: Author, edit: Edit) -> Scorecard:
    match = before.match
    game, lineup = edit.game or before.game, edit.lineup or before.people.lineup
    pairs = enumerate(zip_longest(before.game.deals, game.deals), 1)
    position = next((position for position, (old, new) in pairs if old != new), None)
    new_setup, new_people = game.setup != before.setup, lineup != before.people.lineup
    if edit.kind in _UNDOABLE and not (position or new_setup or new_people):
        return before

    fields = dict(edit.details)
    if new_setup:
        check_game(game)
        fields |= rows.setup_fields(game.setup)
        rows.save_starts(match, game.setup)
    if position:
        rows.save_deal(match, position, before.game, game)
    if new_people:
        rows.save_lineup(match, lineup)
    if edit.kind in _UNDOABLE and match.undone:
        match.changes.filter(standing=Standing.UNDONE).update(standing=Standing.PAST)
        fields["undone"] = 0

    def snapshot(game: Game, lineup: Lineup) -> snapshots.Snapshot:
        kept = snapshots.take(game, lineup, position=position, setup=new_setup, people=new_people)
        return kept | {name: str(getattr(match, name)) for name in edit.details if name != "undone"}

    was = snapshot(before.game, before.people.lineup)
    fields |= {"version": match.version + 1, "stamp": new_key(), "changed_at": timezone.now()}
    for name, value in fields.items():
        setattr(match, name, value)
    after = scorecard(match) if new_people else before.with_game(game)
    after = summaries.update(before, after, fields)

    Change.objects.create(
        match=match,
        version=match.version,
        request=author.request,
        phone=author.phone,
        kind=edit.kind,
        standing=Standing.STANDS if edit.kind in _UNDOABLE else Standing.PAST,
        label=edit.label,
        before=was,
        after=snapshot(game, lineup),
        effect=[
            new - old for old, new in zip(before.sheet.totals, after.sheet.totals, strict=True)
        ],
    )
    remember(after)
    return after


class Step(NamedTuple):
    """A change as undo and redo need it."""

    request: str
    label: str
    standing: str
    before: snapshots.Snapshot
    after: snapshots.Snapshot


class Stacks(NamedTuple):
    """The next change to undo, and the next to redo, come first."""

    undo: list[Step]
    redo: list[Step]


def stacks(match: Match) -> Stacks:
    open_to_change = Change.objects.filter(
        match=match, standing__in=[Standing.STANDS, Standing.UNDONE]
    )
    found = open_to_change.order_by("-version").values_list(*Step._fields)
    latest = [Step(*row) for row in found[: match.undone + UNDO_LOOKAHEAD]]
    undone = [change for change in reversed(latest) if change.standing == Standing.UNDONE]
    standing = [change for change in latest if change.standing == Standing.STANDS]
    return Stacks(standing, undone[:UNDO_LOOKAHEAD])


def undo(match: Match, author: Author, request: str) -> Scorecard:
    """Takes back the change made by `request`, and only if it is still the latest."""
    return write(match, author, lambda card: _step(card, request, back=True))


def redo(match: Match, author: Author, request: str) -> Scorecard:
    return write(match, author, lambda card: _step(card, request, back=False))


def _step(card: Scorecard, request: str, *, back: bool) -> Edit:
    match = card.match
    stack = stacks(match).undo if back else stacks(match).redo
    named = match.changes.filter(request=tidy(request)).first()
    if named and named.kind == Kind.ECHO:
        # That tap changed nothing, so neither does taking it back. The number is another phone's.
        return Edit(named.label, Kind.ECHO)
    if not named or [named.request] != [step.request for step in stack[:1]]:
        what = f"“{named.label}” was not" if named else "Nothing was"
        raise Stale(f"{what} {'undone' if back else 'redone'}: the game has changed since.")
    named.standing = Standing.UNDONE if back else Standing.STANDS
    named.save(update_fields=["standing"])
    game, lineup = snapshots.restore(card, named.before if back else named.after)
    details = {"undone": match.undone + (1 if back else -1)}
    return Edit(named.label, Kind.UNDO if back else Kind.REDO, game, lineup, details)


def check_unchanged(seen: str, now: str) -> None:
    if seen != now:
        raise Stale("Another phone has just changed this. Check it, then try again.")

"""An import's life: previewed, confirmed, written in short unseen steps, published, perhaps undone.

SQLite has one writer, so no transaction here is long, and each step can be taken by any server.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.core.document import Document
from games.core.errors import Impossible
from games.core.names import name_key, tidy
from games.models import Change, Group, Import, ImportStep, Match, Side, Team
from games.models.matches import new_key
from games.services import archive, groups, players, teams
from games.services.transfer.options import Options, Remark
from games.services.transfer.preview import preview_of
from games.services.transfer.reading import Reading, read
from games.services.transfer.sheets import Known

Status = Import.Status
_MOST_DRAFTS = 3
_DRAFT_KEPT = timedelta(days=1)
# An import that nobody has stepped for this long was walked away from.
_ABANDONED = timedelta(minutes=1)


def known_in(group: Group | None) -> Known:
    if group is None:
        return Known()
    named = {
        name_key(team.name): [each.name for each in team.players.all()]
        for team in teams.known(group)
        if team.name
    }
    return Known(frozenset(player.key for player in players.known(group)), named)


def draft(group: Group, name: str, data: bytes = b"") -> Import:
    drafts = Import.objects.filter(status=Status.DRAFT).defer("data")
    drafts.filter(changed_at__lt=timezone.now() - _DRAFT_KEPT).delete()
    older = (
        drafts.filter(group=group).order_by("-pk").values_list("pk", flat=True)[_MOST_DRAFTS - 1 :]
    )
    drafts.filter(pk__in=list(older)).delete()
    return Import.objects.create(group=group, name=tidy(name)[:100], data=data)


def preview(source: Import, options: Options) -> None:
    keep(source, options, read(bytes(source.data), options, known_in(source.group)))


def keep(source: Import, options: Options, reading: Reading) -> None:
    """Sets the checked documents aside, so that confirming need not read the file again."""
    new = _not_in(source.group, reading.documents)
    nights = set(source.group.matches.shown().values_list("night", flat=True).distinct())
    if overlap := sum(document.date in nights for document in new):
        # A game that was corrected in the sheet, or read with other columns, looks like a new one.
        said = (
            f"New matches on nights that already have some: {overlap}. "
            "If they are the same games, corrected, undo the earlier import."
        )
        reading.notices.insert(0, Remark(0, said))
    shown = preview_of(reading, new, known_in(source.group), options)
    lines = [document.model_dump_json(exclude_defaults=True) for document in new]
    steps = [
        ImportStep(source=source, documents="\n".join(lines[first : first + archive.STEP]))
        for first in range(0, len(lines), archive.STEP)
    ]
    with transaction.atomic():
        if _lock(source).status != Status.DRAFT:
            return
        source.steps.all().delete()
        ImportStep.objects.bulk_create(steps)
        _save(
            source,
            options=asdict(options),
            preview=shown,
            total=len(new),
            reading=source.reading + 1,
        )


def _not_in(group: Group, documents: Sequence[Document]) -> list[Document]:
    here = set(group.matches.filter(staged=False).values_list("uid", flat=True))
    return [document for document in documents if document.id not in here]


def _lock(source: Import) -> Import:
    locked = (
        Import.objects.select_for_update().defer("data", "preview", "options").get(pk=source.pk)
    )
    source.status, source.reading = locked.status, locked.reading
    return source


def _save(source: Import, **fields: Any) -> None:
    fields["changed_at"] = timezone.now()
    for name, value in fields.items():
        setattr(source, name, value)
    Import.objects.filter(pk=source.pk).update(**fields)


@transaction.atomic
def confirm(source: Import, reading: str) -> None:
    Group.objects.select_for_update().get(pk=source.group_id)
    if _lock(source).status != Status.DRAFT:
        return
    if reading != str(source.reading) or not source.preview["can_confirm"]:
        raise Impossible("The preview has changed. Check it, then confirm again.")
    for other in _unfinished(source):
        if other.changed_at > timezone.now() - _ABANDONED:
            raise Impossible(f"{other} is still being imported or undone. Try again in a minute.")
        _save(other, status=Status.UNDOING)
    _save(source, status=Status.WRITING, data=b"")


def _unfinished(source: Import) -> list[Import]:
    others = source.group.imports.exclude(pk=source.pk).defer("data", "preview")
    return list(others.filter(status__in=[Status.WRITING, Status.UNDOING]))


def advance(source: Import, seconds: float) -> None:
    """Takes steps for about this long. An undone import ends with its status blank, and no row."""
    until = time.monotonic() + seconds
    archivist = archive.Archivist(source.group, source=source, staged=True)
    while source.status in (Status.WRITING, Status.UNDOING):
        if source.status == Status.UNDOING:
            _erase_step(source)
        elif others := _unfinished(source):
            # What an abandoned import left behind would clash with this one's ids.
            _erase_step(others[0])
        else:
            _write_step(source, archivist)
        if time.monotonic() > until:
            return


def progress(source: Import) -> int:
    """Matches written, or while undoing, matches erased."""
    there = source.matches.count()
    return max(0, source.total - there) if source.status == Status.UNDOING else there


def _write_step(source: Import, archivist: archive.Archivist) -> None:
    step = source.steps.order_by("pk").first()
    documents = [Document.read(line) for line in step.documents.split("\n")] if step else []
    prepared = archivist.prepare(_placed(source.group, documents))
    with transaction.atomic():
        if _lock(source).status != Status.WRITING:
            return
        if step is None:
            _publish(source)
        # Whichever request deletes the step is the one to write it.
        elif step.delete()[0]:
            archive.write(prepared)
            _save(source)


def _placed(group: Group, documents: Sequence[Document]) -> list[Document]:
    """Leaves out what has arrived since the preview. A match whose place in a series is taken,
    as by a rematch played since the export, becomes a series of its own."""
    here = set(
        group.matches.filter(uid__in=[each.id for each in documents]).values_list("uid", flat=True)
    )
    series = {each.series for each in documents}
    taken = set(group.matches.filter(series__in=series).values_list("series", "game"))
    placed = []
    for document in documents:
        if document.id not in here:
            is_taken = (document.series, document.game) in taken
            placed.append(
                document.model_copy(update={"series": new_key()}) if is_taken else document
            )
            taken.add((document.series or "", document.game))
    return placed


def _publish(source: Import) -> None:
    _name_teams(source)
    _save(
        source,
        status=Status.DONE,
        total=source.matches.update(staged=False, stamp=new_key()),
        preview={},
    )


def _name_teams(source: Import) -> None:
    """A name that the file gives to one team, and to no other, becomes that team's name."""
    sides = Side.objects.filter(match__source=source).exclude(team=None).exclude(name="")
    names: dict[int, set[str]] = defaultdict(set)
    holders: dict[str, set[int]] = defaultdict(set)
    named = source.group.teams.exclude(name="").values_list("pk", "name")
    for team, name in [*sides.values_list("team", "name").distinct(), *named]:
        names[team].add(name)
        holders[name_key(name)].add(team)
    for team, (name, *others) in names.items():
        is_its_own = not others and len(holders[name_key(name)]) == 1
        if is_its_own and Team.objects.filter(pk=team, name="").update(name=name):
            groups.refresh_screens(Match.objects.filter(sides__team=team))
    sides.exclude(team__name="").update(name="")


@transaction.atomic
def undo(source: Import) -> None:
    """Everything goes from sight at once. A match that was changed since is moved to the deleted
    matches instead, since the file could not bring those changes back."""
    _lock(source)
    source.matches.filter(version__gt=0).update(source=None, deleted=True, stamp=new_key())
    source.steps.all().delete()
    _save(source, status=Status.UNDOING, data=b"", total=source.matches.update(staged=True))


def _erase_step(source: Import) -> None:
    started = time.monotonic()
    with transaction.atomic():
        if pks := list(source.matches.values_list("pk", flat=True)[: archive.STEP]):
            Match.objects.filter(pk__in=pks).delete()
            _save(source)
        else:
            _forget_unseated(source.group)
            Import.objects.filter(pk=source.pk).defer("data").delete()
            source.status = ""
    # Writing pauses to score its next step. Without a pause, erasing would starve other writers.
    time.sleep(time.monotonic() - started)


def _forget_unseated(group: Group) -> None:
    """Removes players and teams that no match has, or could have again by an undo."""
    lineups = Change.objects.filter(match__group=group, before__has_key="lineup").values_list(
        "before", "after"
    )
    wanted = {sitting[2] for both in lineups for snapshot in both for sitting in snapshot["lineup"]}
    group.teams.filter(sides=None).delete()
    group.players.filter(seats=None).exclude(pk__in=wanted - {None}).delete()

"""The one lock. Whatever writes to a group, or to any match in it, takes the group's first.

With a single lock there is no order to get wrong, and what a writer has read stays true.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from games.models import Group


@contextmanager
def locked(group_id: int | None) -> Iterator[None]:
    """A transaction in which nobody else writes to the group."""
    with transaction.atomic():
        # SQLite has one writer at a time, from the moment that a transaction begins.
        if group_id and connection.features.has_select_for_update:
            row = Group.with_deleted.select_for_update(no_key=True).filter(pk=group_id)
            row.values_list("pk").first()
        yield

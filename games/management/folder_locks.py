"""Turns among the processes that share a data folder. A lock dies with its process."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings


@contextmanager
def folder_lock(name: str, wait: bool = True) -> Iterator[None]:
    """Without `wait`, raises BlockingIOError if another process has it."""
    with (settings.DATA_DIR / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield

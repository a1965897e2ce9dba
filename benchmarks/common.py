"""A server to measure, and ways to measure it."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.support.remote import Remote
from tests.support.servers import Server

HAND = ("3", "3", "3", "3", "7")


@contextmanager
def serving(**settings: str) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(
            Path(folder, "data"), DJANGO_SETTINGS_MODULE="benchmarks.settings", **settings
        ) as server,
    ):
        yield server


def timed(action: Callable[[], object]) -> float:
    """In milliseconds."""
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def medians(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """Taken in turn, so that whatever else the machine is doing falls on all alike."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(times) for times in zip(*taken, strict=True)]


def p95(values: Sequence[float]) -> float:
    return sorted(values)[int(0.95 * len(values))] if values else float("nan")


def megabytes(server: Server, measure: str = "Pss") -> list[float]:
    """For the master and each worker. Pss shares out their common pages. Linux only."""
    rollups = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in server.pids()]
    lines = [line for rollup in rollups for line in rollup.splitlines()]
    return [int(line.split()[1]) / 1024 for line in lines if line.startswith(f"{measure}:")]


def sample_group(server: Server, matches: int) -> Remote:
    """A phone that owns group 1, which has that many matches."""
    phone = Remote(server.port)
    phone.request(
        "/join/" + server.manage("demo", "--matches", matches).stdout.split("/")[-1].strip()
    )
    return phone


def compare(what: str, base: float, ours: float, most: float) -> None:
    verdict = "ok" if ours <= most * base else "MISSED"
    print(
        f"  {what:44} {base:8.1f} {ours:8.1f} ms  ×{ours / base:<5.2f} at most ×{most:g}  {verdict}"
    )

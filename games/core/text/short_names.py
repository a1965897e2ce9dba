"""Shortening names so that those at one table stay distinct: Grandma and Grandpa keep their ends.

A name is cut into pieces, of which every second is kept whole while the rest give way. A page
shortens them to the room that it has, and `within` to a number of letters.
"""

from collections.abc import Sequence
from itertools import takewhile

Pieces = tuple[str, ...]

# The narrowest place for a name shows this many letters, so names that differ sooner are safe.
_ALWAYS_SEEN = 3
_KEPT = 2


def _letters_shared(name: str, other: str) -> int:
    pairs = zip(name, other, strict=False)
    return len(list(takewhile(lambda pair: pair[0].lower() == pair[1].lower(), pairs)))


def pieces(name: str, names: Sequence[str]) -> Pieces:
    """One piece, or three with the letters that tell it from its likest neighbour in the middle."""
    start = max((_letters_shared(name, other) for other in names if other != name), default=0)
    if start < _ALWAYS_SEEN or start >= len(name):
        return (name,)
    # An ellipsis in place of one last letter would save nothing.
    end = len(name) if len(name) - start <= _KEPT + 1 else start + _KEPT + name[start].isspace()
    return name[:start], name[start:end], name[end:]


def within(most: int, name: str, names: Sequence[str]) -> str:
    if len(name) <= most:
        return name
    start, *telling = pieces(name, names)
    if not telling or len(start + telling[0]) <= most - 2:
        return f"{name[: most - 2].rstrip()}…"
    kept = telling[0] + ("…" if telling[1] else "")
    return f"{start[: most - 1 - len(kept)].rstrip()}…{kept}"

"""A sheet's header, and what each column holds."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from django.utils.functional import cached_property

from games.core.errors import Impossible
from games.core.table import MOST_SIDES
from games.services.transfer.files import Row
from games.services.transfer.options import Ambiguous
from games.services.transfer.spreadsheets import cells

_SAMPLED = 60
_HEADER_WITHIN = 30

# A role's code is its kind, and for these a side's number too: "score2".
SIDE_KINDS = {
    "side": "name or players",
    "player": "a player",
    "score": "score",
    "bid": "bid",
    "tricks": "tricks",
}
OTHER_KINDS = {
    "-": "Ignored",
    "date": "Date",
    "scores": "Both scores",
    "winner": "Winner, or W and L",
    "high": "Winner’s score",
    "low": "Loser’s score",
    "note": "Note",
    "game": "Game number",
    "hand": "Hand number",
    "id": "Match ID (our export)",
    "table": "Table (our export)",
    "rules": "Rules (our export)",
    "result": "Result (our export)",
    "details": "Details (our export)",
}
ROLES = OTHER_KINDS | {
    f"{kind}{side}": f"Side {side}: {said}"
    for side in range(1, MOST_SIDES + 1)
    for kind, said in SIDE_KINDS.items()
}

_KEYWORDS = {
    "ignored": "bag bags sandbag sandbags dealer margin wins losses "
    "location venue place where time week season division",
    "bid": "bid bids contract call called",
    "tricks": "trick tricks book books took taken made got won",
    "total": "total totals running cumulative final",
    "score": "score scores point points pts",
    "date": "date dates day night when played",
    "note": "note notes comment comments remarks",
    "hand": "hand round deal",
    "game": "game match",
    "number": "id no num number # row",
}
_KIND_OF = {word: kind for kind, words in _KEYWORDS.items() for word in words.split()}
PLAYER_WORDS = {"player", "players", "partner", "p"}
GENERIC_WORDS = PLAYER_WORDS | {"team", "teams", "side", "pair", "name", "names", "s", "of", "by"}
WINNER_WORDS = {"winner", "winners", "winning"}


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold())


@dataclass
class Column:
    index: int
    label: str
    sample: list[str]

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.label)

    @cached_property
    def keyword(self) -> str:
        """What the label calls it. "Hand score" is a score, and "Total bags" is ignored."""
        kinds = {_KIND_OF.get(word) for word in self.words}
        return next((kind for kind in _KEYWORDS if kind in kinds), "")

    @cached_property
    def owner(self) -> str:
        """Whose column it is: "Ann" from "Ann's bid"."""
        kept = [
            word
            for word in re.split(r"[\s_:()]+", self.label)
            if word.casefold().strip(".") not in _KIND_OF
        ]
        return re.sub(r"['’]s$", "", " ".join(kept).strip(" -–"))

    @cached_property
    def key(self) -> tuple[str, ...]:
        """The words that tell its owner from the others: ("2",) from "Team 2 score"."""
        return tuple(
            word for word in self.words if word not in GENERIC_WORDS and word not in _KIND_OF
        )

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(text)) for text in self.sample) > len(self.sample)

    @cached_property
    def is_numeric(self) -> bool:
        return self.mostly(_is_number)


def _is_number(text: str) -> bool:
    return cells.as_number(text) is not None


class Grid(NamedTuple):
    columns: list[Column]
    rows: list[Row]


def read_grid(rows: Sequence[Row]) -> Grid:
    """The header is the fullest row above the first row of numbers, so a title is passed over."""

    def is_heading(row: Row) -> bool:
        numbers = sum(_is_number(text) or bool(cells.score_pair(text)) for text in row.cells)
        dated = any(cells.readings(text) for text in row.cells)
        return numbers < 2 and not (dated and sum(map(bool, row.cells)) > 3)

    above = list(takewhile(is_heading, rows[:_HEADER_WITHIN]))
    fullness = [sum(map(bool, row.cells)) for row in above]
    # Among equals, the first with keywords: a later one may be data that has no numbers.
    merit = [
        (full, any(word in _KIND_OF for text in row.cells for word in words_of(text)))
        for full, row in zip(fullness, above, strict=True)
    ]
    place = merit.index(max(merit)) if above and max(fullness) > 2 else -1
    body = rows[place + 1 :] if place >= 0 else rows[len(above) :]
    if not body:
        raise Impossible("There are no rows of scores in this file.")

    width = max(len(row.cells) for row in [*above[place : place + 1], *body])
    labels = [above[place].cell(column) if place >= 0 else "" for column in range(width)]
    header = [text.casefold() for text in above[place].cells] if place >= 0 else []
    body = [
        row
        for row in body
        if len(row.cells) != len(header) or [text.casefold() for text in row.cells] != header
    ]
    for row in body if place >= 0 else ():
        if _is_another_header(row, labels):
            raise Impossible(
                f"Row {row.number} is a second, different header. Split the file there."
            )
    # A date on a line of its own belongs to the games below it, even above the header.
    body = [
        row
        for row, full in zip(above[: max(0, place)], fullness, strict=False)
        if full == 1 and cells.readings(row.cells[-1])
    ] + body
    if place > 0 and fullness[place - 1] > 1:
        labels = _under_owners(labels, above[place - 1])
    sampled = [row for row in body[: 20 * _SAMPLED] if sum(map(bool, row.cells)) > 1]
    columns = [
        Column(column, label, [text for row in sampled if (text := row.cell(column))][:_SAMPLED])
        for column, label in enumerate(labels)
    ]
    return Grid(columns, body)


def _is_another_header(row: Row, labels: Sequence[str]) -> bool:
    repeats = any(
        label.casefold() in _KIND_OF and label == text
        for label, text in zip(labels, row.cells, strict=False)
    )
    return repeats and sum(map(bool, row.cells)) > 2 and not any(map(_is_number, row.cells))


def _under_owners(labels: list[str], owners: Row) -> list[str]:
    """A name in a merged cell above "Bid, Tricks, Total" belongs to all three."""
    owned, owner = [], ""
    for column, label in enumerate(labels):
        owner = owners.cell(column) or owner
        owned.append(f"{owner} {label}".strip() if label and labels.count(label) > 1 else label)
    return owned


class Layout:
    """Columns by role."""

    def __init__(self, columns: Sequence[Column], roles: Sequence[str]) -> None:
        if unknown := [role for role in roles if role not in ROLES]:
            raise Impossible(
                f"{cells.quoted(unknown[0])} is not a column role. Use {', '.join(OTHER_KINDS)}, "
                f"or {', '.join(SIDE_KINDS)} with a side's number."
            )
        if len(roles) != len(columns):
            raise Impossible(
                f"The sheet has {len(columns)} columns, but {len(roles)} roles were given."
            )
        self._columns: dict[str, list[Column]] = {role: [] for role in ROLES}
        for column, role in zip(columns, roles, strict=True):
            self._columns[role].append(column)
        used = [
            side for side in range(MOST_SIDES) if any(self.of(kind, side) for kind in SIDE_KINDS)
        ]
        self.sides = max(used, default=-1) + 1
        self.by_hand = any(self.of("bid", side) for side in used)
        for side in used:
            # Partners' counts may stand in another order than their bids.
            bidders = [column.key for column in self.of("bid", side)]
            if all(column.key in bidders for column in self.of("tricks", side)):
                self.of("tricks", side).sort(key=lambda column: bidders.index(column.key))
        needed = "bid" if self.by_hand else "score"
        if self.sides < 2 or not (
            self.of("scores")
            or (self.of("high") and self.of("low"))
            or all(self.of(needed, side) for side in range(self.sides))
        ):
            raise Ambiguous(
                "It is not clear which columns hold the sides and their scores or bids. "
                "Each row must hold every side of one match or one hand.",
                "columns",
            )

        has_names = any(self.of(kind, 0) for kind in ("side", "player"))
        counts_hands = any(
            not has_names or "round" not in column.words for column in self.of("hand")
        )
        if counts_hands and not self.by_hand:
            raise Ambiguous(
                "These rows are hands with no bids, so they cannot be scored. Keep only each "
                "game’s last row, or ignore that column if each row is a whole game.",
                "columns",
            )

    def of(self, kind: str, side: int | None = None) -> list[Column]:
        return self._columns[kind if side is None else f"{kind}{side + 1}"]

    def texts(self, row: Row, kind: str, side: int | None = None) -> list[str]:
        return [row.cell(column.index) for column in self.of(kind, side)]

    def text(self, row: Row, kind: str, side: int | None = None) -> str:
        return next(filter(None, self.texts(row, kind, side)), "")

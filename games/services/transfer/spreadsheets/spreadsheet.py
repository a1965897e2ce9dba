"""What the two shapes of sheet have in common: dates, sides, and rows that hold no game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from games.core.errors import Impossible
from games.core.names import name_key, split_players
from games.core.table import TABLES
from games.services.transfer.files import Row
from games.services.transfer.options import Found, ImportOptions, Remark
from games.services.transfer.spreadsheets.cells import Dates, as_number, quoted
from games.services.transfer.spreadsheets.columns import PLAYER_WORDS, Layout

Fields = dict[str, Any]
# Keeps a spreadsheet from reading an id such as 12e45 as a number.
ID_PREFIX = "m-"
_FOOTERS = {"total", "totals", "grand total", "sum", "average", "subtotal"}
_DITTO = {'"', "”", "〃", "''", "ditto"}
_TABLES = {table.title.casefold(): table for table in TABLES.values()}


class Known(NamedTuple):
    """The group's players' name keys, and each named team's players by its name's key."""

    players: frozenset[str] = frozenset()
    teams: Mapping[str, list[str]] = {}


class Spreadsheet:
    def __init__(
        self,
        rows: Sequence[Row],
        layout: Layout,
        options: ImportOptions,
        known: Known,
        found: Found,
    ) -> None:
        self.layout, self.options, self.known, self.found = layout, options, known, found
        self._rows = rows
        self._dates = Dates(((row.number, self._date_text(row)) for row in rows), options.dates)
        names = {
            text
            for row in rows
            for side in range(layout.sides)
            if (text := self._side_text(row, side))
        }
        # "Ann" against "Bo" is two players only if the group knows them all as players.
        self._are_players = options.sides == "players" or (
            not options.sides
            and (layout.sides > 2 or {name_key(name) for name in names} <= known.players)
        )

    def _date_text(self, row: Row) -> str:
        filled = list(filter(None, row.cells))
        return filled[0] if len(filled) == 1 else self.layout.text(row, "date")

    def rows(self) -> Iterator[tuple[Row, str]]:
        """Each row of play with its date, which carries down since people write it once a night."""
        day = ""
        for row in self._rows:
            filled = list(filter(None, row.cells))
            if len(filled) == 1 and self._dates.is_date(filled[0]):
                day = filled[0]
            elif len(filled) == 1 and as_number(filled[0]) is not None:
                # A row that was numbered in advance and never filled in.
                continue
            elif len(filled) == 1 or name_key(filled[0]).rstrip(":") in _FOOTERS:
                self.found.notices.append(
                    Remark(row.number, f"{quoted(filled[0])} holds no game, and was passed over.")
                )
            else:
                day = self.layout.text(row, "date") or day
                yield row, day

    def heading(self, row: Row, day: str) -> Fields:
        """A match's date, sides and note."""
        layout = self.layout
        if layout.of("date") and not day:
            raise Impossible("The date is empty.")
        fields: Fields = {"sides": self._sides(row), "note": layout.text(row, "note")}
        if day:
            fields["date"] = self._dates.read(day)
        if uid := layout.text(row, "id"):
            fields["id"] = uid.removeprefix(ID_PREFIX)
        if rules := layout.text(row, "rules"):
            fields["rules_name"] = rules
        return fields

    def _side_text(self, row: Row, side: int) -> str:
        """From its own column, or else from the heading of its numbers."""
        layout = self.layout
        if layout.of("side", side) or layout.of("player", side):
            return layout.text(row, "side", side)
        return next(
            (column.owner for column in layout.of("bid", side) + layout.of("score", side)), ""
        )

    def _sides(self, row: Row) -> list[Fields]:
        layout = self.layout
        if table := _TABLES.get(layout.text(row, "table").casefold()):
            return [self._exported_side(row, side, table.side_size) for side in range(table.sides)]
        count = layout.sides
        kinds = ("side", "player", "score", "bid", "tricks")
        while count > 2 and not any(layout.text(row, kind, count - 1) for kind in kinds):
            count -= 1
        return [self._side(row, side) for side in range(count)]

    def _exported_side(self, row: Row, side: int, size: int) -> Fields:
        name = self.layout.text(row, "side", side)
        players = [
            player or None
            for player in [*self.layout.texts(row, "player", side), "", "", ""][:size]
        ]
        return {
            "name": name or None,
            "players": [] if name and size == 2 and not any(players) else players,
        }

    def _side(self, row: Row, side: int) -> Fields:
        layout, text = self.layout, self._side_text(row, side)
        if players := list(filter(None, layout.texts(row, "player", side))):
            return {
                "name": text or None,
                "players": players if len(players) > 1 else split_players(players[0]),
            }
        bidders = layout.of("bid", side)
        has_names = layout.of("side", side) or layout.of("player", side)
        if len(bidders) > 1 and not has_names:
            # "Team 1 player 2" names nobody.
            is_guest = [
                not column.key or bool(PLAYER_WORDS & set(column.words)) for column in bidders
            ]
            return {
                "players": [
                    None if guest else column.owner
                    for column, guest in zip(bidders, is_guest, strict=True)
                ]
            }
        if text in _DITTO:
            raise Impossible(f"Side {side + 1} is a ditto mark. Write the name out.")
        if not text:
            if has_names:
                raise Impossible(f"Side {side + 1} has no name.")
            return {"players": [None] * (2 if layout.sides == 2 else 1)}
        if name_key(text) in self.known.teams and self.options.sides != "players":
            return {"name": text, "players": self.known.teams[name_key(text)]}
        players = split_players(text)
        if self.options.sides == "teams" or (len(players) < 2 and not self._are_players):
            return {"name": text}
        return {"players": players}

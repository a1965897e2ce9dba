"""A sheet with a row for each match."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from games.core.document.schema import Document
from games.core.errors import Impossible
from games.core.names import name_key, split_players
from games.services.transfer import files
from games.services.transfer.files import Row
from games.services.transfer.options import Remark
from games.services.transfer.spreadsheets import cells
from games.services.transfer.spreadsheets.columns import WINNER_WORDS
from games.services.transfer.spreadsheets.spreadsheet import Fields, Spreadsheet

# The words of our own export's Result column.
FINISHED, FORFEIT, ABANDONED, IN_PLAY = "Finished", "Forfeit", "Abandoned", "In play"


def read_matches(sheet: Spreadsheet) -> list[tuple[int, Document]]:
    rows = list(sheet.rows())
    files.check_count(len(rows))
    if _ends_in_sums(sheet, [row for row, _ in rows]):
        sheet.found.notices.append(
            Remark(rows.pop()[0].number, "This adds up the rows above, and was passed over.")
        )
    read = []
    for row, day in rows:
        try:
            fields = _with_result(sheet, row, sheet.heading(row, day))
            read.append((row.number, Document.read(fields)))
        except Impossible as cause:
            sheet.found.problems.append(Remark(row.number, str(cause)))
    mirrors = dict(_mirrors(read)) if not sheet.layout.of("id") else {}
    # When every game is there twice, the sheet has a row for each team. One pair may be chance.
    all_twice = 2 * len(mirrors) == len(read)
    for number, first in mirrors.items():
        said = Remark(number, f"This looks like the game in row {first}, from the other side.")
        (sheet.found.problems if all_twice else sheet.found.notices).append(said)
    return [
        (number, document) for number, document in read if not (all_twice and number in mirrors)
    ]


def _ends_in_sums(sheet: Spreadsheet, rows: Sequence[Row]) -> bool:
    layout = sheet.layout
    if len(rows) < 3 or layout.text(rows[-1], "date") or layout.text(rows[-1], "side", 0):
        return False
    scores = [
        [cells.as_number(layout.text(row, "score", side)) or 0 for row in rows]
        for side in range(layout.sides)
    ]
    return all(column[-1] and column[-1] == sum(column[:-1]) for column in scores)


def _mirrors(read: Sequence[tuple[int, Document]]) -> Iterator[tuple[int, int]]:
    """Rows that repeat an earlier one with the sides the other way round, each with that row."""
    unpaired: dict[object, list[int]] = defaultdict(list)
    for number, document in read:
        if document.result and document.result.totals:
            sides = tuple(
                zip(map(name_key, document.wording.sides), document.result.totals, strict=True)
            )
            if earlier := unpaired[document.date, sides[::-1]]:
                yield number, earlier.pop()
            else:
                unpaired[document.date, sides].append(number)


def _with_result(sheet: Spreadsheet, row: Row, fields: Fields) -> Fields:
    sides, said = fields["sides"], sheet.layout.text(row, "result").capitalize()
    winner = _winner(sheet, row, sides)
    if said == FORFEIT and winner is not None:
        return fields | {"result": {"kind": "forfeit", "winner": winner}}
    totals = _totals(sheet, row, len(sides), winner)
    if said in (ABANDONED, IN_PLAY):
        started = [
            side | {"start": {"score": total}} for side, total in zip(sides, totals, strict=True)
        ]
        return fields | {
            "sides": started,
            "result": {"kind": "abandoned"} if said == ABANDONED else None,
        }
    if not said and not any(totals) and winner is None:
        raise Impossible(
            "The scores are all 0, as for a game not played. Write a forfeit as 1 to 0."
        )
    # No game of Spades ends 1–0, so that is how leagues write a forfeit.
    if sorted(totals) == [0, 1] and said != FINISHED:
        return fields | {"result": {"kind": "forfeit", "winner": totals.index(1)}}
    if winner is not None and totals[winner] > max(totals[:winner] + totals[winner + 1 :]):
        winner = None
    elif not said and winner is not None:
        sheet.found.notices.append(
            Remark(
                row.number, "The winner does not have the highest score, and is kept as the winner."
            )
        )
    elif not said and totals.count(max(totals)) > 1:
        sheet.found.notices.append(Remark(row.number, "The scores are level, so this is a tie."))
    return fields | {"result": {"kind": "scores", "winner": winner, "totals": totals}}


def _totals(sheet: Spreadsheet, row: Row, sides: int, winner: int | None) -> list[int]:
    layout = sheet.layout
    if layout.of("high"):
        if winner is None or sides != 2:
            raise Impossible(
                "The scores are a winner’s and a loser’s, but the row does not say who won."
            )
        scores = [cells.number(layout.text(row, kind), "A score") for kind in ("high", "low")]
        return scores[::-1] if winner else scores
    if not layout.of("scores"):
        return [
            cells.number(layout.text(row, "score", side), f"Side {side + 1}’s score")
            for side in range(sides)
        ]
    if (pair := cells.score_pair(text := layout.text(row, "scores"))) is None:
        raise Impossible(f"{cells.quoted(text)} is not two scores, such as 512-340.")
    # Beside a named winner, people write the higher score first whoever had it.
    return list(pair) if winner is None else sorted(pair, reverse=not winner)


def _winner(sheet: Spreadsheet, row: Row, sides: list[Fields]) -> int | None:
    layout = sheet.layout
    said = layout.text(row, "winner")
    people = set(map(name_key, split_players(said)))
    names = [
        {
            name_key(name or "")
            for name in [fields.get("name"), *(column.label for column in layout.of("side", side))]
        }
        for side, fields in enumerate(sides)
    ]
    for side, fields in enumerate(sides):
        columns = layout.of("side", side) + layout.of("player", side)
        players = {name_key(player or "") for player in fields.get("players", [])}
        # Our export says "Team 2", whatever a team may happen to be called.
        numbered = name_key(said) in (f"team {side + 1}", str(side + 1))
        named = name_key(said) in names[side] or people == players
        is_named_somewhere = any(name_key(said) in own for own in names)
        is_said = numbered if layout.of("id") else named or (numbered and not is_named_somewhere)
        if (said and is_said) or any(WINNER_WORDS & set(column.words) for column in columns):
            return side
    if said.casefold() in cells.WON_OR_LOST and len(sides) == 2:
        return cells.WON_OR_LOST[said.casefold()]
    if said:
        sheet.found.notices.append(
            Remark(
                row.number,
                f"The winner {cells.quoted(said)} is no side here, so the scores decide.",
            )
        )
    return None

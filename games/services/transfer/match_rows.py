"""A sheet with a row for each match."""

from collections.abc import Iterator

from games.core.document import Document
from games.core.errors import Impossible
from games.core.names import name_key, split_players
from games.services.transfer import cells, files
from games.services.transfer.columns import WINNER_WORDS
from games.services.transfer.files import Row
from games.services.transfer.options import Remark
from games.services.transfer.sheets import Fields, Sheet, document_of

# The words of our own export's Result column.
FINISHED, FORFEIT, ABANDONED, IN_PLAY = "Finished", "Forfeit", "Abandoned", "In play"


def read_matches(sheet: Sheet) -> Iterator[tuple[int, Document]]:
    rows = list(sheet.rows())
    files.check_count(len(rows))
    for row, day in rows:
        try:
            yield row.number, document_of(with_result(sheet, row, sheet.heading(row, day)))
        except Impossible as cause:
            sheet.found.problems.append(Remark(row.number, str(cause)))


def with_result(sheet: Sheet, row: Row, fields: Fields) -> Fields:
    sides, said = fields["sides"], sheet.layout.text(row, "result").capitalize()
    winner = _winner(sheet, row, sides)
    if said == FORFEIT and winner is not None:
        return fields | {"result": {"kind": "forfeit", "winner": winner}}
    totals = _totals(sheet, row, len(sides))
    if said in (ABANDONED, IN_PLAY):
        started = [
            side | {"start": {"score": total}} for side, total in zip(sides, totals, strict=True)
        ]
        return fields | {
            "sides": started,
            "result": {"kind": "abandoned"} if said == ABANDONED else None,
        }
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


def _totals(sheet: Sheet, row: Row, sides: int) -> list[int]:
    layout = sheet.layout
    if not layout.of("scores"):
        return [
            cells.number(layout.text(row, "score", side), f"Side {side + 1}’s score")
            for side in range(sides)
        ]
    if (pair := cells.score_pair(text := layout.text(row, "scores"))) is None:
        raise Impossible(f"{cells.quoted(text)} is not two scores, such as 512-340.")
    return list(pair)


def _winner(sheet: Sheet, row: Row, sides: list[Fields]) -> int | None:
    layout = sheet.layout
    said = layout.text(row, "winner")
    people = set(map(name_key, split_players(said)))
    names = [
        {
            name_key(each or "")
            for each in [fields.get("name"), *(each.label for each in layout.of("side", side))]
        }
        for side, fields in enumerate(sides)
    ]
    for side, fields in enumerate(sides):
        columns = layout.of("side", side) + layout.of("player", side)
        players = {name_key(each or "") for each in fields.get("players", [])}
        # Our export says "Team 2", whatever a team may happen to be called.
        numbered = name_key(said) in (f"team {side + 1}", str(side + 1))
        named = name_key(said) in names[side] or people == players
        is_named_somewhere = any(name_key(said) in each for each in names)
        is_said = numbered if layout.of("id") else named or (numbered and not is_named_somewhere)
        if (said and is_said) or any(WINNER_WORDS & set(each.words) for each in columns):
            return side
    if said:
        sheet.found.notices.append(
            Remark(
                row.number,
                f"The winner {cells.quoted(said)} is no side here, so the scores decide.",
            )
        )
    return None

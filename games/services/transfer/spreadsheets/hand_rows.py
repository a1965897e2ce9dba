"""A sheet with a row for each hand."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from games.core.deals import Deal
from games.core.document.schema import Document
from games.core.errors import Impossible, ImpossibleHand
from games.core.replay import ScoreSheet, replay
from games.core.text.wording import count_of, figure
from games.services.transfer import files
from games.services.transfer.files import Row
from games.services.transfer.options import Remark
from games.services.transfer.spreadsheets import cells
from games.services.transfer.spreadsheets.spreadsheet import Fields, Spreadsheet


def read_hands(sheet: Spreadsheet) -> Iterator[tuple[int, Document]]:
    matches = list(_matches(sheet))
    files.check_count(len(matches))
    for day, rows in matches:
        if read := _match(sheet, rows, day):
            yield rows[0].number, read


def _matches(sheet: Spreadsheet) -> Iterator[tuple[str, list[Row]]]:
    """A match begins where the id, the game number or a side changes, or the hands start again."""
    layout = sheet.layout
    rows: list[Row] = []
    first_day, last_hand, marks = "", None, list[str]()
    for row, day in sheet.rows():
        hand = cells.as_number(layout.text(row, "hand"))
        now = [layout.text(row, "id"), layout.text(row, "game"), "" if layout.of("hand") else day]
        now += [
            text
            for side in range(layout.sides)
            for kind in ("side", "player")
            for text in layout.texts(row, kind, side)
        ]
        changed = any(
            new and old and new.casefold() != old.casefold()
            for old, new in zip(marks, now, strict=False)
        )
        if rows and (changed or (hand == 1 and last_hand is not None)):
            yield first_day, rows
            rows = []
        if not rows:
            first_day, marks = day, now
        marks = [old or new for old, new in zip(marks, now, strict=True)]
        rows.append(row)
        last_hand = hand
    if rows:
        yield first_day, rows


def _match(sheet: Spreadsheet, rows: Sequence[Row], day: str) -> Document | None:
    layout, row = sheet.layout, rows[0]
    # A sheet drawn up in advance has numbered rows with nothing in them yet.
    played = [line for line in rows if _has_numbers(sheet, line)]
    if not played and not layout.of("id"):
        return None
    notes = dict.fromkeys(filter(None, (layout.text(line, "note") for line in rows)))
    try:
        fields = sheet.options.scoring | sheet.heading(row, day) | {"note": " ".join(notes)}
        fields = _with_details(fields, _details(sheet, row, "match"))
        setup = Document.read(fields).setup
        hands: list[Fields] = []
        for number, row in enumerate(played, setup.hands_before + 1):
            if (said := layout.text(row, "hand")) and cells.as_number(said) != number:
                raise Impossible(
                    f"This is hand {cells.quoted(said)}, but hand {number} comes next."
                )
            tricks = setup.tricks_in(Deal(len(hands) + 1, dealer=0))
            hands.append(_hand(sheet, row, setup.table.sides, tricks))
        document = Document.read(fields | {"hands": hands})
        game = document.to_game()
    except Impossible as cause:
        if isinstance(cause, ImpossibleHand) and cause.position <= len(played):
            row = played[cause.position - 1]
        sheet.found.problems.append(Remark(row.number, str(cause)))
        return None
    if not layout.of("id"):
        sheet.found.notices += _compared(sheet, played, replay(game), document)
    return document


def _with_details(fields: Fields, details: Fields) -> Fields:
    starts = details.pop("starts", None)
    if isinstance(starts, list):
        fields["sides"] = [
            side | {"start": start} for side, start in zip(fields["sides"], starts, strict=False)
        ]
    return details | fields | {"rules": details.get("rules", fields["rules"])}


def _has_numbers(sheet: Spreadsheet, row: Row) -> bool:
    layout = sheet.layout
    return any(
        layout.text(row, kind, side) for kind in ("bid", "tricks") for side in range(layout.sides)
    )


def _details(sheet: Spreadsheet, row: Row, part: str) -> Fields:
    """What our own export keeps beside the columns, so that nothing is lost on the way back."""
    if not (text := sheet.layout.text(row, "details")):
        return {}
    try:
        return dict(json.loads(text).get(part, {}))
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise Impossible("The Details cell has been damaged.") from None


def _hand(sheet: Spreadsheet, row: Row, sides: int, tricks: int) -> Fields:
    def typed(kind: str, side: int) -> list[str]:
        return [
            part for text in sheet.layout.texts(row, kind, side) for part in cells.by_partner(text)
        ] or [""]

    bids, counts = ([typed(kind, side) for side in range(sides)] for kind in ("bid", "tricks"))
    blanks = sum(own.count("") for own in counts)
    given = [
        # With one count left out, it is whatever remains.
        [
            None if blanks == 1 and not text else cells.number(text, f"Side {side}’s count")
            for text in own
        ]
        for side, own in enumerate(counts, 1)
    ]
    rest = max(0, tricks - sum(text or 0 for own in given for text in own))
    hand = {"tricks": [_single([rest if text is None else text for text in own]) for own in given]}
    if any(text for own in bids for text in own):
        hand["bids"] = [
            _single([cells.bid(text, f"Side {side}’s bid") for text in own])
            for side, own in enumerate(bids, 1)
        ]
    return _details(sheet, row, "hand") | hand


def _single(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


def _compared(
    sheet: Spreadsheet, rows: Sequence[Row], ours: ScoreSheet, document: Document
) -> Iterator[Remark]:
    """The first hand at which the sheet's own scores and ours part, and how the match stands."""
    first_differences = []
    # A score column holds running totals or each hand's points, whichever fits for longer.
    for what in ("total", "score"):
        differences = (
            (row, scored.number, side, theirs, own, what)
            for row, scored in zip(rows, ours.hands, strict=False)
            for side, score in enumerate(scored.scores)
            if (theirs := cells.as_number(sheet.layout.text(row, "score", side))) is not None
            and theirs != (own := score.after.score if what == "total" else score.points)
        )
        first_differences.append(next(differences, None))
    if all(first_differences):
        row, hand, side, theirs, own, what = max(
            filter(None, first_differences), key=lambda difference: difference[1]
        )
        name = document.wording.sides[side]
        yield Remark(
            row.number,
            f"Hand {hand}: the sheet’s {what} for {name} is {figure(theirs)}, "
            f"and ours is {figure(own)}. Ours is kept; check the rules.",
        )
    if ours.uncounted:
        later = count_of(len(ours.uncounted), "later hand")
        yield Remark(
            rows[len(ours.hands)].number,
            f"The match was won before this row, so {later} will not count. "
            "Check the target, or number the games.",
        )
    if not ours.result:
        yield Remark(
            rows[-1].number,
            "The match is not over, so it comes in as still in play. Check the target.",
        )

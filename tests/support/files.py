import io

import openpyxl

from games.core.replay import replay
from games.services.transfer import exports, imports
from games.services.transfer.options import ImportOptions
from games.services.transfer.reading import read


def outcomes(data, **options):
    """Each match read: its date, sides, totals and winner."""
    reading = read(data.encode() if isinstance(data, str) else data, ImportOptions(**options))
    assert (reading.refusal, reading.problems) == ("", [])
    sheets = [(each, replay(each.to_game())) for each in reading.documents]
    return [
        (str(each.date), each.wording.sides, sheet.totals, sheet.winner) for each, sheet in sheets
    ]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def previewed(group, data, **options):
    source = imports.draft(group, "scores", data.encode() if isinstance(data, str) else data)
    imports.preview(source, ImportOptions(**options))
    return source


def imported(group, data, **options):
    source = previewed(group, data, **options)
    assert (source.preview["refusal"], source.preview["problems"]) == ("", [])
    if source.total:
        imports.confirm(source, str(source.reading))
        imports.advance(source, 600)
    return source


def exported(group, file_format="jsonl", rows="match"):
    return b"".join(exports.export(group, file_format, rows))

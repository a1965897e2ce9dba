import json

from tests.support.servers import manage

SHEET = "Date,Home,Away,Home,Away\n03/04/2024,Ann & Cy,Bo & Di,500,300\n"


def import_matches(data, group, sheet, *options):
    return manage(data, "import_matches", group, "-", *options, stdin=sheet)


def test_a_sheet_goes_in_and_comes_out_for_score_to_read(data):
    unclear = import_matches(data, "family", SHEET)
    assert (unclear.returncode, "--dates day-first or month-first" in unclear.stderr) == (1, True)
    assert "no groups yet" in manage(data, "links").stdout

    assert "/join/" in import_matches(data, "family", SHEET, "--dates", "day-first").stdout
    exported = manage(data, "export_matches", "family").stdout
    assert json.loads(exported).items() >= {"format": 1, "date": "2024-04-03"}.items()
    assert json.loads(manage(data, "score", "--json", "-", stdin=exported).stdout)["winner"] == 0
    assert "0 imported, 1 already there" in import_matches(data, "1", exported).stdout


def test_a_bad_row_is_named_and_nothing_is_stored(data):
    run = import_matches(data, "family", SHEET + "13/04/2024,Ann & Cy,Bo & Di,500,\n")
    assert (run.returncode, "Row 3: Side 2’s score is empty." in run.stderr) == (1, True)
    assert "no groups yet" in manage(data, "links").stdout

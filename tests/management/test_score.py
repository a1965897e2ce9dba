import json

import pytest
from django.core.management import CommandError, call_command

from tests.support.games import document
from tests.support.servers import manage

MATCH = json.dumps(document(([[3, 4], [2, 3]], [8, 5]), target=70), ensure_ascii=False)
SCORED = {
    "hands": [{"points": [71, 50], "totals": [71, 50], "bags": [1, 0], "irregular": False}],
    "winner": 0,
}


def test_a_refused_match_does_not_stop_the_others_and_no_database_is_made(data):
    run = manage(data, "score", "--json", "-", stdin=f"{MATCH}\n{{\n\n{MATCH}\n")
    first, refused, last = map(json.loads, run.stdout.splitlines())
    assert (first, list(refused), last, run.returncode) == (SCORED, ["error"], SCORED, 1)
    assert not data.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_save_it(tmp_path, capsys, encoding):
    (file := tmp_path / "match.jsonl").write_bytes(f"{MATCH}\r\n".encode(encoding))
    call_command("score", "--json", file)
    assert json.loads(capsys.readouterr().out) == SCORED


def test_the_sheet_for_people_explains_each_score(tmp_path, capsys):
    (file := tmp_path / "match.jsonl").write_text(MATCH)
    call_command("score", file)
    printed = capsys.readouterr().out
    assert "Bid 7, made +70; 1 bag +1" in printed
    assert "Ann & Cy win, 71 to 50. Reached 70 in 1 hand." in printed


def test_a_missing_file_gets_one_line(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("score", tmp_path / "none")

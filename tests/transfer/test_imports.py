import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.errors import Impossible
from games.models import Import, Match, Player, Team
from games.services import archive, matches, players, teams
from games.services.stats.standings import standings
from games.services.transfer import imports
from tests.table import someone
from tests.transfer.files import exported, imported, previewed

HEADER = "Date,Home,Away,Home,Away\n"
GAME = "2024-03-04,Ann & Cy,Bo & Di,500,300\n"
LONG = HEADER + GAME * (2 * archive.STEP + 1)


def test_a_preview_stores_nothing_and_tells_known_names_from_new(group, table):
    source = previewed(group, HEADER + GAME.replace("Di", "Ed"))
    assert dict(source.preview["names"])["New players"] == ["Ed"]
    assert dict(source.preview["names"])["Known players"] == ["Ann", "Bo", "Cy"]
    assert (Match.objects.count(), Player.objects.count()) == (1, 4)


def test_equal_games_both_stay_and_a_second_import_adds_only_what_is_new(group):
    assert [imported(group, HEADER + GAME * games).total for games in (2, 2, 3)] == [2, 0, 1]


def test_a_problem_blocks_the_import_unless_it_is_left_out(group):
    data = HEADER + GAME + GAME.replace("500", "?") + GAME
    with pytest.raises(Impossible):
        imports.confirm(previewed(group, data), "1")
    source = previewed(group, data, skip_problems=True)
    imports.confirm(source, "1")
    imports.advance(source, 600)
    assert group.matches.shown().count() == 2


def half_written(group, data=LONG):
    source = previewed(group, data)
    imports.confirm(source, "1")
    imports.advance(source, 0)
    return source


def test_nothing_is_seen_until_the_last_step(group, owner):
    source = half_written(group)
    assert imports.progress(source) == archive.STEP
    assert (
        exported(group),
        players.known(group),
        teams.known(group),
        standings(group, "player").lines,
    ) == (b"", [], [], [])
    assert owner.get(Match.objects.first().get_absolute_url()).status_code == 404
    imports.advance(source, 600)
    assert group.matches.shown().count() == 2 * archive.STEP + 1


def test_an_import_that_was_walked_away_from_gives_way_to_the_next(group):
    half_written(group)
    with pytest.raises(Impossible, match="still being imported"):
        imported(group, LONG)
    Import.objects.update(changed_at=timezone.now() - timedelta(minutes=2))
    assert imported(group, LONG).total == Match.objects.count() == 2 * archive.STEP + 1


def test_undo_takes_back_the_whole_import_and_nothing_else(group, table):
    before = exported(group)
    source = imported(group, LONG + "2024-03-04,Aces,Ed & Flo,1,0\n")
    imports.undo(source)
    assert exported(group) == before
    imports.advance(source, 600)
    assert (Match.objects.count(), Player.objects.count(), Team.objects.count()) == (1, 4, 2)


def test_undo_keeps_a_match_that_was_changed_since_among_the_deleted(group):
    source = imported(group, HEADER + GAME)
    matches.set_details(Match.objects.get(), someone(), "", note="Ours")
    imports.undo(source)
    imports.advance(source, 600)
    assert Match.objects.values_list("note", "deleted").get() == ("Ours", True)


def test_a_file_names_a_team_only_when_the_name_is_its_own(group):
    def line(*sides):
        written = [{"name": name, "players": list(players)} for name, players in sides]
        return json.dumps({"sides": written, "result": {"kind": "scores", "totals": [1, 2]}}) + "\n"

    imported(group, line(("Aces", "AB"), ("Them", "CD")) + line(("Aces", "BA"), ("Them", "EF")))
    assert [str(team) for team in teams.known(group)] == ["Aces", "C & D", "E & F"]

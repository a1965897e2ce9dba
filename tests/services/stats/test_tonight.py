from datetime import UTC, date, datetime

import pytest

from games.models import Match, Player
from games.services.groups import groups
from games.services.play import rematches, seating
from games.services.stats import tonight
from games.services.store.people import player_called
from games.services.store.scoring import scorecard
from games.web.table.presenters.board import reason
from games.web.table.presenters.next_game import next_games, series_line
from tests.support.history import scores, store
from tests.support.table import Table, someone


def finish(table, took=7):
    table.keys(3, 3, 3, 3, took)


def play_next(table, names=()):
    table.match = rematches.rematch(table.match, names)
    return table


def options(table, *extra):
    for name in extra:
        player_called(table.match.group, name)
    card = table.card
    offered = next_games(card, tonight.played_with(card), list(Player.objects.all()))
    return {
        "Rotate partners": offered["options"][0],
        "Fairest teams": offered["options"][-1],
    }, offered["sitting_out"]


def partnerships(option):
    return {frozenset(option.seats[side::2]) for side in (0, 1)}


def test_the_series_score_follows_the_sides(group):
    table = Table(group, target=60)
    finish(table)
    finish(play_next(table))
    finish(play_next(table, ["Ann", "Cy", "Bo", "Di"]))
    finish(play_next(table, ["Bo", "Cy", "Di", "Ann"]))
    assert series_line(table.card, 1) == "Series: Bo & Di 1, Cy & Ann 2"


def test_rotating_gives_each_partnership_a_turn(group):
    table, played = Table(group, target=60), [frozenset({"Ann", "Cy"})]
    for _ in range(3):
        finish(table)
        rotated = options(table)[0]["Rotate partners"]
        played.append(next(side for side in partnerships(rotated) if "Ann" in side))
        play_next(table, rotated.seats)
    assert (len(set(played[:3])), played[3]) == (3, played[0])


def test_the_fairest_teams_pair_the_best_with_the_worst(group):
    for _ in range(6):
        store(group, "2024-01-01", (["Ann"], ["Cy"], ["Bo"], ["Di"]), result=scores(4, 3, 2, 1))
    table = Table(group, target=60)
    finish(table)
    assert frozenset({"Ann", "Di"}) in partnerships(options(table)[0]["Fairest teams"])


def test_whoever_has_sat_out_longest_plays(group):
    table, benched = Table(group, target=60), ["Ed"]
    for _ in range(4):
        finish(table)
        offered, sitting_out = options(table, "Ed")
        benched += sitting_out
        play_next(table, offered["Rotate partners"].seats)
    assert sorted(benched) == ["Ann", "Bo", "Cy", "Di", "Ed"]


@pytest.mark.parametrize(("hour", "night"), [(2, 1), (7, 1), (10, 1), (11, 2)])
def test_a_night_runs_past_midnight_in_the_groups_own_zone(group, hour, night):
    group.time_zone = "America/New_York"
    assert group.night_of(datetime(2024, 3, 2, hour, tzinfo=UTC)) == date(2024, 3, night)


def test_a_new_time_zone_moves_played_games_but_not_typed_dates(group):
    played = store(group, None, played_at="2024-03-02T08:00:00Z")
    typed = store(group, "2024-03-02")
    groups.update(group, time_zone="America/Los_Angeles")
    assert [Match.objects.get(pk=each.pk).night.day for each in (played, typed)] == [1, 2]


def test_a_rematch_of_teams_known_only_by_name_keeps_them(group):
    match = store(group, "2024-03-02", ({"name": "Aces"}, {"name": "Kings"}), result=scores(1, 2))
    assert scorecard(rematches.rematch(match)).people.teams == scorecard(match).people.teams


def test_a_substitute_is_here_and_a_no_show_is_not(group):
    table = Table(group, target=100)
    finish(table)
    seating.substitute(table.match, someone(), 0, "Ed")
    finish(table)
    store(
        group,
        str(group.tonight),
        (["Zed", "Yan"], ["Bo", "Di"]),
        result={"kind": "forfeit", "winner": 1},
    )
    here = tonight.present(table.card, tonight.played_with(table.card))
    assert sorted(player.name for player in Player.objects.filter(pk__in=here)) == [
        "Bo",
        "Cy",
        "Di",
        "Ed",
    ]
    assert "counts for Ann" in reason(table.card)

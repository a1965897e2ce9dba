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
from tests.support.seats import HAND
from tests.support.table import Table

ROTATE, FAIREST = 0, -1


def play_next(table, names=()):
    table.match = rematches.rematch(table.match, names)
    return table


def options(table, *extra):
    for name in extra:
        player_called(table.match.group, name)
    card = table.card
    return next_games(card, tonight.played_with(card), list(Player.objects.all()))


def partnerships(option):
    return {frozenset(option.seats[side::2]) for side in (0, 1)}


def test_the_series_score_follows_the_sides(group):
    table = Table(group, target=60)
    table.keys(*HAND)
    play_next(table).keys(*HAND)
    play_next(table, ["Ann", "Cy", "Bo", "Di"]).keys(*HAND)
    play_next(table, ["Bo", "Cy", "Di", "Ann"]).keys(*HAND)
    assert series_line(table.card, 1) == "Series: Bo & Di 1, Ann & Cy 2"


def test_rotating_gives_each_partnership_a_turn(group):
    table, played = Table(group, target=60), [frozenset({"Ann", "Cy"})]
    for _ in range(3):
        table.keys(*HAND)
        rotated = options(table)["options"][ROTATE]
        played.append(next(side for side in partnerships(rotated) if "Ann" in side))
        play_next(table, rotated.seats)
    assert (len(set(played[:3])), played[3]) == (3, played[0])


def test_the_fairest_teams_pair_the_best_with_the_worst(group):
    for _ in range(6):
        store(group, "2024-01-01", (["Ann"], ["Cy"], ["Bo"], ["Di"]), result=scores(4, 3, 2, 1))
    table = Table(group, target=60)
    table.keys(*HAND)
    assert frozenset({"Ann", "Di"}) in partnerships(options(table)["options"][FAIREST])


def test_whoever_has_sat_out_longest_plays(group):
    table, benched = Table(group, target=60), ["Ed"]
    for _ in range(4):
        table.keys(*HAND)
        offered = options(table, "Ed")
        benched += offered["sitting_out"]
        play_next(table, offered["options"][ROTATE].seats)
    assert sorted(benched) == ["Ann", "Bo", "Cy", "Di", "Ed"]


@pytest.mark.parametrize(("hour", "night"), [(2, 1), (7, 1), (10, 1), (11, 2)])
def test_a_night_runs_past_midnight_in_the_groups_own_zone(group, hour, night):
    group.time_zone = "America/New_York"
    assert group.night_of(datetime(2024, 3, 2, hour, tzinfo=UTC)) == date(2024, 3, night)


def test_a_new_time_zone_moves_played_games_but_not_typed_dates(group):
    played = store(group, None, played_at="2024-03-02T08:00:00Z")
    typed = store(group, "2024-03-02")
    groups.update(group, time_zone="America/Los_Angeles")
    assert [Match.objects.get(pk=match.pk).night.day for match in (played, typed)] == [1, 2]


def test_a_rematch_of_teams_known_only_by_name_keeps_them(group):
    match = store(group, "2024-03-02", ({"name": "Aces"}, {"name": "Kings"}), result=scores(1, 2))
    assert scorecard(rematches.rematch(match)).people.teams == scorecard(match).people.teams


def test_a_substitute_is_here_and_a_no_show_is_not(group):
    table = Table(group, target=100)
    table.keys(*HAND)
    table.do(seating.substitute, 0, "Ed")
    table.keys(*HAND)
    forfeit = {"kind": "forfeit", "winner": 1}
    store(group, str(group.tonight), (["Zed", "Yan"], ["Bo", "Di"]), result=forfeit)
    present = tonight.present(table.card, tonight.played_with(table.card))
    here = Player.objects.filter(pk__in=present)
    assert sorted(player.name for player in here) == ["Bo", "Cy", "Di", "Ed"]
    assert "counts for Ann" in reason(table.card)

import pytest

from tests.support.games import sheet

MADE = ([6, 7], [6, 7])
FIRST_SET = ([7, 6], [6, 7])


@pytest.mark.parametrize(
    ("hands", "fields", "winner", "why"),
    [
        ([MADE], {"starts": [440, 0]}, 0, "target"),
        ([MADE], {"starts": [450, 441]}, 1, "target"),
        ([MADE, MADE], {"starts": [450, 440]}, 1, "target"),
        ([FIRST_SET], {"starts": [-130, 0], "floor": -200}, 1, "out"),
        ([FIRST_SET, MADE, FIRST_SET], {"starts": [400, 0], "sets_to_lose": 2}, 1, "out"),
        ([FIRST_SET, FIRST_SET], {"starts": [400, 0], "sets_in_a_row_to_lose": 2}, 1, "out"),
        ([MADE, MADE], {"hand_limit": 2}, 1, "hand limit"),
        ([MADE], {"hand_limit": 5, "hands_before": 4}, 1, "hand limit"),
        ([([13, 1], [13, 0])], {"starts": [-400, 490], "boston_wins": True}, 0, "boston"),
        ([(None, [3, 10])], {"preset": "tournament", "starts": [300, 0]}, 1, "out"),
        ([([7, 8], [6, 7])], {"sets_to_lose": 1}, 0, "out"),
        ([MADE], {"result": {"kind": "ended"}}, 1, "ended"),
        ([MADE], {"result": {"kind": "ended"}, "starts": [10, 0]}, None, "ended"),
        ([MADE], {"result": {"kind": "abandoned"}}, None, "abandoned"),
        ([], {"result": {"kind": "scores", "totals": [510, -20]}}, 0, "scores"),
        ([], {"result": {"kind": "forfeit", "winner": 1}}, 1, "forfeit"),
    ],
)
def test_how_a_match_ends(hands, fields, winner, why):
    played = sheet(*hands, **fields)
    assert (played.result.winner, played.result.why, len(played.hands)) == (winner, why, len(hands))


@pytest.mark.parametrize(
    ("hands", "fields"),
    [
        ([MADE], {"starts": [450, 440]}),
        ([([5, 6], [7, 6])], {"starts": [{"score": 460, "bags": 9}]}),
        ([FIRST_SET, MADE, FIRST_SET], {"sets_in_a_row_to_lose": 2}),
        ([([5, 4], [3, 10])], {"preset": "tournament", "hands_before": 1}),
    ],
)
def test_play_goes_on(hands, fields):
    assert sheet(*hands, **fields).result is None


def test_one_solo_player_going_out_ends_it_for_all():
    played = sheet(([9, 4, 5], [8, 4, 5]), table="3x1", starts=[-110], floor=-200)
    assert (played.winner, played.result.out) == (2, ("floor", None, None))


def test_hands_after_the_win_are_kept_and_not_counted():
    played = sheet(MADE, MADE, starts=[440])
    assert (played.totals, len(played.uncounted)) == ((500, 70), 1)

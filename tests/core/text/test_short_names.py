import pytest

from games.core.deals import Who
from games.core.table import TWO_PAIRS
from games.core.text.wording import Wording


def wording(*names, teams=()):
    return Wording.of(TWO_PAIRS, names, teams)


def test_the_letters_that_differ_are_the_piece_that_is_kept():
    named = wording("Alexandra", "Grandma", "Alexander", "Ann")
    assert named.pieces(Who(0)) == ("Alexand", "er", "", " & ", "Alexand", "ra", "")
    assert named.pieces(Who(1)) == ("Ann", " & ", "Grandma")


def test_a_name_keeps_what_tells_it_from_each_of_the_others():
    named = wording("Grandma Smith", "Grandpa Smith", "Grandma Jones", "Grandpa Jones")
    assert named.pieces(Who(0, 0)) == ("Grand", "ma Sm", "ith")
    assert named.brief().seats == ("Gran…ma Sm…", "Gran…pa Sm…", "Gran…ma Jo…", "Gran…pa Jo…")


def test_names_that_differ_early_are_left_whole():
    assert wording("Marianne", "Margaret", "Cy", "Di").pieces(Who(0, 0)) == ("Marianne",)


def test_teams_with_like_names_stay_apart_too():
    named = wording(*"ABCD", teams=["The Aces High", "The Aces Low"])
    assert named.pieces(Who(1)) == ("The Aces ", "Low", "")


@pytest.mark.parametrize(
    ("names", "brief"),
    [
        (("Great Grandma", "Great Grandpa"), ("Great Gr…ma", "Great Gr…pa")),
        (("Christopher", "Christopher Robin"), ("Christopher", "Christ… Ro…")),
        (("Alexandra Smith", "Alexander Smith"), ("Alexandra…", "Alexander…")),
    ],
)
def test_a_brief_name_is_short_and_distinct(names, brief):
    assert wording(*names, "Cy", "Di").brief().seats[:2] == brief


def test_partners_are_named_by_the_alphabet_with_guests_last():
    assert wording("Ann", None, "Cy", "Zed").sides[1] == "Zed & East"
    assert wording("Zoe", "Bo", "adam", "Di").sides[0] == "adam & Zoe"

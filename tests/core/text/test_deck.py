"""The cards to play with, worked out by hand from a deck of 52 and two jokers."""

import pytest

from games.core.text.deck import cards_to_use, order_of_trumps
from games.core.text.wording import Words
from tests.support.games import card_text, game

JOKERS = "Add both jokers, and take out the "


@pytest.mark.parametrize(
    ("table", "rules", "said"),
    [
        ("2x2", {}, "Use all 52 cards."),
        ("2x2", {"deck": "jokers"}, JOKERS + "2s of clubs and hearts."),
        ("2x1", {"deck": "jokers_two_deuces"}, JOKERS + "2s of clubs and hearts."),
        ("3x1", {"deck": "jokers_deuce"}, JOKERS + "2s of clubs, hearts and diamonds."),
        (
            "3x1",
            {"deck": "jokers_two_deuces"},
            JOKERS + "2s of clubs and hearts, and the 3 of clubs.",
        ),
        ("3x1", {"deck": "jokers", "tricks_per_hand": 18}, "Use all 52 cards and both jokers."),
        (
            "5x1",
            {"deck": "jokers"},
            JOKERS + "2s of clubs, hearts and diamonds, and the 3 of clubs.",
        ),
        (
            "3x2",
            {"deck": "jokers_two_deuces"},
            JOKERS + "2s of clubs and hearts, and the 3s of clubs, hearts and diamonds, "
            "and the 4 of clubs.",
        ),
        ("4x1", {"tricks_per_hand": 10}, "Take out the 12 lowest cards that are not trumps."),
        ("3x1", {"tricks_per_hand": 18}, "Use all 52 cards and both jokers."),
        ("2x1", {"tricks_per_hand": 26}, "Use all 52 cards."),
    ],
)
def test_the_cards_taken_out_leave_a_whole_deal(table, rules, said):
    assert cards_to_use(game(table=table, **rules).setup) == said


def test_the_order_of_trumps():
    assert order_of_trumps(game().setup) == ""
    assert order_of_trumps(game(deck="jokers_two_deuces").setup).startswith(
        "Trumps, from the highest: the big joker, the little joker, the 2 of diamonds, "
        "the 2 of spades, then the ace of spades down to the 3."
    )
    assert "Aces are high" not in card_text(game(deck="jokers").setup, Words())


def test_house_notes_stay_as_they_were_typed():
    notes = game(house_notes=" No {bag} talk {\r\n\r\nWinner deals").setup
    assert card_text(notes, Words()).startswith("No {bag} talk { Winner deals The first to 500")

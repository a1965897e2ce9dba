import pytest

from games.core.rulecard import rule_card
from games.core.voice import Words
from tests.games import game


def text(**fields):
    return " ".join(
        each for section in rule_card(game(**fields).setup, Words()) for each in section.sentences
    )


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({}, "Bid 4, take 6: +42, with 2 bags."),
        ({}, "Holding 9 bags, bid 4 and take 6: −58, with 1 bag."),
        ({}, "Bid nil and 4, take 2 and 3: −138, with 2 bags."),
        ({"preset": "online"}, "Bid nil and 4, take 2 and 3: −59, with 1 bag."),
        ({"target": 350}, "The first to 350 wins."),
        ({"preset": "cookout"}, "is set 3 times is out"),
        ({"table": "5x1"}, "Take out two 2s."),
        ({"table": "3x1", "tricks_per_hand": 18}, "a deck of 54 cards"),
        ({"table": "3x1", "floor": -200}, "One side going out ends the match for all"),
    ],
)
def test_the_card_is_made_from_the_matchs_own_values(fields, sentence):
    assert sentence in text(**fields)


def test_a_rule_that_is_off_is_not_mentioned():
    assert "nil" not in text(preset="plain").lower()

import pytest

from games.core.deals import Deal, Slot, Who
from games.core.entry.corrections import AskNumber, AskWhose, correct
from games.core.entry.prompts import enter, open_slots
from games.core.errors import Impossible
from tests.support.games import game


def asked(values, dealer=None, **fields):
    setup = game(**fields).setup
    deal, prompts = Deal(1, setup.table.seats - 1 if dealer is None else dealer), []
    for value in values:
        prompts.append(str(open_slots(setup, deal)[0]))
        deal = enter(setup, deal, Slot.parse(prompts[-1]), str(value))
    assert setup.is_finished(deal)
    return " ".join(prompts), deal


BIDS = "bid.0.0 bid.1.1 bid.0.2 bid.1.3"


@pytest.mark.parametrize(
    ("values", "fields", "prompts"),
    [
        ([3, 3, 3, 3, 7], {}, f"{BIDS} took.0"),
        ([3, 3, 3, 3, 7], {"dealer": 0}, "bid.1.1 bid.0.2 bid.1.3 bid.0.0 took.0"),
        ([3, 3, "nil", 3, 0, 5], {}, f"{BIDS} took.0.2 took.0.0"),
        ([3, 0, 3, 3, 1, 5], {}, f"{BIDS} took.1.1 took.0"),
        ([3, 0, 3, 3, 5], {"preset": "plain"}, f"{BIDS} took.0"),
        ([3, 3, 3, 3, 4, 3, 2], {"tricks_by": "player"}, f"{BIDS} took.0.0 took.0.2 took.1.1"),
        ([6, 5, 7], {"preset": "cookout"}, "bid.0 bid.1 took.0"),
        ([7], {"preset": "tournament"}, "took.0"),
        ([5, 5, 5, 17], {"table": "3x1"}, "bid.0.0 bid.1.1 bid.2.2 took.0.0"),
        ([3, 3, 3, 3, 7], {"seating": [0, 3, 2, 1]}, "bid.0.2 bid.1.1 bid.0.0 bid.1.3 took.0"),
    ],
)
def test_only_what_cannot_be_worked_out_is_asked(values, fields, prompts):
    assert asked(values, **fields)[0] == prompts


def test_the_last_count_is_worked_out():
    assert asked([3, 0, 3, 3, 1, 5])[1].tricks == {Who(1, 1): 1, Who(0): 5, Who(1, 3): 7}


def test_a_count_that_overfills_the_hand_is_refused():
    with pytest.raises(Impossible, match="add up to 18, but the hand has 17"):
        asked([5, 5, 5, 9, 9], table="3x1")


def test_a_count_before_the_bids_is_refused():
    with pytest.raises(Impossible, match="bids are missing"):
        enter(game().setup, Deal(1, 3), Slot.parse("took.0"), "7")


def corrected(hand, slot, *answers, **fields):
    played = game(hand, **fields)
    return correct(played.setup, played.deals[0], Slot.parse(slot), list(map(str, answers)))


def test_with_two_counts_the_other_follows():
    assert corrected(([6, 6], [7, 6]), "took.0", 4).tricks == {Who(0): 4, Who(1): 9}


def test_with_more_counts_each_moved_trick_is_asked_about():
    hand = ([5, 5, 5], [6, 6, 5])
    assert corrected(hand, "took.0.0", 4, table="3x1") == AskWhose((Who(1, 1), Who(2, 2)), True, 2)
    assert corrected(hand, "took.0.0", 4, "2.2", "1.1", table="3x1").tricks == {
        Who(0, 0): 4,
        Who(1, 1): 7,
        Who(2, 2): 6,
    }


def test_a_trick_is_not_taken_from_someone_who_has_none():
    hand = ([["nil", 4], 6], [[0, 6], 7])
    assert corrected(hand, "took.0.2", 7).tricks == {Who(0, 0): 0, Who(0, 2): 7, Who(1): 6}


def test_a_new_nil_asks_for_its_own_count():
    hand = ([[2, 4], 6], [7, 6])
    assert corrected(hand, "bid.0.0", "nil") == AskNumber(Slot.parse("took.0.0"), 7)
    assert corrected(hand, "bid.0.0", "nil", 1).tricks == {Who(0, 0): 1, Who(0, 2): 6, Who(1): 6}
    with pytest.raises(Impossible, match="counts run from 0 to 7"):
        corrected(hand, "bid.0.0", "nil", 8)


def test_a_nil_in_a_team_bid_asks_for_the_partners_bid():
    assert corrected(([6, 6], [7, 6]), "bid.0.0", "nil") == AskNumber(Slot.parse("bid.0.2"), 13)


def test_a_nil_corrected_mid_hand_goes_back_to_the_teams_count():
    setup, deal = game().setup, Deal(1, 3)
    for value in ("nil", "3", "4", "3", "2"):
        deal = enter(setup, deal, open_slots(setup, deal)[0], value)
    deal = enter(setup, deal, Slot.parse("bid.0.0"), "2")
    assert (deal.tricks, str(open_slots(setup, deal)[0])) == ({}, "took.0")


def entered(*entries, **fields):
    setup = game(**fields).setup
    deal = Deal(1, setup.table.seats - 1)
    for entry in entries:
        slot, value = entry.split("=")
        deal = enter(setup, deal, Slot.parse(slot), value)
    return deal


def test_a_nil_taken_away_works_out_the_last_count():
    deal = entered("bid.0.0=3", "bid.1.1=nil", "bid.0.2=4", "bid.1.3=4", "took.0=8", "bid.1.1=1")
    assert deal.tricks == {Who(0): 8, Who(1): 5}


def test_so_does_a_team_bid_that_replaces_a_nil():
    bids = ("bid.0=3", "bid.1.1=nil", "bid.1.3=2", "bid.1.5=2")
    deal = entered(*bids, "took.1.1=1", "took.0=5", "bid.1=4", table="2x3")
    assert deal.tricks == {Who(0): 5, Who(1): 3}


def test_a_teams_bid_cannot_be_split_once_counts_are_in():
    with pytest.raises(Impossible, match="Counts are already in"):
        entered("bid.0=3", "bid.1=2", "bid.2=2", "took.0=3", "bid.1.1=nil", table="3x2")

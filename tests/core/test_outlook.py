"""The outlook's claims, against replaying the whole match for every way the hand can come out."""

from dataclasses import replace
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.deals import Slot
from games.core.game import Game
from games.core.hands import BLIND_NIL, Bid
from games.core.outlook import outlook, say
from games.core.prompts import enter, open_slots, slots, tricks_left, with_bid
from games.core.replay import replay
from games.core.voice import Voice
from tests.games import NAMES, documents, game, read


def said(*values, **fields):
    setup = game(**fields).setup
    deal = replace(Game(setup).open_deal, dealer=setup.table.seats - 1)
    for value in values:
        deal = enter(setup, deal, open_slots(setup, deal)[0], str(value))
    slot = open_slots(setup, deal)[0]
    voice = Voice.of(setup.table, NAMES[: setup.table.seats])
    ahead = outlook(setup, setup.starts, deal, slot)
    return [say(claim, setup, voice, tricks_left(setup, deal, slot.who)) for claim in ahead.claims]


NEARLY = {"score": 459, "bags": 9}


@pytest.mark.parametrize(
    ("values", "fields", "sentences"),
    [
        ([], {}, []),
        ([], {"starts": [500, 500]}, []),
        ([], {"preset": "tournament"}, ["10 or more wins", "a side under 4 is out"]),
        ([4, 2, 2, 3], {"starts": [NEARLY, 100]}, ["exactly 6 wins", "one more bag costs 100"]),
        ([4, 2, 2, 3], {"starts": [450, 100]}, ["6 or more wins"]),
        (
            [4, 2, 2, 3],
            {"starts": [{"score": 450, "bags": 7}, 100]},
            ["6 to 8 wins", "taking 9 costs 100 in bags"],
        ),
        ([3, 2, 2, 3], {"starts": [100, 460]}, ["set Bo & Di or they win"]),
        ([3, 2, 3], {"starts": [100, 450]}, ["bid 3 and make it with no bags to win"]),
        ([], {"starts": [450, 400]}, ["bid 5 together and make it with no bags to reach 500"]),
        # Bo & Di could still bid enough to finish higher, so a win cannot be promised.
        ([2, 3], {"starts": [450, 400]}, ["bid 3 and make it with no bags to reach 500"]),
        # 5 would reach 500 too, but Ann & Cy's 6 would then finish higher.
        ([3, 1, 3], {"starts": [460, 450]}, ["bid 7 and make it with no bags to win"]),
        ([], {"preset": "cookout", "starts": [{"sets": 2}]}, ["one more set and you are out"]),
        ([], {"starts": [0, 100]}, ["you may go blind"]),
        ([], {"starts": [0, 99]}, []),
    ],
)
def test_what_is_said(values, fields, sentences):
    assert said(*values, **fields) == sentences


def every_ending(setup, deal):
    """The sheet after each way of sharing out the tricks that are left."""
    unknown = [
        slot.who for slot in slots(setup, deal) if slot.asks == "took" and not deal.entry(slot)
    ]
    for takers in combinations_with_replacement(unknown, setup.tricks - sum(deal.tricks.values())):
        tricks = {**deal.tricks, **{who: takers.count(who) for who in unknown}}
        yield tricks, replay(Game(setup, (replace(deal, tricks=tricks),)))


@st.composite
def positions(draw):
    written = draw(documents(most_hands=0))
    if draw(st.booleans()):
        written["sides"][0]["start"] = {
            "score": draw(st.integers(40, 499)),
            "bags": draw(st.sampled_from([0, 2, 9])),
        }
    setup = read(written | {"tricks_by": draw(st.sampled_from(["side", "player"]))}).setup
    deal = replace(Game(setup).open_deal, dealer=draw(st.sampled_from(setup.seating)))
    bidders = sum(slot.asks == "bid" for slot in slots(setup, deal))
    for _ in range(draw(st.sampled_from([0, 1, bidders - 1, bidders, bidders, bidders + 1]))):
        slot = open_slots(setup, deal)[0]
        after = enter(setup, deal, slot, str(draw(st.integers(int(slot.who.seat is None), 4))))
        deal = deal if setup.is_finished(after) else after
    return setup, deal


def scores(sheet, side):
    return sheet.rows[0].scores[side]


@settings(max_examples=150)
@given(positions())
def test_every_claim_holds_under_brute_force(position):
    setup, deal = position
    asks, who = slot = open_slots(setup, deal)[0]
    ahead = outlook(setup, setup.starts, deal, slot)
    endings = list(every_ending(setup, deal)) if asks == "took" else []

    for count, preview in ahead.previews.items():
        sheets = [sheet for tricks, sheet in endings if tricks[who] == count]
        points = {scores(sheet, who.side).points for sheet in sheets}
        winners = {sheet.winner for sheet in sheets}
        assert preview.points == (points.pop() if len(points) == 1 else None)
        assert preview.wins == (winners == {who.side})
        assert preview.loses == (len(winners) == 1 and not winners & {who.side, None})

    for claim in ahead.claims:
        CHECKS[claim.kind](setup, deal, who, claim, endings)


def check_counts_win(setup, deal, who, claim, endings):
    not_sure = {tricks[who] for tricks, sheet in endings if sheet.winner != who.side}
    assert set(claim.numbers) == {tricks[who] for tricks, _ in endings} - not_sure


def check_set_them(setup, deal, who, claim, endings):
    saved = [sheet for _, sheet in endings if sheet.winner != claim.side]
    assert saved
    assert all(scores(sheet, claim.side).was_set for sheet in saved)


def with_other_bids(setup, deal, number=2):
    for slot in open_slots(setup, deal):
        deal = with_bid(deal, slot.who, Bid(number)) if slot.asks == "bid" else deal
    return deal


def made_exactly(setup, deal, who, number):
    tried = with_other_bids(setup, with_bid(deal, who, Bid(number)))
    contract = setup.play(tried, who.side).contract
    return [
        sheet
        for _, sheet in every_ending(setup, tried)
        if scores(sheet, who.side).taken == contract
    ]


def check_smallest(setup, deal, who, claim, holds):
    assert all(map(holds, made_exactly(setup, deal, who, claim.numbers[0])))
    for smaller in range(1, claim.numbers[0]):
        sheets = made_exactly(setup, deal, who, smaller)
        irregular = any(side == who.side for side, _ in sheets[0].rows[0].irregular)
        assert irregular or not all(map(holds, sheets))


def check_bid_wins(setup, deal, who, claim, endings):
    assert [slot for slot in open_slots(setup, deal) if slot.asks == "bid"] == [Slot("bid", who)]
    check_smallest(setup, deal, who, claim, lambda sheet: sheet.winner == who.side)


def is_out(sheet, side):
    return bool(sheet.result and sheet.result.out and sheet.result.out[side])


def check_reaches(setup, deal, who, claim, endings):
    who = setup.whole(who.side) if claim.kind == "team bid reaches" else who
    check_smallest(
        setup,
        deal,
        who,
        claim,
        lambda sheet: sheet.totals[who.side] >= setup.rules.target and not is_out(sheet, who.side),
    )


def check_bag_costs(setup, deal, who, claim, endings):
    for _, sheet in every_ending(setup, with_other_bids(setup, deal)):
        if (score := scores(sheet, who.side)).new_bags == 1:
            assert [-line.points for line in score.lines if line.kind == "bag penalty"] == list(
                claim.numbers
            )


def check_set_is_out(setup, deal, who, claim, endings):
    for _, sheet in every_ending(setup, with_other_bids(setup, deal)):
        if scores(sheet, who.side).was_set and sheet.result and sheet.result.why != "boston":
            assert sheet.result.out[who.side]


def check_may_go_blind(setup, deal, who, claim, endings):
    blind = (
        (setup.partners(who.side)[0], BLIND_NIL)
        if setup.rules.blind_nil
        else (setup.whole(who.side), Bid(6, "blind"))
    )
    tried = with_other_bids(setup, with_bid(deal, *blind), 4)
    _, sheet = next(every_ending(setup, replace(tried, tricks={})))
    assert not any("blind" in reason for _, reason in sheet.rows[0].irregular)


def check_count_costs(setup, deal, who, claim, endings):
    count, cost = claim.numbers
    for tricks, sheet in endings:
        paid = [
            -line.points for line in scores(sheet, who.side).lines if line.kind == "bag penalty"
        ]
        assert tricks[who] != count or paid == [cost]


def check_too_few_is_out(setup, deal, who, claim, endings):
    for _, sheet in endings:
        if scores(sheet, who.side).taken < claim.numbers[0] and sheet.result and sheet.result.out:
            assert sheet.result.out[who.side]


CHECKS = {
    "count costs": check_count_costs,
    "too few is out": check_too_few_is_out,
    "counts win": check_counts_win,
    "set them": check_set_them,
    "bid wins": check_bid_wins,
    "bid reaches": check_reaches,
    "team bid reaches": check_reaches,
    "bag costs": check_bag_costs,
    "set is out": check_set_is_out,
    "may go blind": check_may_go_blind,
}

"""What the keypad's script is told, so that it can run ahead of the server and hold no rules."""

from typing import Any

from games.core.checks import behind_leader
from games.core.deals import Deal
from games.core.entry.prompts import asking_order
from games.core.game import Setup
from games.services.store import snapshots
from games.services.store.scoring import Scorecard
from games.services.store.undo import Stacks, UndoStep
from games.web.table.presenters import keys


def keypad_plan(card: Scorecard, stacks: Stacks) -> dict[str, Any]:
    setup, deal = card.setup, card.game.open_deal
    rules, table = setup.rules, setup.table
    whos = {
        who for side in range(table.sides) for who in (setup.whole(side), *setup.partners(side))
    }
    # The next hand's names differ from this one's when a substitute is about to come in.
    wordings = (card.wording.brief(), card.people.wording(card.wording.words).brief())

    def flaws(of: Deal) -> dict[str, Any]:
        running_scores = card.sheet.running_scores
        return {
            str(who): keys.flaws(setup, of, who, behind_leader(running_scores, who.side))
            for who in whos
        }

    return {
        "fullHand": setup.full_hand,
        "rising": setup.is_rising,
        "trick": card.wording.words.trick,
        "cells": keys.shape(setup).cells,
        "sides": table.sides,
        "seating": setup.seating,
        "handsBefore": setup.hands_before,
        "solo": table.solo,
        "apart": {
            "bid": table.solo or rules.bids_by == "player",
            "took": table.solo or setup.tricks_by == "player",
        },
        "nil": rules.nil is not None,
        "blindNil": rules.blind_nil is not None,
        "blindNumber": rules.blind_bid_minimum is not None,
        "firstBidsItself": setup.bids_itself(Deal(1, 0)),
        "steps": {dealer: _order(setup, dealer) for dealer in setup.seating},
        "names": [
            [(str(who), wording.pieces(who)) for who in sorted(whos, key=wording.place)]
            for wording in wordings
        ],
        "deal": snapshots.of_deal(deal),
        "flaws": flaws(deal),
        "freshFlaws": flaws(Deal(deal.position + 1, 0)),
        "undo": [_step(setup, change) for change in stacks.undo],
        "redo": [_step(setup, change) for change in stacks.redo],
    }


def _order(setup: Setup, dealer: int) -> list[tuple[str, str]]:
    return [(str(slot), when) for slot, when in asking_order(setup.table, setup.seating, dealer)]


def _is_finished(setup: Setup, saved: snapshots.Snapshot) -> bool:
    """Only its counts are read, since six snapshots are looked at on every tap."""
    counts = (int(value) for slot, value in saved["entries"].items() if slot.startswith("took"))
    return sum(counts) == setup.tricks_in(Deal(saved["position"], saved["dealer"]))


def _step(setup: Setup, change: UndoStep) -> dict[str, Any]:
    """The script can take a step itself unless it changes the set-up; then it `waits`."""
    step = {"request": change.request, "label": change.label}
    if set(change.before) != {"deal"}:
        return step | {"waits": True}
    if _is_finished(setup, change.before["deal"]):
        return step
    return step | {"before": change.before["deal"], "after": change.after["deal"]}

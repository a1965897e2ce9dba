"""What happens in a hand: numbers on the keypad, corrections, reneges, adjustments and misdeals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.core.checks import check_deal, check_who
from games.core.deals import Deal, Slot
from games.core.entry.corrections import correct
from games.core.entry.prompts import displaced, spelled
from games.core.entry.renumbering import with_hand_inserted, without_hand
from games.core.errors import Impossible
from games.core.hands import Adjustment
from games.core.text.wording import signed
from games.models import Match
from games.services.store.scoring import Lineup, Scorecard
from games.services.store.write import Author, Clash, Edit, Kind, Stale, renumbers, write


class Tap(NamedTuple):
    """`replaces` is what the phone saw in the slot, so that it overwrites nothing unseen.

    After a clash, `keeps` is the other phone's number that the scorer chose in place of `value`.
    """

    deal: str
    slot: Slot
    value: str
    replaces: str = ""
    keeps: str = ""


def named_deal(card: Scorecard, name: str) -> Deal:
    position, open_deal = int(name.partition(".")[0]), card.game.open_deal
    if position > open_deal.position:
        raise Stale(f"Hand {card.setup.number(open_deal)} is not finished yet.")
    deal = card.game.deal(position)
    if deal.name != name:
        raise Stale(f"Hand {card.setup.number(deal)} was dealt again.")
    return deal


def tap(match: Match, author: Author, tap: Tap) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit:
        deal = named_deal(card, tap.deal)
        check_who(card.setup, tap.slot.who)
        value = spelled(card.setup, tap.slot, tap.value)
        wording = card.wording_at(deal).brief()
        if deal.entry(tap.slot) == value:
            return Edit(wording.entry(tap.slot, value), Kind.ECHO)
        theirs = displaced(deal, tap.slot)
        if tap.keeps and theirs == tap.keeps:
            return Edit(wording.entry(tap.slot, theirs), Kind.ECHO)
        if tap.keeps and not theirs:
            raise Stale(f"“{wording.entry(tap.slot, tap.keeps)}” has since been taken back.")
        if theirs and (tap.keeps or theirs != tap.replaces):
            entered = wording.entry(tap.slot, theirs)
            hand = card.setup.number(deal)
            raise Clash(f"Hand {hand} already has “{entered}”. You said {value}.", theirs)
        return _edit_of(card, deal, tap.slot, [value])

    return write(match, author, make_edit, minds=renumbers)


def save_correction(
    match: Match, author: Author, name: str, slot: Slot, answers: Sequence[str]
) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit:
        deal = named_deal(card, name)
        return _edit_of(card, deal, slot, answers)

    return write(match, author, make_edit)


def _edit_of(card: Scorecard, deal: Deal, slot: Slot, answers: Sequence[str]) -> Edit:
    setup, wording = card.setup, card.wording_at(deal).brief()
    if not setup.is_finished(deal):
        _check_in_play(card)
    changed = correct(setup, deal, slot, answers)
    if not isinstance(changed, Deal):
        raise Impossible(
            f"That changes other numbers too. Tap hand {setup.number(deal)} to fix it."
        )
    label, game = wording.entry(slot, changed.entry(slot)), card.game.with_deal(changed)
    if old := displaced(deal, slot):
        return Edit(f"Hand {setup.number(deal)}: {label}, not {old}", Kind.CORRECTION, game)
    return Edit(label, Kind.ENTRY, game)


def _check_in_play(card: Scorecard) -> None:
    if card.setup.ending:
        raise Stale("This match was ended. Resume it first.")


def _change_deal(
    match: Match, author: Author, name: str, change: Callable[[Scorecard, Deal], tuple[str, Deal]]
) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit:
        deal = named_deal(card, name)
        if not card.setup.is_finished(deal):
            _check_in_play(card)
        label, changed = change(card, deal)
        check_deal(card.setup, changed)
        return Edit(f"Hand {card.setup.number(deal)}: {label}", game=card.game.with_deal(changed))

    return write(match, author, make_edit)


def renege(match: Match, author: Author, name: str, side: int) -> Scorecard:
    def change(card: Scorecard, deal: Deal) -> tuple[str, Deal]:
        label = f"{card.wording_at(deal).sides[side]} reneged"
        return label, replace(deal, reneges=(*deal.reneges, side))

    return _change_deal(match, author, name, change)


def adjust(match: Match, author: Author, name: str, adjustment: Adjustment) -> Scorecard:
    def change(card: Scorecard, deal: Deal) -> tuple[str, Deal]:
        label = f"{signed(adjustment.points)} for {card.wording_at(deal).sides[adjustment.side]}"
        return label, replace(deal, adjustments=(*deal.adjustments, adjustment))

    return _change_deal(match, author, name, change)


def strike(match: Match, author: Author, name: str, incident: int) -> Scorecard:
    """Removes a renege or adjustment. They are numbered together, reneges first."""

    def change(card: Scorecard, deal: Deal) -> tuple[str, Deal]:
        reneges = tuple(each for at, each in enumerate(deal.reneges) if at != incident)
        numbered = enumerate(deal.adjustments, len(deal.reneges))
        adjustments = tuple(each for at, each in numbered if at != incident)
        what = "renege" if reneges != deal.reneges else "adjustment"
        return f"{what} removed", replace(deal, reneges=reneges, adjustments=adjustments)

    return _change_deal(match, author, name, change)


def misdeal(match: Match, author: Author, name: str) -> Scorecard:
    """The same player deals again. Adjustments stay, since they were not about the cards."""

    def make_edit(card: Scorecard) -> Edit:
        deal = named_deal(card, name)
        number = card.setup.number(deal)
        if card.setup.is_finished(deal):
            raise Stale(f"Hand {number} is already finished.")
        _check_in_play(card)
        again = replace(deal, redeals=deal.redeals + 1, bids={}, tricks={}, reneges=())
        # A substitute who was waiting for these cards to be played need wait no longer.
        lineup = _shifted(card.people.lineup, after=deal.position, by=-1)
        return Edit(f"Hand {number}: dealt again", game=card.game.with_deal(again), lineup=lineup)

    return write(match, author, make_edit)


def _shifted(lineup: Lineup, *, after: int, by: int) -> Lineup:
    """Later substitutes come in that much sooner or later. One who is then left no hand goes."""
    moved = (
        sitting._replace(from_hand=sitting.from_hand + by) if sitting.from_hand > after else sitting
        for sitting in lineup
    )
    return tuple({(sitting.seat, sitting.from_hand): sitting for sitting in moved}.values())


def remove(match: Match, author: Author, position: int) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit:
        return Edit(
            f"Hand {card.setup.hands_before + position}: removed",
            Kind.CORRECTION,
            without_hand(card.game, position),
            _shifted(card.people.lineup, after=position, by=-1),
            renumbers_from=position,
        )

    return write(match, author, make_edit)


def insert(match: Match, author: Author, deal: Deal) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit:
        return Edit(
            f"Hand {card.setup.number(deal)}: inserted",
            Kind.CORRECTION,
            with_hand_inserted(card.game, deal),
            _shifted(card.people.lineup, after=max(1, deal.position - 1), by=1),
            renumbers_from=deal.position,
        )

    return write(match, author, make_edit)


def set_dealer(match: Match, author: Author, name: str, dealer: int) -> Scorecard:
    def change(card: Scorecard, deal: Deal) -> tuple[str, Deal]:
        return f"{card.wording_at(deal).seats[dealer]} deals", replace(deal, dealer=dealer)

    return _change_deal(match, author, name, change)

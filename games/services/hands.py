"""What happens in a hand: numbers on the keypad, corrections, reneges, adjustments and misdeals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.core.checks import check_deal, check_who
from games.core.corrections import correct
from games.core.deals import Deal, Slot
from games.core.errors import Impossible
from games.core.hands import Adjustment
from games.core.prompts import displaced, spelled
from games.core.voice import signed
from games.models import Match
from games.services.changes import Author, Clash, Edit, Kind, Stale, check_unchanged, write
from games.services.scoring import Scorecard
from games.services.snapshots import fingerprint


class Tap(NamedTuple):
    """`replaces` is what the phone saw in the slot, so that it overwrites nothing unseen."""

    deal: str
    slot: Slot
    value: str
    replaces: str = ""


def named_deal(card: Scorecard, name: str) -> Deal:
    position, open_deal = int(name.partition(".")[0]), card.game.open_deal
    if position > open_deal.position:
        raise Stale(f"Hand {card.setup.number(open_deal)} is not finished yet.")
    deal = card.game.deal(position)
    if deal.name != name:
        raise Stale(f"Hand {card.setup.number(deal)} was dealt again.")
    return deal


def tap(match: Match, author: Author, tap: Tap) -> Scorecard:
    def plan(card: Scorecard) -> Edit:
        deal = named_deal(card, tap.deal)
        check_who(card.setup, tap.slot.who)
        value = spelled(card.setup, tap.slot, tap.value)
        voice = card.voice_at(deal).brief()
        if deal.entry(tap.slot) == value:
            return Edit(voice.entry(tap.slot, value), Kind.ECHO)
        if (theirs := displaced(deal, tap.slot)) != tap.replaces and theirs:
            entered = voice.entry(tap.slot, theirs)
            hand = card.setup.number(deal)
            raise Clash(f"Hand {hand} already has “{entered}”. You said {value}.", theirs)
        return _edit_of(card, deal, tap.slot, [value])

    return write(match, author, plan)


def save_correction(
    match: Match, author: Author, name: str, seen: str, slot: Slot, answers: Sequence[str]
) -> Scorecard:
    def plan(card: Scorecard) -> Edit:
        deal = named_deal(card, name)
        check_unchanged(seen, fingerprint(card, deal))
        return _edit_of(card, deal, slot, answers)

    return write(match, author, plan)


def _edit_of(card: Scorecard, deal: Deal, slot: Slot, answers: Sequence[str]) -> Edit:
    setup, voice = card.setup, card.voice_at(deal).brief()
    if not setup.is_finished(deal):
        _check_in_play(card)
    changed = correct(setup, deal, slot, answers)
    if not isinstance(changed, Deal):
        raise Impossible(
            f"That changes other numbers too. Tap hand {setup.number(deal)} to fix it."
        )
    label, game = voice.entry(slot, changed.entry(slot)), card.game.with_deal(changed)
    if old := displaced(deal, slot):
        return Edit(f"Hand {setup.number(deal)}: {label}, not {old}", Kind.CORRECTION, game)
    return Edit(label, Kind.ENTRY, game)


def _check_in_play(card: Scorecard) -> None:
    if card.setup.ending:
        raise Stale("This match was ended. Resume it first.")


def _change_deal(
    match: Match, author: Author, name: str, change: Callable[[Scorecard, Deal], tuple[str, Deal]]
) -> Scorecard:
    def plan(card: Scorecard) -> Edit:
        deal = named_deal(card, name)
        if not card.setup.is_finished(deal):
            _check_in_play(card)
        label, changed = change(card, deal)
        check_deal(card.setup, changed)
        return Edit(f"Hand {card.setup.number(deal)}: {label}", game=card.game.with_deal(changed))

    return write(match, author, plan)


def renege(match: Match, author: Author, name: str, side: int) -> Scorecard:
    def change(card: Scorecard, deal: Deal) -> tuple[str, Deal]:
        return f"{card.voice.sides[side]} reneged", replace(deal, reneges=(*deal.reneges, side))

    return _change_deal(match, author, name, change)


def adjust(match: Match, author: Author, name: str, adjustment: Adjustment) -> Scorecard:
    def change(card: Scorecard, deal: Deal) -> tuple[str, Deal]:
        label = f"{signed(adjustment.points)} for {card.voice.sides[adjustment.side]}"
        return label, replace(deal, adjustments=(*deal.adjustments, adjustment))

    return _change_deal(match, author, name, change)


def strike(match: Match, author: Author, name: str, seen: str, incident: int) -> Scorecard:
    """Removes a renege or adjustment. They are numbered together, reneges first."""

    def change(card: Scorecard, deal: Deal) -> tuple[str, Deal]:
        check_unchanged(seen, fingerprint(card, deal))
        reneges = tuple(each for at, each in enumerate(deal.reneges) if at != incident)
        numbered = enumerate(deal.adjustments, len(deal.reneges))
        adjustments = tuple(each for at, each in numbered if at != incident)
        what = "renege" if reneges != deal.reneges else "adjustment"
        return f"{what} removed", replace(deal, reneges=reneges, adjustments=adjustments)

    return _change_deal(match, author, name, change)


def misdeal(match: Match, author: Author, name: str) -> Scorecard:
    """The same player deals again. Adjustments stay, since they were not about the cards."""

    def change(card: Scorecard, deal: Deal) -> tuple[str, Deal]:
        if card.setup.is_finished(deal):
            raise Stale(f"Hand {card.setup.number(deal)} is already finished.")
        return "dealt again", replace(
            deal, redeals=deal.redeals + 1, bids={}, tricks={}, reneges=()
        )

    return _change_deal(match, author, name, change)


def set_dealer(match: Match, author: Author, name: str, dealer: int) -> Scorecard:
    def change(card: Scorecard, deal: Deal) -> tuple[str, Deal]:
        return f"{card.voice.seats[dealer]} deals", replace(deal, dealer=dealer)

    return _change_deal(match, author, name, change)

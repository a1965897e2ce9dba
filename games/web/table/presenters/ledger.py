"""The ledger: a line for each hand, and each hand's score explained."""

from typing import NamedTuple

from games.core.deals import Deal, Slot
from games.core.entry.prompts import open_slots, slots
from games.core.hands import SideHand
from games.core.replay import ScoredHand, decide, is_won_on_paper, why_due
from games.core.scoring import RunningScore, Score, counted_tricks
from games.core.text.wording import Wording, bid_title, count_of, figure, signed
from games.services.store.scoring import Scorecard


class Cell(NamedTuple):
    side: str
    points: str = ""
    total: str = ""
    detail: str = ""
    lost: bool = False


class LedgerLine(NamedTuple):
    """`position` is 0 for the line of scores picked up from paper."""

    position: int
    number: str
    cells: tuple[Cell, ...]
    notes: tuple[str, ...] = ()
    counted: bool = True


def lines_of(card: Scorecard) -> list[LedgerLine]:
    setup, sheet = card.setup, card.sheet
    lines = []
    if setup.hands_before or any(start != RunningScore() for start in setup.starts):
        cells = tuple(
            Cell(
                name, total=figure(start.score), detail=count_of(start.bags, card.wording.words.bag)
            )
            for name, start in zip(card.wording.sides, setup.starts, strict=True)
        )
        notes = [f"From paper: {count_of(setup.hands_before, 'hand')}"]
        if is_won_on_paper(setup) and not (sheet.hands or sheet.result):
            notes.append(
                "These scores already end the match: finish this hand, or end it under •••"
            )
        lines.append(LedgerLine(0, "", cells, tuple(notes)))
    lines += [_scored(card, played) for played in sheet.hands]
    lines += [_unscored(card, deal) for deal in sheet.uncounted]
    in_play = _unscored(card, deal := card.game.open_deal)
    all_bid = deal.bids and open_slots(setup, deal)[0].asks == "took"
    if (
        (deal.entries or deal.adjustments)
        if sheet.result
        else (all_bid or deal.tricks or in_play.notes)
    ):
        lines.append(in_play)
    return lines


def _scored(card: Scorecard, played: ScoredHand) -> LedgerLine:
    sides, narrow = card.wording_at(played.deal).sides, card.setup.table.sides > 2
    cells = tuple(
        Cell(
            name,
            signed(score.points),
            figure(score.after.score),
            _brief(card, play, score) if narrow else _detail(card, play, score),
            score.points < 0,
        )
        for name, play, score in zip(sides, played.hand, played.scores, strict=True)
    )
    irregular = [
        f"Irregular: {reason if side is None else f'{sides[side]}, {reason}'}"
        for side, reason in played.irregular
    ]
    notes = [*_notes(card, played.deal), *irregular]
    notes += [
        f"{name}: {penalty}"
        for name, score in zip(sides, played.scores, strict=True)
        for penalty in _penalties(card, score)
        if narrow
    ]
    was_due = any(why_due(card.setup.rules, played.number, score) for score in played.scores)
    if was_due and not decide(card.setup.rules, played.number, played.scores):
        notes.append("Tied for the lead, so play goes on")
    return LedgerLine(played.deal.position, str(played.number), cells, tuple(notes))


def _unscored(card: Scorecard, deal: Deal) -> LedgerLine:
    narrow = card.setup.table.sides > 2
    notes = _notes(card, deal)
    counts = [slot for slot in slots(card.setup, deal) if slot.asks == "took"]
    waiting = {slot.who.side for slot in counts if not deal.entry(slot)}
    cells = tuple(
        Cell(name, detail=_brief(card, shown) if narrow else _called(card, shown))
        for side, (name, play) in enumerate(
            zip(card.wording_at(deal).sides, card.setup.hand(deal), strict=True)
        )
        # One partner's count is not yet the team's.
        for shown in [play._replace(tricks=()) if side in waiting else play]
    )
    if card.sheet.result and card.sheet.result.why == "ended" and deal.adjustments:
        notes.append("Unfinished: only the adjustment counts")
    elif card.sheet.result:
        notes.append("Not counted: the match was over")
    elif deal.adjustments:
        notes.append("Counts when this hand is finished")
    return LedgerLine(
        deal.position, str(card.setup.number(deal)), cells, tuple(notes), counted=False
    )


def _called(card: Scorecard, play: SideHand) -> str:
    nils = [str(bid) for bid in play.bids if bid.is_nil(card.setup.rules)]
    said = [", ".join(filter(None, [_contract(card, play), *nils]))] if play.bids else []
    return ", ".join(said + ([f"took {sum(play.tricks)}"] if play.tricks else []))


def _contract(card: Scorecard, play: SideHand) -> str:
    if all(bid.is_nil(card.setup.rules) for bid in play.bids):
        return ""
    return f"{'blind' if play.bids[0].kind == 'blind' else 'bid'} {play.contract}"


def _detail(card: Scorecard, play: SideHand, score: Score) -> str:
    nils = score.nils
    parts = [
        f"{'Blind nil' if play.bids[line.partner].is_blind else 'Nil'} "
        + ("✓" if line.kind == "nil made" else "✗")
        for line in nils
    ]
    if contract := _contract(card, play):
        took = counted_tricks(card.setup.rules, play)
        parts.append(f"{'set: ' if score.was_set else ''}{contract}, took {took}")
    elif score.taken or not nils:
        parts.append(f"took {score.taken}")
    return " · ".join(parts + _penalties(card, score))


def _penalties(card: Scorecard, score: Score) -> list[str]:
    return [
        f"{card.wording.words.bag}s\N{NO-BREAK SPACE}{signed(line.points)}"
        for line in score.lines
        if line.kind == "bag penalty" and line.points
    ]


def _brief(card: Scorecard, play: SideHand, score: Score | None = None) -> str:
    """Taken of bid, for tables with too many sides to spell it out."""
    contract = str(play.contract) if _contract(card, play) else ""
    if score:
        nils = ["nil ✓" if line.kind == "nil made" else "nil ✗" for line in score.nils]
    else:
        nils = ["nil" for bid in play.bids if bid.is_nil(card.setup.rules)]
    if not play.tricks:
        return ", ".join([f"bid {contract}"] * bool(contract) + nils)
    counted = counted_tricks(card.setup.rules, play)
    took = f"{counted} of {contract}" if contract else f"took {sum(play.tricks)}"
    return ", ".join([took] * bool(contract or not score or not nils) + nils)


def incidents(wording: Wording, deal: Deal) -> list[str]:
    return [f"Renege: {wording.sides[side]}" for side in deal.reneges] + [
        f"{signed(points)} {wording.sides[side]}" + (f": {note}" if note else "")
        for side, points, note in deal.adjustments
    ]


def _notes(card: Scorecard, deal: Deal) -> list[str]:
    notes = incidents(card.wording_at(deal), deal)
    if deal.redeals:
        notes.insert(0, "Dealt again" + (f" {deal.redeals} times" if deal.redeals > 1 else ""))
    is_in_play = not card.sheet.result and deal.position == card.position
    waiting = _substitutions(card, deal.position + 1) if is_in_play else []
    return [
        *_substitutions(card, deal.position),
        *notes,
        *(f"Next hand: {said}" for said in waiting),
    ]


def _substitutions(card: Scorecard, position: int) -> list[str]:
    seats = [sitting.seat for sitting in card.people.lineup if sitting.from_hand == position > 1]
    if not seats:
        return []
    before, now = (
        card.people.wording(card.wording.words, at).seats for at in (position - 1, position)
    )
    return [f"{now[seat]} in for {before[seat]}" for seat in seats]


class Number(NamedTuple):
    """A bid or count that can be tapped to change it."""

    slot: str
    asks: str
    name: str
    value: str


class Account(NamedTuple):
    """One side's hand, line by line. An unfinished or uncounted hand has no score."""

    name: str
    numbers: list[Number]
    lines: list[tuple[str, int]]
    score: Score | None


def accounts(card: Scorecard, deal: Deal) -> list[Account]:
    wording, counted = card.wording_at(deal), card.sheet.hands
    played = counted[deal.position - 1] if deal.position <= len(counted) else None
    filled = sorted(slot for slot in slots(card.setup, deal) if deal.entry(slot))

    return [
        Account(
            name,
            [_number(wording.brief(), deal, slot) for slot in filled if slot.who.side == side],
            [
                (wording.line(line, side, played.hand[side]), line.points)
                for line in played.scores[side].lines
            ]
            if played
            else [],
            played.scores[side] if played else None,
        )
        for side, name in enumerate(wording.sides)
    ]


def _number(wording: Wording, deal: Deal, slot: Slot) -> Number:
    value = bid_title(deal.bids[slot.who]) if slot.asks == "bid" else deal.entry(slot)
    return Number(str(slot), slot.asks, f"{wording.name(slot.who)} {slot.asks}", value)

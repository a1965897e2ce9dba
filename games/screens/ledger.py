"""The ledger: a line for each hand, and each hand's score explained."""

from collections.abc import Hashable
from datetime import datetime
from typing import NamedTuple

from games.core.deals import Deal, Slot
from games.core.hands import Play
from games.core.prompts import open_slots, slots
from games.core.replay import Row, Sheet, decide, why_due
from games.core.scoring import Score, Standing
from games.core.voice import Voice, bid_title, count_of, figure, signed
from games.models import Change
from games.services.recent import Recent
from games.services.scoring import Scorecard


class Cell(NamedTuple):
    side: str
    points: str = ""
    total: str = ""
    detail: str = ""
    lost: bool = False


class Entry(NamedTuple):
    """`position` is 0 for the line of scores picked up from paper."""

    position: int
    number: str
    cells: tuple[Cell, ...]
    notes: tuple[str, ...] = ()
    counted: bool = True


_worded: Recent[Hashable, tuple[Sheet, list[Entry]]] = Recent(200)


def entries(card: Scorecard) -> list[Entry]:
    setup, sheet = card.setup, card.sheet
    lines = []
    if setup.hands_before or any(start != Standing() for start in setup.starts):
        cells = tuple(
            Cell(name, total=figure(start.score), detail=count_of(start.bags, card.voice.words.bag))
            for name, start in zip(card.voice.sides, setup.starts, strict=True)
        )
        lines.append(Entry(0, "", cells, (f"From paper: {count_of(setup.hands_before, 'hand')}",)))
    lines += _scored_lines(card)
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


def _scored_lines(card: Scorecard) -> list[Entry]:
    """The taps of one hand share a sheet, so its lines are worded once."""
    # The entry keeps the sheet alive, so that its id stays its own.
    key = (id(card.sheet), card.people.lineup, card.voice)
    if (known := _worded.get(key)) is None:
        known = _worded[key] = card.sheet, [_scored(card, row) for row in card.sheet.rows]
    return known[1]


def _scored(card: Scorecard, row: Row) -> Entry:
    sides, narrow = card.voice.sides, card.setup.table.sides > 2
    cells = tuple(
        Cell(
            name,
            signed(score.points),
            figure(score.after.score),
            _brief(card, play, score) if narrow else _detail(card, play, score),
            score.points < 0,
        )
        for name, play, score in zip(sides, row.hand, row.scores, strict=True)
    )
    irregular = [
        f"Irregular: {reason if side is None else f'{sides[side]}, {reason}'}"
        for side, reason in row.irregular
    ]
    notes = [*_notes(card, row.deal), *irregular]
    notes += [
        f"{name}: {penalty}"
        for name, score in zip(sides, row.scores, strict=True)
        for penalty in _penalties(card, score)
        if narrow
    ]
    was_due = any(why_due(card.setup.rules, row.number, score) for score in row.scores)
    if was_due and not decide(card.setup.rules, row.number, row.scores):
        notes.append("Tied for the lead, so play goes on")
    return Entry(row.deal.position, str(row.number), cells, tuple(notes))


def _unscored(card: Scorecard, deal: Deal) -> Entry:
    narrow = card.setup.table.sides > 2
    notes = _notes(card, deal)
    counts = [slot for slot in slots(card.setup, deal) if slot.asks == "took"]
    waiting = {slot.who.side for slot in counts if not deal.entry(slot)}
    cells = tuple(
        Cell(name, detail=_brief(card, shown) if narrow else _called(card, shown))
        for side, (name, play) in enumerate(
            zip(card.voice.sides, card.setup.hand(deal), strict=True)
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
    return Entry(deal.position, str(card.setup.number(deal)), cells, tuple(notes), counted=False)


def _called(card: Scorecard, play: Play) -> str:
    nils = [str(bid) for bid in play.bids if bid.is_nil(card.setup.rules)]
    said = [", ".join(filter(None, [_contract(card, play), *nils]))] if play.bids else []
    return ", ".join(said + ([f"took {sum(play.tricks)}"] if play.tricks else []))


def _contract(card: Scorecard, play: Play) -> str:
    if all(bid.is_nil(card.setup.rules) for bid in play.bids):
        return ""
    return f"{'blind' if play.bids[0].kind == 'blind' else 'bid'} {play.contract}"


def _detail(card: Scorecard, play: Play, score: Score) -> str:
    rules = card.setup.rules
    nils = score.nils
    parts = [
        f"{'Blind nil' if play.bids[line.partner].is_blind else 'Nil'} "
        + ("✓" if line.kind == "nil made" else "✗")
        for line in nils
    ]
    apart = 0 if rules.failed_nil == "helps" else sum(line.number for line in nils)
    if contract := _contract(card, play):
        parts.append(f"{'set: ' if score.was_set else ''}{contract}, took {score.taken - apart}")
    elif score.taken or not nils:
        parts.append(f"took {score.taken}")
    return " · ".join(parts + _penalties(card, score))


def _penalties(card: Scorecard, score: Score) -> list[str]:
    return [
        f"{card.voice.words.bag}s\N{NO-BREAK SPACE}{signed(line.points)}"
        for line in score.lines
        if line.kind == "bag penalty" and line.points
    ]


def _brief(card: Scorecard, play: Play, score: Score | None = None) -> str:
    """Taken of bid, for tables with too many sides to spell it out."""
    contract = str(play.contract) if _contract(card, play) else ""
    if score:
        nils = ["nil ✓" if line.kind == "nil made" else "nil ✗" for line in score.nils]
    else:
        nils = ["nil" for bid in play.bids if bid.is_nil(card.setup.rules)]
    if not play.tricks:
        return ", ".join([f"bid {contract}"] * bool(contract) + nils)
    took = f"{sum(play.tricks)} of {contract}" if contract else f"took {sum(play.tricks)}"
    return ", ".join([took] * bool(contract or not score or not nils) + nils)


def incidents(voice: Voice, deal: Deal) -> list[str]:
    return [f"Renege: {voice.sides[side]}" for side in deal.reneges] + [
        f"{signed(points)} {voice.sides[side]}" + (f": {note}" if note else "")
        for side, points, note in deal.adjustments
    ]


def _notes(card: Scorecard, deal: Deal) -> list[str]:
    notes = incidents(card.voice, deal)
    if deal.redeals:
        notes.insert(0, "Dealt again" + (f" {deal.redeals} times" if deal.redeals > 1 else ""))
    for seat, from_hand, _ in card.people.lineup:
        if from_hand == deal.position > 1:
            left = card.people.voice(card.voice.words, from_hand - 1).seats[seat]
            notes.insert(0, f"{card.voice_at(deal).seats[seat]} in for {left}")
    return notes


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
    voice, rows = card.voice_at(deal), card.sheet.rows
    row = rows[deal.position - 1] if deal.position <= len(rows) else None
    filled = sorted(slot for slot in slots(card.setup, deal) if deal.entry(slot))

    return [
        Account(
            name,
            [_number(voice.brief(), deal, slot) for slot in filled if slot.who.side == side],
            [
                (voice.line(line, side, row.hand[side]), line.points)
                for line in row.scores[side].lines
            ]
            if row
            else [],
            row.scores[side] if row else None,
        )
        for side, name in enumerate(voice.sides)
    ]


def _number(voice: Voice, deal: Deal, slot: Slot) -> Number:
    value = bid_title(deal.bids[slot.who]) if slot.asks == "bid" else deal.entry(slot)
    return Number(str(slot), slot.asks, f"{voice.name(slot.who)} {slot.asks}", value)


class Correction(NamedTuple):
    at: datetime
    label: str
    effect: str


def corrections(card: Scorecard) -> list[Correction]:
    """Every change that still stands, other than plain entries, with what it did to the score."""
    standing = card.match.changes.filter(standing=Change.Standing.STANDS)
    listed = standing.exclude(kind=Change.Kind.ENTRY).order_by("version")

    def effect(change: Change) -> str:
        moved = zip(card.voice.sides, change.effect, strict=True)
        return ", ".join(f"{name} {signed(points)}" for name, points in moved if points)

    return [Correction(each.at, each.label, effect(each)) for each in listed]

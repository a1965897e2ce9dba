"""The scoreboard: each side's total, bags, sets and points to go."""

from typing import Any, NamedTuple

from games.core.game import Game
from games.core.replay import replay
from games.core.rules import Rules
from games.core.scoring import RunningScore
from games.core.text.wording import count_of, figure
from games.services.store.scoring import Scorecard, players_at
from games.services.store.summaries import holders

_MOST_PIPS = 12


class Tile(NamedTuple):
    name: str
    # Split, so that each partner is shortened alike and neither drops out of sight.
    partners: tuple[str, ...]
    total: int
    shown: str
    bags: str
    pips: tuple[bool, ...]
    near_penalty: bool
    sets: str
    near_out: bool
    to_go: str
    won: bool


def tiles(card: Scorecard) -> list[Tile]:
    return [_tile(card, side, running) for side, running in enumerate(card.sheet.running_scores)]


def _tile(card: Scorecard, side: int, running: RunningScore) -> Tile:
    rules, result = card.setup.rules, card.sheet.result
    limit, bag = rules.bag_limit, card.wording.words.bag
    won = card.sheet.winner == side
    to_go = "Winner" if won else ""
    if not result and rules.target is not None and running.score < rules.target:
        to_go = f"{rules.target - running.score} to go"
    has_hands = not card.setup.is_result_only
    bags = f"{running.bags}/{limit} {bag}s" if limit else count_of(running.bags, bag)
    pips = limit if has_hands and limit and limit <= _MOST_PIPS else 0
    sets, near_out = _sets(rules, running)
    return Tile(
        name=card.wording.sides[side],
        partners=tuple(card.wording.sides[side].split(" & ")),
        total=running.score,
        shown="–" if result and result.why == "forfeit" else figure(running.score),
        bags=bags if has_hands else "",
        pips=tuple(pip < running.bags for pip in range(pips)),
        near_penalty=bool(limit and running.bags and running.bags >= limit - 2 and not result),
        sets=sets if has_hands else "",
        near_out=near_out,
        to_go=to_go,
        won=won,
    )


def _sets(rules: Rules, running: RunningScore) -> tuple[str, bool]:
    """Sets are shown only where they can lose the match."""
    counts = [
        (running.sets, rules.sets_to_lose, "sets"),
        (running.sets_in_a_row, rules.sets_in_a_row_to_lose, "sets in a row"),
    ]
    limited = [(count, limit, what) for count, limit, what in counts if limit]
    text = ", ".join(f"{count}/{limit} {what}" for count, limit, what in limited)
    return text, any(count and count >= limit - 1 for count, limit, _ in limited)


def heading(card: Scorecard) -> tuple[str, str]:
    rules = card.setup.rules
    goal = f"to {rules.target}" if rules.target else ""
    if card.sheet.result:
        return "Final", "" if card.setup.is_result_only else goal
    hand = f"Hand {card.setup.number(card.game.open_deal)}"
    return (f"{hand}/{rules.hand_limit}" if rules.hand_limit else hand), goal


def announcement(card: Scorecard) -> str:
    """What a screen reader says when it changes."""
    sides = zip(card.wording.sides, card.sheet.totals, strict=True)
    totals = ", ".join(f"{name} {figure(total)}" for name, total in sides)
    result = card.sheet.result
    return f"{card.wording.verdict(result)}. {totals}" if result else totals


def reason(card: Scorecard) -> str:
    """Why the match ended, and whose result it is where that is not who finished it."""
    seats = zip(holders(card), players_at(card.people.lineup, card.position), strict=True)
    credited = [
        card.people.names[holder] for holder, finisher in seats if holder and holder != finisher
    ]
    aside = f" It counts for {' and '.join(credited)}, by hands played." if credited else ""
    return card.wording.reason(card.setup, card.sheet) + (
        aside if card.match.winner is not None else ""
    )


def under_rules(card: Scorecard, rules: Rules) -> dict[str, Any]:
    """How the match would stand."""
    after = replay(Game(card.setup.under(rules), card.game.deals))
    return {
        "totals": list(zip(card.wording.sides, card.sheet.totals, after.totals, strict=True)),
        "verdict": card.wording.verdict(after.result) if after.result else "",
        "reopens": card.sheet.result and not after.result,
        "endless": not (rules.target or rules.hand_limit),
        "uncounted": len(after.uncounted),
    }

"""Which column is which, from its label and what it holds. The preview lets a person change it."""

from collections.abc import Callable, Hashable, Sequence

from games.core.names import name_key, split_players
from games.core.table import MOST_SIDES
from games.services.transfer.options import Ambiguous
from games.services.transfer.spreadsheets import cells
from games.services.transfer.spreadsheets.columns import (
    GENERIC_WORDS,
    PLAYER_WORDS,
    WINNER_WORDS,
    Column,
)

Sides = list[list[Column]]

_OURS = {
    "match id": "id",
    "table": "table",
    "rules": "rules",
    "result": "result",
    "details": "details",
}
_LOSER_WORDS = {"loser", "losers", "losing"}
_COMPASS = {"north": "ns", "south": "ns", "east": "ew", "west": "ew"}
_SIDE_WORDS = (
    (GENERIC_WORDS - {"s", "of", "by"})
    | WINNER_WORDS
    | _LOSER_WORDS
    | {
        "home",
        "away",
        "visitor",
        "visitors",
        "us",
        "them",
        "we",
        "they",
        "opponent",
        "opponents",
        *_COMPASS,
    }
)


def guess_roles(columns: Sequence[Column], partners: str) -> list[str]:
    roles = _plain_roles(columns)
    rest = [column for column in columns if column.index not in roles]
    if any(column.keyword == "bid" for column in rest):
        found = _hand_roles(rest, partners)
    else:
        found = _match_roles(rest, bool({"scores", "high"} & set(roles.values())), partners)
    for kind, sides in found.items():
        for side, own in enumerate(sides[:MOST_SIDES], 1):
            roles |= {
                column.index: f"{_name_kind(column, own) if kind == 'names' else kind}{side}"
                for column in own
            }
    return [roles.get(column.index, "-") for column in columns]


def _plain_roles(columns: Sequence[Column]) -> dict[int, str]:
    """The roles that belong to no side. Only the first column to fit each is taken."""
    is_ours = any(column.words == ["match", "id"] for column in columns) and any(
        column.words == ["result"] for column in columns
    )
    has_losers = any(
        _LOSER_WORDS & set(column.words) and not column.is_numeric for column in columns
    )
    dated = [
        column for column in columns if column.keyword == "date" and column.mostly(cells.readings)
    ]
    dated += [
        column for column in columns if not column.is_numeric and column.mostly(cells.readings)
    ]
    dated += [column for column in columns if "date" in column.words]
    roles = {dated[0].index: "date"} if dated else {}
    for column in columns:
        role = ""
        if is_ours and (label := " ".join(column.words)) in _OURS:
            role = _OURS[label]
        elif column.keyword in ("note", "hand", "game") and not column.key:
            role = column.keyword
        elif (
            not has_losers
            and column.is_numeric
            and (WINNER_WORDS | _LOSER_WORDS) & set(column.words)
        ):
            role = "low" if _LOSER_WORDS & set(column.words) else "high"
        elif _says_who_won(column, has_losers):
            role = "winner"
        elif column.mostly(cells.score_pair):
            role = "scores"
        if role and role not in roles.values():
            roles.setdefault(column.index, role)
    return roles


def _says_who_won(column: Column, has_losers: bool) -> bool:
    """Beside a column of losers, the winners are a side and not a verdict."""
    is_labelled = bool(WINNER_WORDS & set(column.words)) or column.words == ["won", "by"]
    is_w_or_l = column.mostly(lambda text: text.casefold() in cells.WON_OR_LOST)
    return is_w_or_l or (is_labelled and not has_losers)


def _name_kind(column: Column, side: Sequence[Column]) -> str:
    def says_player(column: Column) -> bool:
        return bool(PLAYER_WORDS & set(column.words)) and (
            len(side) > 1 or "players" not in column.words
        )

    is_player = says_player(column) if any(map(says_player, side)) else len(side) > 1
    return "player" if is_player else "side"


def _name_columns(columns: Sequence[Column], numbers: Sequence[Column]) -> list[Column]:
    possible = [column for column in columns if column not in numbers and not column.keyword]
    labelled = [column for column in possible if _SIDE_WORDS & set(column.words)]
    return (
        labelled
        if len(labelled) > 1
        else [column for column in possible if column.sample and not column.is_numeric]
    )


def _grouped(columns: Sequence[Column], key: Callable[[Column], Hashable]) -> Sides:
    groups: dict[Hashable, list[Column]] = {}
    for column in columns:
        groups.setdefault(key(column), []).append(column)
    return _in_order(list(groups.values()))


def _in_order(sides: Sides) -> Sides:
    """Sides that are numbered or lettered go by that, wherever their columns stand."""
    is_numbered = all(side[0].key and len(side[0].key[0]) == 1 for side in sides)
    return sorted(sides, key=lambda side: side[0].key[0]) if is_numbered else sides


def _lead(column: Column) -> str:
    """The first telling word of a label, which partners share in "Home 1" and "Home 2"."""
    first = column.key[0] if column.key else ""
    return (
        _COMPASS.get(first)
        or {"winning": "winner", "losing": "loser"}.get(first)
        or first.removesuffix("s")
        or first
    )


def _split(columns: Sequence[Column], sides: int) -> Sides:
    """Shares columns among the sides, by label or else in equal runs. Empty if neither fits."""
    if len(by_label := _grouped(columns, _lead)) == sides:
        return by_label
    size, spare = divmod(len(columns), sides or 1)
    if spare or not 1 <= size <= 3:
        return []
    return [list(columns[first : first + size]) for first in range(0, len(columns), size)]


def _aligned(sides: Sides, like: Sides) -> Sides:
    """In the order of `like`, by label: "Away score" may stand before "Home score"."""
    for key in (lambda column: column.key, _lead):
        wanted, own = [key(side[0]) for side in like], {key(side[0]): side for side in sides}
        if len(own) == len(wanted) and set(own) == set(wanted):
            return [own[column] for column in wanted]
    return sides


def _score_columns(columns: Sequence[Column]) -> list[Column]:
    totals = [column for column in columns if column.keyword == "total"]
    return (
        totals
        if len(totals) > 1
        else [column for column in columns if column.keyword == "score"] + totals
    )


def _match_roles(columns: Sequence[Column], has_pair: bool, partners: str) -> dict[str, Sides]:
    scores = [] if has_pair else _score_columns(columns)
    if len(scores) < 2 and not has_pair:
        scores += [column for column in columns if column.is_numeric and not column.keyword]
        labels = {name_key(column.label) for column in columns if column not in scores}
        repeating = [
            column for column in scores if column.label and name_key(column.label) in labels
        ]
        scores = (
            repeating if len(repeating) > 1 else sorted(scores, key=lambda column: column.index)
        )
    candidates = _name_columns(columns, scores)
    names = _split(candidates, 2 if has_pair else len(scores))
    # "Score 1 & 3" says whose it is.
    by_number = [
        [column for column in candidates if column.key and set(column.key) < set(score.key)]
        for score in scores
    ]
    if partners == "across" and names:
        names = [candidates[side :: len(names)] for side in range(len(names))]
    elif all(by_number) and sum(map(len, by_number)) == len(candidates) > 0:
        return {"names": by_number, "score": [[column] for column in scores]}
    if candidates and not names:
        return {}
    return {"names": names, "score": _aligned([[column] for column in scores], names)}


def _hand_roles(columns: Sequence[Column], partners: str) -> dict[str, Sides]:
    bids, tricks = (
        [column for column in columns if column.keyword == kind] for kind in ("bid", "tricks")
    )
    scores = _score_columns(columns)
    candidates = [
        column for column in _name_columns(columns, []) if _SIDE_WORDS & set(column.words)
    ]
    sides = _bidding_sides(bids, [*tricks, *scores], len(scores), partners)

    def placed(others: Sequence[Column]) -> Sides:
        """With the side of the same owner, or else by where they stand."""
        found = [[column for column in others if _belongs(column, side)] for side in sides]
        if sum(map(len, found)) == len(others):
            return found
        if len(others) == len(bids):
            return [[others[bids.index(column)] for column in side] for side in sides]
        return _aligned(_split(others, len(sides)), sides)

    return {
        "bid": sides,
        "tricks": placed(tricks),
        "score": placed(scores),
        "names": placed(candidates),
    }


def _people(column: Column) -> set[str]:
    return set(map(name_key, split_players(column.owner)))


def _belongs(column: Column, side: Sequence[Column]) -> bool:
    people = {name for column in side for name in _people(column)}
    return bool(column.key) and (
        column.key in [column.key for column in side] or _people(column) == people
    )


def _bidding_sides(
    bids: Sequence[Column], others: Sequence[Column], scores: int, partners: str
) -> Sides:
    alone = _in_order([[column] for column in bids])
    if len(bids) not in (4, 6) or partners == "solo":
        return alone
    if not partners:
        teams = list(
            dict.fromkeys(
                frozenset(people) for column in others if len(people := _people(column)) > 1
            )
        )
        by_team = [
            [column for column in bids if _people(column) and _people(column) <= team]
            for team in teams
        ]
        for sides in (by_team, _grouped(bids, _lead)):
            if len(sides) in (2, 3) and all(len(side) * len(sides) == len(bids) for side in sides):
                return sides
        if scores == len(bids):
            return alone
        owners = ", ".join(column.owner or f"column {column.index + 1}" for column in bids)
        raise Ambiguous(f"The sheet does not say who is partnered with whom: {owners}.", "partners")
    count = scores if scores in (2, 3) and len(bids) % scores == 0 else len(bids) // 2
    if partners == "across":
        return [list(bids[side::count]) for side in range(count)]
    size = len(bids) // count
    return [list(bids[first : first + size]) for first in range(0, len(bids), size)]

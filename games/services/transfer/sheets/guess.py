"""Which column is which, from its label and what it holds. The preview lets a person change it."""

from collections.abc import Callable, Hashable, Sequence

from games.core.names import name_key, split_players
from games.core.table import MOST_SIDES
from games.services.transfer.options import Ambiguous
from games.services.transfer.sheets import cells
from games.services.transfer.sheets.columns import GENERIC_WORDS, PLAYER_WORDS, WINNER_WORDS, Column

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
    rest = [each for each in columns if each.index not in roles]
    if any(each.keyword == "bid" for each in rest):
        found = _hand_roles(rest, partners)
    else:
        found = _match_roles(rest, bool({"scores", "high"} & set(roles.values())), partners)
    for kind, sides in found.items():
        for side, own in enumerate(sides[:MOST_SIDES], 1):
            roles |= {
                each.index: f"{_name_kind(each, own) if kind == 'names' else kind}{side}"
                for each in own
            }
    return [roles.get(each.index, "-") for each in columns]


def _plain_roles(columns: Sequence[Column]) -> dict[int, str]:
    """The roles that belong to no side. Only the first column to fit each is taken."""
    is_ours = any(each.words == ["match", "id"] for each in columns) and any(
        each.words == ["result"] for each in columns
    )
    has_losers = any(_LOSER_WORDS & set(each.words) and not each.is_numeric for each in columns)
    dated = [each for each in columns if each.keyword == "date" and each.mostly(cells.readings)]
    dated += [each for each in columns if not each.is_numeric and each.mostly(cells.readings)]
    dated += [each for each in columns if "date" in each.words]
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
    def says_player(each: Column) -> bool:
        return bool(PLAYER_WORDS & set(each.words)) and (
            len(side) > 1 or "players" not in each.words
        )

    is_player = says_player(column) if any(map(says_player, side)) else len(side) > 1
    return "player" if is_player else "side"


def _name_columns(columns: Sequence[Column], numbers: Sequence[Column]) -> list[Column]:
    possible = [each for each in columns if each not in numbers and not each.keyword]
    labelled = [each for each in possible if _SIDE_WORDS & set(each.words)]
    return (
        labelled
        if len(labelled) > 1
        else [each for each in possible if each.sample and not each.is_numeric]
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
            return [own[each] for each in wanted]
    return sides


def _score_columns(columns: Sequence[Column]) -> list[Column]:
    totals = [each for each in columns if each.keyword == "total"]
    return (
        totals
        if len(totals) > 1
        else [each for each in columns if each.keyword == "score"] + totals
    )


def _match_roles(columns: Sequence[Column], has_pair: bool, partners: str) -> dict[str, Sides]:
    scores = [] if has_pair else _score_columns(columns)
    if len(scores) < 2 and not has_pair:
        scores += [each for each in columns if each.is_numeric and not each.keyword]
        labels = {name_key(each.label) for each in columns if each not in scores}
        repeating = [each for each in scores if each.label and name_key(each.label) in labels]
        scores = repeating if len(repeating) > 1 else sorted(scores, key=lambda each: each.index)
    candidates = _name_columns(columns, scores)
    names = _split(candidates, 2 if has_pair else len(scores))
    # "Score 1 & 3" says whose it is.
    by_number = [
        [each for each in candidates if each.key and set(each.key) < set(score.key)]
        for score in scores
    ]
    if partners == "across" and names:
        names = [candidates[side :: len(names)] for side in range(len(names))]
    elif all(by_number) and sum(map(len, by_number)) == len(candidates) > 0:
        return {"names": by_number, "score": [[each] for each in scores]}
    if candidates and not names:
        return {}
    return {"names": names, "score": _aligned([[each] for each in scores], names)}


def _hand_roles(columns: Sequence[Column], partners: str) -> dict[str, Sides]:
    bids, tricks = (
        [each for each in columns if each.keyword == kind] for kind in ("bid", "tricks")
    )
    scores = _score_columns(columns)
    candidates = [each for each in _name_columns(columns, []) if _SIDE_WORDS & set(each.words)]
    sides = _bidding_sides(bids, [*tricks, *scores], len(scores), partners)

    def placed(others: Sequence[Column]) -> Sides:
        """With the side of the same owner, or else by where they stand."""
        found = [[each for each in others if _belongs(each, side)] for side in sides]
        if sum(map(len, found)) == len(others):
            return found
        if len(others) == len(bids):
            return [[others[bids.index(each)] for each in side] for side in sides]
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
    people = {name for each in side for name in _people(each)}
    return bool(column.key) and (
        column.key in [each.key for each in side] or _people(column) == people
    )


def _bidding_sides(
    bids: Sequence[Column], others: Sequence[Column], scores: int, partners: str
) -> Sides:
    alone = _in_order([[each] for each in bids])
    if len(bids) not in (4, 6) or partners == "solo":
        return alone
    if not partners:
        teams = list(
            dict.fromkeys(frozenset(people) for each in others if len(people := _people(each)) > 1)
        )
        by_team = [
            [each for each in bids if _people(each) and _people(each) <= team] for team in teams
        ]
        for sides in (by_team, _grouped(bids, _lead)):
            if len(sides) in (2, 3) and all(len(side) * len(sides) == len(bids) for side in sides):
                return sides
        if scores == len(bids):
            return alone
        owners = ", ".join(each.owner or f"column {each.index + 1}" for each in bids)
        raise Ambiguous(f"The sheet does not say who is partnered with whom: {owners}.", "partners")
    count = scores if scores in (2, 3) and len(bids) % scores == 0 else len(bids) // 2
    if partners == "across":
        return [list(bids[side::count]) for side in range(count)]
    size = len(bids) // count
    return [list(bids[first : first + size]) for first in range(0, len(bids), size)]

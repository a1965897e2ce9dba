"""Numbers, bids and dates as people type them."""

import re
import warnings
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from dateutil import parser

from games.core.document.schema import YEARS
from games.core.errors import Impossible
from games.core.names import plain_number
from games.services.transfer.options import Ambiguous

# A whole number, perhaps with a spreadsheet's ".00", in an accountant's brackets, or as 5.12E+02.
_WHOLE = re.compile(r"([-+]?[0-9]{1,9})(?:[.,]0{1,2})?|\(([0-9]{1,9})\)|(-?[0-9]\.[0-9]+E\+0[0-8])")
_NILS = {
    "n": "nil",
    "nil": "nil",
    "nill": "nil",
    "bn": "blind nil",
    "blindnil": "blind nil",
    "bnil": "blind nil",
}
# Which of two sides won, where a sheet is kept from the first side's point of view.
WON_OR_LOST = {"w": 0, "win": 0, "won": 0, "l": 1, "loss": 1, "lost": 1}
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_LONGEST_DATE = 60
_EARLY, _LATE = datetime(1, 1, 1, tzinfo=UTC), datetime(9999, 12, 28, tzinfo=UTC)


def quoted(text: str) -> str:
    return f"“{text[:30]}…”" if len(text) > 30 else f"“{text}”"


def as_number(text: str) -> int | None:
    # A score is never fractional, so the point in 1.020 marks thousands. 1.000 could be either.
    if re.fullmatch(r"[1-9]\.(?!000)[0-9]{3}", text):
        return int(text.replace(".", ""))
    if not (found := _WHOLE.fullmatch(plain_number(text))):
        return None
    if found[3]:
        return int(value) if (value := float(found[3])).is_integer() else None
    return int(found[1]) if found[1] else -int(found[2])


def number(text: str, what: str) -> int:
    if (value := as_number(text)) is None:
        raise Impossible(
            f"{what} is {quoted(text)}, not a whole number." if text else f"{what} is empty."
        )
    return value


def score_pair(text: str) -> tuple[int, int] | None:
    """Both scores in one cell: "512-340", "512 to -40"."""
    found = re.fullmatch(r"([-−]?\d{1,6})\s*(?:[-–—:]|to)\s*([-−]?\d{1,6})", text)
    return (number(found[1], ""), number(found[2], "")) if found else None


def by_partner(text: str) -> list[str]:
    """ "3 + Nil" holds a value for each partner."""
    return [part.strip() for part in re.split(r"(?<=.)[+&]", text)]


def bid(text: str, what: str) -> int | str:
    word = re.sub(r"[\s.-]", "", text.casefold())
    if blind := re.fullmatch(r"b(?:lind)?([0-9]{1,2})", word):
        return f"blind {blind[1]}" if int(blind[1]) else "blind nil"
    if word in _NILS:
        return _NILS[word]
    if text and as_number(text) is None:
        raise Impossible(
            f"{what} is {quoted(text)}. Use a number, Nil, N, Blind nil, BN or Blind 6."
        )
    return number(text, what)


def readings(text: str) -> dict[str, date]:
    """The date that this is in each order that it allows. Empty if it is no date."""
    if re.fullmatch(r"[1-9][0-9]{4}(\.[0-9]+)?", text):
        day = _EXCEL_DAY_ZERO + timedelta(int(text[:5]))
        return {"day-first": day, "month-first": day}
    year_first = bool(re.match(r"\D*[0-9]{4}", text))
    # Two different defaults show up a missing year or day, which the parser would fill in.
    by_month = _parsed(text, False, _EARLY)
    if not by_month or by_month != _parsed(text, False, _LATE):
        return {}
    by_day = by_month if year_first else _parsed(text, True, _EARLY) or by_month
    if (
        by_day == by_month
        and (first := re.match(r"\D*([0-9]{1,2})[-/. ]+[0-9]{1,2}[-/. ]", text))
        and not year_first
    ):
        # One of the two numbers is too large for a month, which proves the order.
        firsts = {"day-first": by_day.day, "month-first": by_day.month}
        return {order: by_day for order, number in firsts.items() if number == int(first[1])}
    return {"day-first": by_day, "month-first": by_month}


def _parsed(text: str, day_first: bool, default: datetime) -> date | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            day = parser.parse(
                text[:_LONGEST_DATE], default=default, dayfirst=day_first, ignoretz=True
            ).date()
    except (ValueError, OverflowError):
        return None
    return day if day.year in YEARS else None


class Dates:
    """A column of dates. One such as 24/10 settles the order for all of them."""

    def __init__(self, cells: Iterable[tuple[int, str]], order: str) -> None:
        rows = {text: row for row, text in reversed(list(cells)) if text}
        self._readings = {text: readings(text) for text in rows}
        proved = {order for found in self._readings.values() if len(found) == 1 for order in found}
        unclear = [text for text, found in self._readings.items() if len(set(found.values())) > 1]
        if not order and unclear and len(proved) != 1:
            text = min(unclear, key=rows.__getitem__)
            one, other = (f"{day.day} {day:%B}" for day in self._readings[text].values())
            mixed = " Other rows have it both ways." if proved else ""
            raise Ambiguous(
                f"Row {rows[text]}: {quoted(text)} could be {one} or {other}.{mixed}", "dates"
            )
        self._order = order or (proved.pop() if len(proved) == 1 else "")

    def is_date(self, text: str) -> bool:
        return bool(self._readings.get(text))

    def read(self, text: str) -> date:
        if not (found := self._readings[text]):
            raise Impossible(f"{quoted(text)} is not a date with a day, a month and a likely year.")
        if self._order and self._order not in found:
            raise Impossible(f"{quoted(text)} is not a {self._order} date.")
        return found[self._order or next(iter(found))]

"""A tap and a poll, each against a bare view."""

import secrets
from functools import partial
from statistics import mean

from benchmarks.common import HAND, compare, medians, serving, timed
from tests.remote import Remote

_ROUNDS = 60
_SOLO_HAND = ("1",) * 11


def tap_time(phone: Remote, values: tuple[str, ...]) -> list[float]:
    """Each tap of one hand, which is then undone so that the next round is the same hand."""
    times = [timed(partial(phone.send, phone.next_tap(value))) for value in values]
    for _ in values:
        undo = {"request": secrets.token_hex(12), "change": phone.plan["undo"][0]["request"]}
        if phone.send(undo, "undo") != 200:
            raise RuntimeError("A tap did not land.")
    return times


def run() -> None:
    print("Taps and polls: the bare view, then ours")
    with serving() as server:
        pairs = Remote(server.port).start(target=2000).keys(*HAND * 11)
        # One player is sure to win in hand 12, so the outlook has every outcome to try.
        solo = Remote(server.port).start(table="6x1", target=1000).keys(*_SOLO_HAND * 11)
        lead = {"side": 0, "sign": 1, "points": 2000, "deal": "12.0"}
        if solo.request(f"{solo.url}adjust/", lead).status != 204:
            raise RuntimeError("The lead was not entered.")
        solo.look()

        def bare() -> float:
            return timed(lambda: pairs.request("/bare/insert", {}))

        insert, tap, slowest = medians(
            _ROUNDS,
            bare,
            lambda: mean(tap_time(pairs, HAND)),
            lambda: max(tap_time(solo, _SOLO_HAND[:-1])),
        )
        compare("tap in hand 12", insert, tap, 4)
        compare("slowest tap, six solo, the match decided", insert, slowest, 4)

        poll = f"{pairs.url}?v={pairs.plan['stamp']}"
        query, unchanged = medians(
            10 * _ROUNDS,
            lambda: timed(lambda: pairs.request("/bare/query")),
            lambda: timed(lambda: pairs.request(poll)),
        )
        compare("unchanged poll", query, unchanged, 1.5)

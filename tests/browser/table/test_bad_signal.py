"""No tap is lost, on a plain-HTTP name and on localhost."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST

pytestmark = pytest.mark.parametrize(
    "host", [PLAIN_HOST, pytest.param("localhost", marks=pytest.mark.long)]
)


def test_hands_entered_offline_take_the_same_taps_and_catch_up(phone):
    phone.sit_down()
    with phone.offline():
        phone.hand((3, 3, 3, 3), 7)
        phone.hand(("Nil", 3, 4, 3), {"Ann": 0, "Cy": 5})
        assert phone.taps == 11
        phone.sees("No connection. 11 taps waiting")
        phone.sees("Hand 3", "#heading")
        phone.has_totals(0, 0)
    phone.has_totals(61 + 141, 60 + 62)
    expect(phone.page.locator("#outbox")).to_be_empty()


def test_the_outbox_survives_a_reload_and_a_closed_tab(phone):
    phone.start().context.route("**/tap/", lambda route: route.abort())
    phone.keys(3, 3)
    phone.page.reload()
    phone.asks("Cy bids")
    phone.keys(3, 3, 7)
    phone.page.close()
    phone.context.unroute("**/tap/")
    phone.new_tab()
    phone.page.goto("/")
    phone.sees("61", ".match-line")


@pytest.mark.parametrize("lost", ["tap", "undo"])
def test_an_answer_lost_after_the_server_committed_lands_once(phone, server, lost):
    def lose(route):
        request = route.request
        direct = f"http://127.0.0.1:{server.port}/{request.url.split('/', 3)[3]}"
        cookies = "; ".join(f"{kept['name']}={kept['value']}" for kept in phone.context.cookies())
        needed = ("x-csrftoken", "hx-request", "content-type")
        headers = {name: request.headers[name] for name in needed} | {"Cookie": cookies}
        answers.append(route.fetch(url=direct, headers=headers).status)
        route.abort()

    answers = []
    phone.sit_down().keys(3, 2)
    phone.settle()
    phone.page.route(f"**/{lost}/", lose, times=2)
    phone.keys(9)
    phone.undo()
    phone.keys(3, 4, 7)
    phone.has_totals(61, 60)
    assert answers == [200, 200]


def test_taps_for_a_deal_that_was_redealt_are_held_for_the_scorer(two):
    one, other = two
    with other.offline():
        other.keys(3, 2)
        one.menu("Misdeal")
        one.press("Clear the hand")
        one.sees("Dealt again")
    other.sees("Hand 1 was dealt again. Not entered: Ann bid 3, Bo bid 2.")
    other.page.reload()
    other.sees("0 of 13 tricks bid")
    other.press("Discard")
    assert other.waiting() == 0
    other.press("Keep them", "Enter as hand 1")
    one.sees("5 of 13 tricks bid")


def test_settling_a_clash_releases_the_taps_behind_it(two):
    one, other = two
    with other.offline():
        other.keys("Nil", 3, 4, 3, 1, 5, 2)
        one.keys(1)
        one.settle()
    other.sees("You said nil")
    one.asks("Ann & Cy took…")
    other.press("Use nil")
    one.has_totals(41 - 100 + 1, 61)
    one.sees("2 of 13 tricks bid")


def test_a_tap_undone_and_redone_offline_still_shows_its_clash(two):
    one, other = two
    with other.offline():
        other.keys(5)
        other.undo()
        other.tap(other.page.locator("#redo"))
        one.keys(4)
        one.settle()
    other.press("Use 5")
    one.sees("5 of 13 tricks bid")


def test_a_win_is_undone_offline_and_leaving_the_table_has_to_wait(phone):
    phone.sit_down(target=60).keys(3, 3, 3, 3, 7)
    phone.sees("Ann & Cy win")
    with phone.offline():
        for name in ("Rematch", "Report", "Rules"):
            phone.press(name)
            phone.sees("that has to wait")
        phone.undo()
        phone.keys(6)
    phone.has_totals(60, 61)


def test_a_sheet_that_hangs_does_not_block_the_next(phone):
    phone.sit_down().page.route("**/menu/", lambda route: None)
    phone.press("More", "Rules")
    phone.sees("New to Spades?")


def test_hands_past_an_unseen_win_are_kept_and_not_counted(phone):
    phone.sit_down(target=60)
    with phone.offline():
        phone.keys(*(3, 3, 3, 3, 7) * 2)
    phone.sees("Ann & Cy win")
    phone.has_totals(61, 60)
    phone.sees("Not counted: the match was over", "#ledger")


def test_a_lost_csrf_cookie_loses_no_tap(phone):
    phone.sit_down().context.clear_cookies(name="csrftoken")
    phone.keys(3, 3, 3, 3, 7)
    phone.has_totals(61, 60)

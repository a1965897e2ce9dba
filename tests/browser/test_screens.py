"""Every screen fits a small phone, can be tapped, and passes axe in both themes."""

import re

import pytest

from tests.browser.looks import FAULTS, check
from tests.browser.phone import SMALL
from tests.support.seats import NAMES

LONG_NAMES = [f"{name} Wolfeschlegelsteinhausen-Bergerd" for name in NAMES]


@pytest.fixture
def phone(new_phone):
    return new_phone(viewport=SMALL)


def test_the_table_and_its_sheets(phone):
    phone.set_up(target=120)
    check(phone)
    phone.begin()
    check(phone)
    phone.keys(3, 3, 3, 3, 9, 4, 1, 4, 5)
    phone.sees("wins", "#keypad")
    check(phone)
    items = ("Misdeal", "Renege", "Adjust", "Name the", "Fix the dealer", "Fix the seating")
    for item in (*items, "Substitute", "Begun on", "Change rules", "Corrections", "End or"):
        phone.menu(item)
        phone.page.wait_for_selector("#sheet .menu.halves", state="detached")
        check(phone)
        phone.press("Back to the table")
    for name in ("Rules", "Share", "More", re.compile("^Hand 1")):
        phone.press(name)
        phone.page.wait_for_selector("dialog[open]")
        check(phone)
        phone.press("Back to the table")
    phone.correct(1, "Ann bid")
    phone.sees("Now 3")
    check(phone)
    phone.press("Back to the table")
    phone.keys(9)
    phone.sees("Rematch")
    check(phone)
    phone.menu("Big screen")
    phone.sees("Code on the TV")
    check(phone)
    phone.press("Use this device as the screen")
    phone.page.wait_for_url("**/screen/")
    check(phone)


def test_the_other_pages(phone):
    phone.start(names=LONG_NAMES)
    phone.press("All games")
    phone.sees("In progress")
    group = phone.page.url
    phone.press("Customise")
    phone.sees("House rules")
    check(phone)
    for path in ("", "group/", "transfer/", "share/", "links/", "links/replace/", "rules/new/"):
        check(phone.open(group + path))
    for path in (f"{group}delete/", "/groups/", "/open/", "/m/none/"):
        check(phone.open(path))


@pytest.mark.parametrize("table", ["2x2", "3x1", "4x1", "6x1", "2x3"])
def test_the_table_holds_up_with_long_names_and_totals(phone, table):
    phone.sit_down(table=table, names=LONG_NAMES, target=9000)
    phone.press("Begun on paper?")
    phone.fill("Hands played on paper", 39)
    for side, field in enumerate(phone.page.locator("#sheet [name^=score]").all()):
        field.fill("-1234" if side % 2 else "8765")
    phone.press("Pick up from here")
    phone.sees("Hand 40")
    while "Hand 40" in phone.page.locator("#heading").inner_text():
        phone.keys(1)
    phone.settle()
    check(phone)
    assert phone.page.locator("#ledger").bounding_box()["height"] > 100
    for width, height in ((390, 844), (1280, 800)):
        phone.page.set_viewport_size({"width": width, "height": height})
        assert phone.page.evaluate(FAULTS) == []


def test_history_and_stats(phone, server):
    phone.page.goto(
        server.manage("demo", "--matches", 24, "--address", phone.origin).stdout.split()[-1]
    )
    group = phone.page.url
    pages = ("history/", "history/add/", "history/deleted/", "players/", "stats/?when=dates")
    for path in (*pages, "stats/", "stats/records/", "stats/partners/"):
        check(phone.open(group + path))
    for link, text in (
        ("td a", "Name the team"),
        (".pills a", "Recent form"),
        (".linked a", "Latest meetings"),
        (".match-line", "Hand by hand"),
    ):
        phone.tap(phone.page.locator(link).first)
        phone.sees(text)
        for details in phone.page.locator("summary").all():
            details.click()
        check(phone)
    phone.press("Open the table", "New teams")
    phone.sees("Who is here")
    check(phone)

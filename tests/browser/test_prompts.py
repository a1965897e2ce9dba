"""The keypad that the script draws ahead of the server is the one that the server then sends."""

import random

import pytest
from playwright.sync_api import expect

PAD = """() => {
  const each = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  return {
    keys: each('#keypad > *', (key) => [key.firstChild?.textContent.trim(), key.value]),
    chips: each('#chips > *', (chip) => [chip.textContent, chip.value, chip.ariaCurrent]),
    text: each('#heading, #prompt, #status, #undo', (part) => part.textContent.trim()),
    tools: each('#undo, #redo, #skip, #back', (tool) => tool.hidden || tool.disabled || tool.value),
  };
}"""
# The pad as drawn in the very task of the click, before any answer can have come.
CLICK = f"(button) => {{ button.click(); return ({PAD})(); }}"


def wait_for_the_servers_pad(phone):
    page = phone.page
    phone.settle()
    page.wait_for_selector("#keys input[name=deal]", state="attached")
    page.wait_for_function("() => !document.querySelector('#keys[data-ahead]')")


def press_and_compare(phone, button):
    drawn = button.evaluate(CLICK)
    wait_for_the_servers_pad(phone)
    assert phone.page.evaluate(PAD) == drawn


@pytest.mark.parametrize(
    ("table", "preset", "bids_by", "by_player"),
    [
        ("2x2", "Classic", "player", False),
        ("2x2", "Tournament", "side", True),
        ("2x3", "Classic", "side", False),
        ("3x2", "Classic", "player", False),
        ("5x1", "Classic", None, False),
    ],
)
def test_the_script_and_the_server_ask_the_same(phone, table, preset, bids_by, by_player):
    phone.set_up(preset, table, by_player=by_player)
    phone.press("Customise")
    # Nothing ends the match, and no key's dimming depends on totals that the script cannot know.
    rules = {"target": "", "sets_to_lose": "", "first_hand_minimum": "", "board": "", "nil": 100}
    for name, value in (
        rules | {"blind_nil": 200, "blind_bid_minimum": 2, "blind_deficit": ""}
    ).items():
        phone.page.locator(f"[name=rule-{name}]").fill(str(value))
    if bids_by:
        phone.page.locator(f"[name=rule-bids_by][value={bids_by}]").check()
    page, chance = phone.begin().page, random.Random(table + preset)

    for _ in range(45):
        counting = page.locator("#keypad.took").count()
        kinds = ["#key-0, #key-1, #key-2"] * 8 + ["#keypad button"] * 4 + ["#undo, #redo"] * 2
        kinds += ["#skip", "#chips button"] if counting else ["#chips button", "#back"]
        buttons = page.query_selector_all(f":is({chance.choice(kinds)}):enabled:not([hidden])")
        if buttons:
            press_and_compare(phone, chance.choice(buttons))


def count_the_side_without_the_nil(phone):
    phone.keys(3, "Nil", 4, 4)
    phone.tap(phone.page.locator("#skip"))
    phone.asks("Ann & Cy took…")
    phone.keys(8)


def test_taking_a_nil_away_works_out_the_last_count(phone):
    count_the_side_without_the_nil(phone.start("Classic"))
    phone.tap(phone.seat("Bo"))
    wait_for_the_servers_pad(phone)
    press_and_compare(phone, phone.key(1))
    phone.has_totals(71, 50)
    phone.page.reload()
    phone.undo()
    phone.asks("Bo took…")


def test_a_count_left_over_by_a_change_of_rules_has_one_key(phone):
    phone.start("Plain").keys(3, 0, 4, 4)
    change_nil(phone, 100)
    phone.asks("Bo took…")
    phone.tap(phone.page.locator("#skip"))
    phone.keys(8)
    change_nil(phone, "")
    phone.asks("Bo & Di took…")
    expect(phone.page.locator("#keypad button")).to_have_count(1)
    phone.keys(5)
    phone.has_totals(71, 41)
    press_and_compare(phone, phone.page.locator("#undo"))


def change_nil(phone, points):
    phone.settle()
    phone.menu("Change rules")
    phone.fill("Nil wins or loses", points)
    phone.press("Preview")
    phone.press("Change the rules")


def test_a_team_is_not_offered_a_nil_once_counts_are_in(phone):
    phone.set_up("Classic", "3x2")
    phone.press("Customise")
    phone.page.locator("[name=rule-bids_by][value=side]").check()
    phone.begin().keys(3, 2, 2, 3)
    phone.settle()
    press_and_compare(phone, phone.seat("Bo"))
    expect(phone.page.locator("#keypad")).not_to_contain_text("il…")


def test_the_bid_advised_brings_the_table_to_its_minimum(phone):
    phone.start("Cookout", target=40).keys(5)
    phone.sees("Bid 6 and make it with no bags to win", "#hint")

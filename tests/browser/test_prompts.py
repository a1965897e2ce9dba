"""The keypad that the script draws ahead of the server is the one that the server then sends."""

import random

import pytest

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
        if not buttons:
            continue
        drawn = chance.choice(buttons).evaluate(CLICK)
        phone.settle()
        page.wait_for_selector("#keys input[name=deal]", state="attached")
        page.wait_for_function("() => !document.querySelector('#keys[data-ahead]')")
        assert page.evaluate(PAD) == drawn

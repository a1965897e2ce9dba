"""The keypad that the script draws ahead of the server is the one that the server then sends."""

import random

import pytest
from playwright.sync_api import expect

PAD = """() => {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  return {
    keys: all('#keypad > *', (key) => ({
      label: key.firstChild?.textContent.trim(),
      value: key.value,
      doubt: key.matches('.dim') ? key.querySelector('small').textContent : '',
    })),
    chips: all('#chips > *', (chip) => [chip.textContent, chip.value, chip.ariaCurrent]),
    text: all('#heading, #prompt, #status, #undo', (part) => part.textContent.trim()),
    tools: all('#undo, #redo, #skip, #back', (tool) => tool.hidden || tool.disabled || tool.value),
  };
}"""
DEAL = "JSON.parse(document.getElementById('plan').textContent).deal"
# The pad as drawn in the very task of the click, before any answer can have come.
CLICK = f"(button) => {{ button.click(); return [({PAD})(), {DEAL}]; }}"
SENT = f"() => [({PAD})(), {DEAL}, document.querySelector('#keys [name=slot]').value]"
BOARD, NOT_BEHIND = "board 2", "not behind"


def wait_for_the_servers_pad(phone):
    phone.page.wait_for_selector("#keys:not([data-ahead]) input[name=deal]", state="attached")
    phone.settle()


def unknowable_doubts(before, after, asked):
    """The script holds no rules. It dims keys as it was told to before the tap, and so knows
    neither the totals after a hand that it finished, nor the board after a partner's new bid."""
    if before["position"] != after["position"]:
        return {NOT_BEHIND}
    changed = {slot for slot, _ in before["entries"].items() ^ after["entries"].items()}
    side = asked[: len("bid.0")]
    return {BOARD} if any(slot.startswith(side) for slot in changed - {asked}) else set()


def press_and_compare(phone, button):
    """Gives the reasons for which the script and the server both dimmed a key."""
    drawn, before = button.evaluate(CLICK)
    wait_for_the_servers_pad(phone)
    sent, after, asked = phone.page.evaluate(SENT)
    unknowable = unknowable_doubts(before, after, asked)
    for pair in zip(drawn["keys"], sent["keys"], strict=True):
        if unknowable & {key["doubt"] for key in pair}:
            # Dimmed or not, it must lead to the same bid.
            for key in pair:
                key.update(value=key["value"].rpartition("/")[2], doubt="")
    assert sent == drawn
    return {key["doubt"] for key in sent["keys"]}


@pytest.mark.parametrize(
    ("table", "preset", "bids_by", "by_player"),
    [
        ("2x2", "Classic", "player", False),
        ("2x2", "Tournament", "side", True),
        pytest.param("2x3", "Classic", "side", False, marks=pytest.mark.long),
        pytest.param("3x2", "Classic", "player", False, marks=pytest.mark.long),
        pytest.param("5x1", "Classic", None, False, marks=pytest.mark.long),
    ],
)
def test_the_script_and_the_server_ask_the_same(phone, table, preset, bids_by, by_player):
    phone.customise(preset, table, by_player=by_player)
    # Nothing ends the match, since the keypad would go.
    phone.set_rules(target="", sets_to_lose="", first_hand_minimum="")
    phone.set_rules(nil=100, blind_nil=200, blind_bid_minimum=2, blind_deficit=20, board=2)
    if bids_by:
        phone.choose_rules(bids_by=bids_by)
    assert tap_at_random(phone.begin(), table + preset) >= {BOARD, NOT_BEHIND}


def test_the_script_and_the_server_agree_on_rising_hands(phone):
    phone.customise()
    phone.unfold()
    phone.choose_rules(hand_sizes="rising")
    phone.set_rules(target="", blind_bid_minimum=1, blind_bid_maximum=1, blind_deficit="")
    tap_at_random(phone.begin(), "rising")
    assert phone.page.locator("#ledger a").count() >= 2


def tap_at_random(phone, seed):
    page, chance, doubts = phone.page, random.Random(seed), set()
    for _ in range(45):
        counting = page.locator("#keypad.took").count()
        kinds = ["#key-0, #key-1, #key-2"] * 8 + ["#keypad button"] * 4 + ["#undo, #redo"] * 2
        kinds += ["#skip", "#chips button"] if counting else ["#chips button", "#back"]
        buttons = page.locator(f":is({chance.choice(kinds)}):enabled:not([hidden])").all()
        if buttons:
            doubts |= press_and_compare(phone, chance.choice(buttons))
        # Most dimmed keys are confirmed, or few hands would be finished.
        if (armed := page.locator("#keypad .armed")).count() and chance.random() < 0.8:
            press_and_compare(phone, armed)
    return doubts


def count_the_side_without_the_nil(phone):
    phone.keys(3, "Nil", 4, 4)
    phone.tap(phone.page.locator("#skip"))
    phone.asks("Ann & Cy took…")
    phone.keys(8)


def test_taking_a_nil_away_works_out_the_last_count(phone):
    count_the_side_without_the_nil(phone.sit_down("classic"))
    phone.tap(phone.seat("Bo"))
    wait_for_the_servers_pad(phone)
    press_and_compare(phone, phone.key(1))
    phone.has_totals(71, 50)
    phone.page.reload()
    phone.undo()
    phone.asks("Bo took…")


def test_a_count_left_over_by_a_change_of_rules_has_one_key(phone):
    phone.sit_down("plain").keys(3, 0, 4, 4)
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
    phone.press("Preview", "Change the rules")


def test_a_team_is_not_offered_a_nil_once_counts_are_in(phone):
    phone.customise("Classic", "3x2")
    phone.choose_rules(bids_by="side")
    phone.begin().keys(3, 2, 2, 3)
    phone.settle()
    press_and_compare(phone, phone.seat("Bo"))
    expect(phone.page.locator("#keypad")).not_to_contain_text("il…")


def test_the_bid_advised_brings_the_table_to_its_minimum(phone):
    phone.sit_down("cookout", target=40).keys(5)
    phone.sees("Bid 6 and make it with no bags to win", "#hint")

"""Every rule as a field, grouped and in a player's words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms

from games.core.rules import MOST_HANDS, MOST_POINTS, MOST_TRICKS, PRESETS, Rules
from games.core.table import Table
from games.core.text.rulecard import FAILED_NIL_EXAMPLE, outcome
from games.core.text.wording import Words, figure
from games.web.shared.fields import EditForm, NumberField, SizeField, name_field


class Rule(NamedTuple):
    """A number within `limits`, one of `choices`, or else a switch. `needs` names the CSS class
    that hides it while the rule it depends on is off."""

    label: str
    limits: tuple[int, int] | None = None
    choices: dict[str, str] | None = None
    blank: str = "Off"
    needs: str = ""
    help: str = ""


_POINTS, _COST = (1, MOST_POINTS), (0, MOST_POINTS)
_HANDS, _TRICKS, _MINIMUM = (1, MOST_HANDS), (1, MOST_TRICKS), (0, MOST_TRICKS)

GROUPS = {
    "Winning and losing": {
        "target": Rule("Play to", _POINTS),
        "floor": Rule("Out at minus", _COST, help="200 means out at −200."),
        "hand_limit": Rule("Stop after this many hands", _HANDS),
        "sets_to_lose": Rule("Out after this many sets", _HANDS),
        "sets_in_a_row_to_lose": Rule("Out after this many sets in a row", _HANDS),
    },
    "Bidding": {
        "bids_by": Rule(
            "Who bids", choices={"player": "Each player", "side": "Each team"}, needs="teams"
        ),
        "player_minimum": Rule("Lowest bid", _MINIMUM),
        "board": Rule("Board", _MINIMUM, help="The lowest contract for a side."),
        "table_minimum": Rule("Deal again if the table bids under", _MINIMUM),
    },
    "Sets and {bag}s": {
        "set_penalty": Rule(
            "A set costs",
            choices={
                "bid": "10 a {trick} bid",
                "shortfall": "10 a {trick} short",
                "none": "Nothing",
            },
        ),
        "overtrick_points": Rule("Points for each {bag}", (-10, 10), blank="0"),
        "bag_limit": Rule("{Bag}s before a penalty", _HANDS),
        "bag_penalty": Rule("{Bag} penalty", _COST, blank="0", needs="bag-limit"),
    },
    "Nil and blind bids": {
        "nil": Rule("Nil wins or loses", _POINTS),
        "blind_nil": Rule("Blind nil wins or loses", _POINTS),
        "failed_nil": Rule(
            "A failed nil’s {trick}s",
            choices={
                "bags": "Are {bag}s",
                "bags_no_points": "Are {bag}s with no points",
                "helps": "Help the partner",
                "ignored": "Are ignored",
            },
            needs="any-nil",
            help="Say partners bid nil and 4, and take 2 and 3.",
        ),
        "blind_bid_minimum": Rule(
            "Blind number bids, from", _TRICKS, help="They win 20 a {trick}."
        ),
        "blind_bid_penalty": Rule(
            "Missing one costs, a {trick}", _COST, blank="As a set", needs="blind-number"
        ),
        "blind_deficit": Rule("Points behind to bid blind", _COST, blank="Any", needs="any-blind"),
    },
    "Big bids": {
        "ten_bid_points": Rule("A bid of ten or more wins", _POINTS),
        "ten_bid_penalty": Rule("Missing it costs", _COST, blank="As a set", needs="ten-bid"),
        "boston_points": Rule("A Boston wins", _POINTS, help="Bidding and taking every {trick}."),
        "boston_wins": Rule("A Boston wins the match"),
    },
    "The first hand, and the cards": {
        "first_hand_bids_itself": Rule("The first hand bids itself"),
        "first_hand_minimum": Rule("Out if the first hand takes under", _MINIMUM),
        "renege": Rule(
            "A renege costs", choices={"three_tricks": "3 {trick}s", "set": "The contract"}
        ),
        "tricks_per_hand": Rule(
            "{Trick}s in a hand", _TRICKS, blank="Usual", help="18 for three players with jokers."
        ),
    },
}
RULES = {name: rule for group in GROUPS.values() for name, rule in group.items()}
# For these, zero and off are the same, and the form shows either as blank.
_ZERO_IS_OFF = ("player_minimum", "board", "table_minimum", "first_hand_minimum", "blind_deficit")
_MINIMUMS = ("player_minimum", "board", "table_minimum", "blind_bid_minimum", "first_hand_minimum")
_MOST_CARDS = 54
_MOST_SUMMED_UP = 3


def misfits(values: Mapping[str, Any], tricks: int, seats: int, words: Words) -> dict[str, str]:
    """The rules that a table cannot play by, each with the reason. `tricks` is its usual count."""
    tricks = values.get("tricks_per_hand") or tricks
    found = {
        name: words.fill(f"A hand has only {tricks} {{trick}}s.")
        for name in _MINIMUMS
        if (values.get(name) or 0) > tricks
    }
    if tricks * seats > _MOST_CARDS:
        found["tricks_per_hand"] = words.fill(
            f"A deck makes at most {_MOST_CARDS // seats} {{trick}}s for {seats} players."
        )
    return found


def misfit_summary(rules: Rules, table: Table, words: Words) -> str:
    """The first of `misfits`, for a page that does not show the rule's own field."""
    for name, reason in misfits(rules.model_dump(), table.tricks, table.seats, words).items():
        return f"{words.fill(RULES[name].label)}: {_said(rules, name, words)}. {reason}"
    return ""


class RulesForm(EditForm):
    def __init__(
        self,
        rules: Rules,
        words: Words,
        *args: Any,
        tricks: int = MOST_TRICKS,
        seats: int = 2,
        **kwargs: Any,
    ) -> None:
        """`tricks` is the table's usual count. With no table, the defaults allow what any could."""
        shown = rules.model_dump() | {name: getattr(rules, name) or None for name in _ZERO_IS_OFF}
        shown["floor"] = None if rules.floor is None else -rules.floor
        super().__init__(*args, initial=shown | kwargs.pop("initial", {}), **kwargs)
        self.words, self.tricks, self.seats = words, tricks, seats
        for name, rule in RULES.items():
            self.fields[name] = self._field(name, rule, rules)

    def _field(self, name: str, rule: Rule, rules: Rules) -> forms.Field:
        label, help_text = self.words.fill(rule.label), self.words.fill(rule.help)
        if rule.limits:
            kind = SizeField if name == "floor" else NumberField
            return kind(
                label, *rule.limits, required=False, placeholder=rule.blank, help_text=help_text
            )
        if not rule.choices:
            return forms.BooleanField(label=label, required=False)
        choices = rule.choices
        if name == "failed_nil":
            example = rules.but(nil=rules.nil or Rules().nil)
            choices = {
                way: f"{said}: {outcome(example.but(failed_nil=way), 13, FAILED_NIL_EXAMPLE)}"
                for way, said in choices.items()
            }
        return forms.ChoiceField(
            label=label,
            help_text=help_text,
            choices=[(value, self.words.fill(said)) for value, said in choices.items()],
            widget=forms.RadioSelect({"class": "stacked"} if name == "failed_nil" else None),
        )

    def clean(self) -> None:
        for name, reason in misfits(self.cleaned_data, self.tricks, self.seats, self.words).items():
            self.add_error(name, reason)

    @property
    def groups(self) -> list[tuple[str, list[tuple[forms.BoundField, str]]]]:
        """A field with an error is never hidden."""
        return [
            (
                self.words.fill(title),
                [
                    (self[name], "" if self[name].errors else rule.needs)
                    for name, rule in group.items()
                ],
            )
            for title, group in GROUPS.items()
        ]

    @property
    def rules(self) -> Rules:
        values = {name: self.cleaned_data[name] for name in RULES}
        return Rules(**values | {"floor": None if values["floor"] is None else -values["floor"]})


class NamedRulesForm(RulesForm):
    def __init__(self, *args: Any, name_required: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        label = "Name" if name_required else "Save these rules as"
        hint = "" if name_required else "Optional"
        self.fields["name"] = name_field(label, required=name_required, placeholder=hint)


def _said(rules: Rules, name: str, words: Words) -> str:
    rule, value = RULES[name], getattr(rules, name)
    if rule.choices:
        return words.fill(rule.choices[value]).lower()
    if not rule.limits:
        return "yes" if value else "no"
    return rule.blank.lower() if value is None else figure(abs(value) if name == "floor" else value)


def _differing(old: Rules, new: Rules) -> list[str]:
    return [name for name in RULES if getattr(old, name) != getattr(new, name)]


def differences(old: Rules, new: Rules, words: Words) -> list[str]:
    return [
        f"{words.fill(RULES[name].label)}: {_said(old, name, words)} → {_said(new, name, words)}"
        for name in _differing(old, new)
    ]


def summary(rules: Rules, words: Words) -> str:
    """A group's own rules in a line, as changes to the nearest preset."""
    nearest = min(PRESETS.values(), key=lambda preset: len(_differing(preset.rules, rules)))
    # The trick count first: it is the one that the rest of the set-up page does not show.
    names = sorted(_differing(nearest.rules, rules), key=lambda name: name != "tricks_per_hand")
    said = [f"{words.fill(RULES[name].label)}: {_said(rules, name, words)}." for name in names]
    more = [f"And {len(said) - _MOST_SUMMED_UP} more."] if len(said) > _MOST_SUMMED_UP else []
    return " ".join([f"Like {nearest.title}.", *said[:_MOST_SUMMED_UP], *more])

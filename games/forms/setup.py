"""The first page: who is playing, and by what rules. Every field has a default."""

from collections.abc import Sequence
from typing import Any

from django import forms

from games.core.errors import Impossible
from games.core.game import Setup
from games.core.rules import MOST_POINTS, Rules, title_of
from games.core.table import TABLES, TWO_PAIRS, Table
from games.core.voice import Words
from games.forms.fields import Form, NumberField, seat_field
from games.forms.rules import summary
from games.services import matches, players
from games.services.rulesets import Choice

MOST_SEATS = 6


class SetupForm(Form):
    table = forms.ChoiceField(choices=[(code, code) for code in TABLES], required=False)
    rules = forms.ChoiceField(required=False)
    target = NumberField("Play to", 1, MOST_POINTS, required=False)
    dealer = forms.TypedChoiceField(
        label="First dealer",
        choices=[("", "Random"), *((seat, f"Seat {seat + 1}") for seat in range(MOST_SEATS))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    tricks_by = forms.ChoiceField(
        choices=[("side", "By team"), ("player", "By player")],
        required=False,
        widget=forms.RadioSelect,
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, offered: Sequence[Choice], usual: Choice, words: Words, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.offered, self.usual = offered, usual
        self.summaries = [(each, each.summary or summary(each.rules, words)) for each in offered]
        self.fields["rules"] = forms.ChoiceField(
            choices=[(each.code, each.title) for each in offered],
            required=False,
            error_messages={"invalid_choice": "Those rules are no longer saved. Choose again."},
        )
        self.fields["target"].widget.attrs["placeholder"] = usual.rules.target or "No target"
        for seat in range(MOST_SEATS):
            self.fields[f"seat{seat}"] = seat_field(f"Seat {seat + 1}")

    @property
    def seat_fields(self) -> list[forms.BoundField]:
        return [self[f"seat{seat}"] for seat in range(MOST_SEATS)]

    @property
    def chosen_table(self) -> Table:
        return TABLES.get(self.cleaned_data.get("table", ""), TWO_PAIRS)

    @property
    def choice(self) -> Choice:
        code = self.cleaned_data.get("rules")
        return next((each for each in self.offered if each.code == code), self.usual)

    @property
    def chosen_rules(self) -> Rules:
        rules = self.choice.rules
        if self.choice == self.usual and self.chosen_table.code != self.initial["table"]:
            # A trick count carried over from the last game was for that game's table.
            rules = rules.but(tricks_per_hand=None)
        return rules.but(target=self.cleaned_data["target"] or rules.target)

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data.get(f"seat{seat}", "") for seat in range(self.chosen_table.seats)]

    def clean(self) -> None:
        table = self.chosen_table
        if self.choice.two_pairs_only and table != TWO_PAIRS:
            self.add_error("rules", f"{self.choice.title} rules are for two pairs only.")
        if (self.cleaned_data.get("dealer") or 0) >= table.seats:
            self.add_error("dealer", f"This table has {table.seats} seats.")
        try:
            players.check_distinct(self.names)
        except Impossible as cause:
            self.add_error(None, str(cause))

    def setup(self, custom: Rules | None = None, name: str = "") -> Setup:
        table, dealer = self.chosen_table, self.cleaned_data["dealer"]
        rules = custom or self.chosen_rules
        as_chosen = self.choice.rules.but(target=rules.target) == rules and self.choice.is_saved
        return Setup.fresh(
            rules,
            table,
            first_dealer=matches.random_dealer(table.seats) if dealer is None else dealer,
            tricks_by=self.cleaned_data["tricks_by"] or "side",
            rules_name=name or (self.choice.title if as_chosen else title_of(rules)),
        )

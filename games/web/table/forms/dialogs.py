"""What the table screen and its sheets send."""

from typing import Any

from django import forms

from games.core.deals import Deal, Slot
from games.core.document.schema import MOST_TOTAL
from games.core.errors import Impossible
from games.core.hands import Adjustment
from games.core.rules import MOST_HANDS, MOST_POINTS
from games.core.scoring import RunningScore
from games.services.play.hands import Tap
from games.services.store.scoring import Scorecard
from games.web.shared.fields import EditForm, Form, NumberField, note_field, one_of, seat_field

DEAL_NAME = r"\A[1-9][0-9]{0,3}\.[0-9]{1,5}\Z"


class TapForm(Form):
    deal = forms.RegexField(DEAL_NAME)
    slot = forms.CharField()
    value = forms.CharField(max_length=20)
    replaces = forms.CharField(required=False)
    keeps = forms.CharField(required=False, max_length=60)

    def tap(self) -> Tap:
        if not self.is_valid():
            raise Impossible("That tap could not be read. Please enter it again.")
        data = self.cleaned_data
        return Tap(
            data["deal"], Slot.parse(data["slot"]), data["value"], data["replaces"], data["keeps"]
        )


class CardForm(Form):
    """A form whose fields depend on the match."""

    def __init__(self, card: Scorecard, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.card = card
        self.fields.update(self.build(card))

    def build(self, card: Scorecard) -> dict[str, forms.Field]:
        return {}


def _hand_field(card: Scorecard, usual: Deal) -> forms.ChoiceField:
    open_deal = card.game.open_deal
    deals = [*card.game.finished_deals, *([] if card.sheet.result else [open_deal])]
    states = {deal.name: ", not counted" for deal in card.sheet.uncounted}
    states[open_deal.name] = ", in play"
    choices = [
        (deal.name, f"Hand {card.setup.number(deal)}{states.get(deal.name, '')}")
        for deal in reversed(deals)
    ]
    errors = {"invalid_choice": "That hand was dealt again or undone. Choose again."}
    return forms.ChoiceField(
        label="In which hand", choices=choices, initial=usual.name, error_messages=errors
    )


def _latest_played(card: Scorecard) -> Deal:
    """The hand in play once it has a bid; until then, the last that counts."""
    open_deal, counted = card.game.open_deal, card.sheet.hands
    under_way = open_deal.entries and not card.sheet.result
    return open_deal if under_way or not counted else counted[-1].deal


class RenegeForm(CardForm):
    def build(self, card: Scorecard) -> dict[str, forms.Field]:
        return {
            "side": one_of("Who reneged", card.wording.sides),
            "deal": _hand_field(card, _latest_played(card)),
        }


class AdjustmentForm(CardForm):
    def build(self, card: Scorecard) -> dict[str, forms.Field]:
        return {
            "side": one_of("Whose score", card.wording.sides),
            "sign": forms.TypedChoiceField(
                label="Change",
                choices=[(-1, "Take away"), (1, "Add")],
                coerce=int,
                initial=-1,
                widget=forms.RadioSelect,
            ),
            "points": NumberField(
                "Points",
                -MOST_POINTS,
                MOST_POINTS,
                widget=forms.TextInput({"inputmode": "numeric"}),
            ),
            "note": note_field("Why"),
            "deal": _hand_field(card, _latest_played(card)),
        }

    def clean(self) -> None:
        points, sign = self.cleaned_data.get("points"), self.cleaned_data.get("sign")
        if points == 0 or (points and points < 0 and sign == 1):
            self.add_error("points", "Enter how many points to add or take away.")

    @property
    def adjustment(self) -> Adjustment:
        data = self.cleaned_data
        return Adjustment(data["side"], data["sign"] * abs(data["points"]), data["note"])


class DealForm(CardForm):
    """Names the deal that was in play when the form was shown."""

    def build(self, card: Scorecard) -> dict[str, forms.Field]:
        name = card.game.open_deal.name
        return {"deal": forms.RegexField(DEAL_NAME, initial=name, widget=forms.HiddenInput)}


class DealerForm(DealForm):
    def build(self, card: Scorecard) -> dict[str, forms.Field]:
        dealer = one_of(
            "Who deals this hand", card.wording.seats, initial=card.game.open_deal.dealer
        )
        return super().build(card) | {"dealer": dealer}


class NamesForm(EditForm, CardForm):
    def build(self, card: Scorecard) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        table, names = card.setup.table, card.people.names_at()
        called = card.people.wording(card.wording.words).seats
        for side in range(table.sides):
            for seat in table.seats_of(side):
                team = "" if table.solo else f"Team {side + 1}: "
                fields[f"seat{seat}"] = seat_field(team + called[seat])
                self.initial[f"seat{seat}"] = names[seat]
        return fields

    @property
    def renamed(self) -> dict[int, str]:
        seats = range(self.card.setup.table.seats)
        changed = [seat for seat in seats if f"seat{seat}" in self.changed_data]
        return {seat: self.cleaned_data[f"seat{seat}"] for seat in changed}


class SubstituteForm(CardForm):
    def build(self, card: Scorecard) -> dict[str, forms.Field]:
        return {
            "seat": one_of("Who is leaving", card.wording.seats),
            "name": seat_field("Who takes over"),
        }


class ChairsForm(CardForm):
    def build(self, card: Scorecard) -> dict[str, forms.Field]:
        return {
            "one": one_of("This player", card.wording.seats),
            "other": one_of("changes chairs with", card.wording.seats),
        }

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["one"] == self.cleaned_data["other"]:
            self.add_error("other", "Choose two different players.")


class PaperForm(CardForm):
    def build(self, card: Scorecard) -> dict[str, forms.Field]:
        setup, words = card.setup, card.wording.words
        rules = setup.rules
        asked = {"score": ("score", -MOST_TOTAL, MOST_TOTAL)}
        asked["bags"] = (f"{words.bag}s", 0, (rules.bag_limit or MOST_HANDS + 1) - 1)
        if rules.sets_to_lose:
            asked["sets"] = ("sets", 0, rules.sets_to_lose - 1)
        if rules.sets_in_a_row_to_lose:
            asked["sets_in_a_row"] = ("sets in a row", 0, rules.sets_in_a_row_to_lose - 1)
        most = (rules.hand_limit or MOST_HANDS + 1) - 1
        fields: dict[str, forms.Field] = {
            "hands": NumberField(
                "Hands played on paper", 0, most, initial=setup.hands_before or None
            )
        }
        for side, (name, start) in enumerate(zip(card.wording.sides, setup.starts, strict=True)):
            for part, (label, least, most) in asked.items():
                fields[f"{part}{side}"] = NumberField(
                    f"{name}: {label}",
                    least,
                    most,
                    required=False,
                    placeholder="0",
                    initial=getattr(start, part) or None,
                )
        return fields

    @property
    def starts(self) -> list[RunningScore]:
        return [
            start._replace(
                **{
                    part: self.cleaned_data[f"{part}{side}"] or 0
                    for part in RunningScore._fields
                    if f"{part}{side}" in self.cleaned_data
                }
            )
            for side, start in enumerate(self.card.setup.starts)
        ]


class TargetForm(Form):
    target = NumberField("Another target", 1, MOST_POINTS)

"""What happens at real tables, each a small form behind the menu."""

from typing import Any

from django import forms

from games.access import Ability, Visit
from games.core.deals import Deal
from games.core.document.schema import MOST_TOTAL
from games.core.hands import Adjustment, Penalty
from games.core.names import name_key
from games.core.rules import MOST_HANDS, MOST_POINTS
from games.core.scoring import RunningScore
from games.models import Match, Player
from games.services.groups import players
from games.services.play import hands, matches, seating
from games.services.store.scoring import Scorecard
from games.services.store.write import Author
from games.web.shared.fields import EditForm, Form, NumberField, note_field, one_of, seat_field
from games.web.table.forms.keypad import DEAL_NAME

Fields = dict[str, forms.Field]


class DialogForm(Form):
    """A form about one match. `dialogs.form_dialog` is the view of them all."""

    template: str
    needs: Ability = "score"
    came_from = ""

    def __init__(self, visit: Visit, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.visit, self.card = visit, visit.card
        self.fields.update(self.build(visit.card))

    def build(self, card: Scorecard) -> Fields:
        return {}

    def save(self, match: Match, author: Author) -> None:
        raise NotImplementedError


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


class RenegeForm(DialogForm):
    template = "table/forms/renege.html"

    def build(self, card: Scorecard) -> Fields:
        return {
            "side": one_of("Who reneged", card.wording.sides),
            "deal": _hand_field(card, _latest_played(card)),
        }

    def save(self, match: Match, author: Author) -> None:
        hands.renege(match, author, self.cleaned_data["deal"], self.cleaned_data["side"])


class PenaltyForm(DialogForm):
    template = "table/forms/penalty.html"

    def build(self, card: Scorecard) -> Fields:
        label, most = card.wording.words.fill("{Trick}s docked"), card.setup.full_hand
        return {
            "side": one_of("Who is penalised", card.wording.sides),
            "tricks": NumberField(label, 1, most, initial=min(3, most)),
            "note": note_field("Why"),
            "deal": _hand_field(card, _latest_played(card)),
        }

    def save(self, match: Match, author: Author) -> None:
        data = self.cleaned_data
        penalty = Penalty(data["side"], data["tricks"], data["note"])
        hands.penalise(match, author, data["deal"], penalty)


class AdjustmentForm(DialogForm):
    template = "table/forms/adjust.html"

    def build(self, card: Scorecard) -> Fields:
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

    def save(self, match: Match, author: Author) -> None:
        data = self.cleaned_data
        points = data["sign"] * abs(data["points"])
        hands.adjust(match, author, data["deal"], Adjustment(data["side"], points, data["note"]))


class MisdealForm(DialogForm):
    """Names the deal that was in play when the form was shown."""

    template = "table/forms/misdeal.html"

    def build(self, card: Scorecard) -> Fields:
        name = card.game.open_deal.name
        return {"deal": forms.RegexField(DEAL_NAME, initial=name, widget=forms.HiddenInput)}

    def save(self, match: Match, author: Author) -> None:
        hands.misdeal(match, author, self.cleaned_data["deal"])


class DealerForm(MisdealForm):
    template = "table/forms/dealer.html"

    def build(self, card: Scorecard) -> Fields:
        dealer = one_of(
            "Who deals this hand", card.wording.seats, initial=card.game.open_deal.dealer
        )
        return super().build(card) | {"dealer": dealer}

    def save(self, match: Match, author: Author) -> None:
        hands.set_dealer(match, author, self.cleaned_data["deal"], self.cleaned_data["dealer"])


class _NamingForm(DialogForm):
    @property
    def is_guest(self) -> bool:
        return "manage" not in self.visit.can

    @property
    def regulars(self) -> list[Player]:
        """A guest at one match is not shown who else is in the group, and could not seat them."""
        return [] if self.is_guest else players.regulars(self.card.match.group)


class NamesForm(EditForm, _NamingForm):
    template = "table/forms/names.html"

    def build(self, card: Scorecard) -> Fields:
        fields: Fields = {}
        table, names = card.setup.table, card.people.names_at()
        called = card.people.wording(card.wording.words).seats
        for side in range(table.sides):
            for seat in table.seats_of(side):
                team = "" if table.solo else f"Team {side + 1}: "
                fields[f"seat{seat}"] = seat_field(team + called[seat])
                self.initial[f"seat{seat}"] = names[seat]
        return fields

    def save(self, match: Match, author: Author) -> None:
        renamed = {
            int(name.removeprefix("seat")): self.cleaned_data[name]
            for name in self.changed_data
            if name != "shown"
        }
        seating.name_seats(match, author, renamed, as_labels=self.is_guest)


class SubstituteForm(_NamingForm):
    template = "table/forms/substitute.html"

    def build(self, card: Scorecard) -> Fields:
        return {
            "seat": one_of("Who is leaving", card.wording.seats),
            "name": seat_field("Who takes over"),
        }

    def save(self, match: Match, author: Author) -> None:
        seating.substitute(match, author, **self.cleaned_data, as_label=self.is_guest)


class ChairsForm(DialogForm):
    template = "table/forms/chairs.html"

    def build(self, card: Scorecard) -> Fields:
        return {
            "one": one_of("This player", card.wording.seats),
            "other": one_of("changes chairs with", card.wording.seats),
        }

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["one"] == self.cleaned_data["other"]:
            self.add_error("other", "Choose two different players.")

    @property
    def order(self) -> list[str]:
        return [self.card.wording.seats[seat] for seat in self.card.setup.seating]

    def save(self, match: Match, author: Author) -> None:
        seating.swap_chairs(match, author, **self.cleaned_data)


class PaperForm(DialogForm):
    template = "table/forms/paper.html"

    def build(self, card: Scorecard) -> Fields:
        setup, words = card.setup, card.wording.words
        rules = setup.rules
        asked = {"score": ("score", -MOST_TOTAL, MOST_TOTAL)}
        asked["bags"] = (f"{words.bag}s", 0, (rules.bag_limit or MOST_HANDS + 1) - 1)
        if rules.sets_to_lose:
            asked["sets"] = ("sets", 0, rules.sets_to_lose - 1)
        if rules.sets_in_a_row_to_lose:
            asked["sets_in_a_row"] = ("sets in a row", 0, rules.sets_in_a_row_to_lose - 1)
        most = (setup.last_hand or MOST_HANDS + 1) - 1
        fields: Fields = {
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

    def save(self, match: Match, author: Author) -> None:
        data, starts = self.cleaned_data, []
        for side, start in enumerate(self.card.setup.starts):
            parts = [data.get(f"{part}{side}", old) for part, old in start._asdict().items()]
            starts.append(RunningScore(*(number or 0 for number in parts)))
        matches.pick_up(match, author, data["hands"], starts)


class ConfirmNamesForm(DialogForm):
    template = "table/forms/confirm_names.html"
    needs = "manage"

    @property
    def labels(self) -> list[tuple[str, bool]]:
        """Each with whether the group has a player of that name."""
        known = {player.key for player in players.known(self.card.match.group)}
        return [(label, name_key(label) in known) for label in seating.labels(self.card)]

    def save(self, match: Match, author: Author) -> None:
        seating.confirm_labels(match, author)


class EndForm(DialogForm):
    template = "table/dialogs/end.html"

    def save(self, match: Match, author: Author) -> None:
        matches.end(match, author, "abandoned" if "abandon" in self.data else "ended")


class PlayOnForm(DialogForm):
    template = "table/dialogs/play_on.html"
    needs = "change rules"
    target = NumberField("Another target", 1, MOST_POINTS)

    @property
    def targets(self) -> list[int]:
        return matches.higher_targets(self.card)

    def save(self, match: Match, author: Author) -> None:
        matches.play_on(match, author, self.cleaned_data["target"])

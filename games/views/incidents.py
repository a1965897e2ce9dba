"""What happens at real tables, each a small form behind the menu."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import access
from games.access import Visit
from games.core.names import name_key
from games.forms import table as forms
from games.forms.fields import Form
from games.models import Player, Role
from games.services import hands, matches, players, seating
from games.services.scoring import current_scorecard
from games.views.common import author, form_sheet, open_card, posted, sheet
from games.views.once import lands_once


@require_safe
def menu(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key)
    return sheet(
        request,
        visit,
        "menu",
        in_play=not card.sheet.result,
        has_hands=bool(card.game.deals),
        labels=seating.labels(card),
    )


@lands_once
def renege(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.RenegeForm) -> None:
        data = form.cleaned_data
        hands.renege(visit.match, author(request), data["deal"], data["side"])

    return form_sheet(request, visit, card, forms.RenegeForm(card, posted(request)), save, "renege")


@lands_once
def adjust(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.AdjustmentForm) -> None:
        hands.adjust(visit.match, author(request), form.cleaned_data["deal"], form.adjustment)

    return form_sheet(
        request, visit, card, forms.AdjustmentForm(card, posted(request)), save, "adjust"
    )


@lands_once
def misdeal(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.DealForm) -> None:
        hands.misdeal(visit.match, author(request), form.cleaned_data["deal"])

    return form_sheet(request, visit, card, forms.DealForm(card, posted(request)), save, "misdeal")


@lands_once
def dealer(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.DealerForm) -> None:
        data = form.cleaned_data
        hands.set_dealer(visit.match, author(request), data["deal"], data["dealer"])

    return form_sheet(request, visit, card, forms.DealerForm(card, posted(request)), save, "dealer")


def _regulars(visit: Visit) -> list[Player]:
    """A guest at one match is not shown who else is in the group, and could not seat them."""
    return players.regulars(visit.match.group) if visit.can_manage else []


@lands_once
def names(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.NamesForm) -> None:
        seating.name_seats(
            visit.match, author(request), form.renamed, as_labels=not visit.can_manage
        )

    form = forms.NamesForm(card, posted(request))
    return form_sheet(request, visit, card, form, save, "names", regulars=_regulars(visit))


@lands_once
def confirm_names(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.managing(request, key)
    card = current_scorecard(visit.match)

    def save(form: Form) -> None:
        seating.confirm_labels(visit.match, author(request))

    known = {player.key for player in players.known(visit.match.group)}
    labels = [(label, name_key(label) in known) for label in seating.labels(card)]
    return form_sheet(
        request, visit, card, Form(posted(request)), save, "confirm_names", labels=labels
    )


@lands_once
def substitute(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.SubstituteForm) -> None:
        data = form.cleaned_data
        seating.substitute(
            visit.match, author(request), data["seat"], data["name"], as_label=not visit.can_manage
        )

    form = forms.SubstituteForm(card, posted(request))
    return form_sheet(request, visit, card, form, save, "substitute", regulars=_regulars(visit))


@lands_once
def chairs(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.ChairsForm) -> None:
        data = form.cleaned_data
        seating.swap_chairs(visit.match, author(request), data["one"], data["other"])

    order = [card.voice.seats[seat] for seat in card.setup.seating]
    form = forms.ChairsForm(card, posted(request))
    return form_sheet(request, visit, card, form, save, "chairs", order=order)


@lands_once
def paper(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.PaperForm) -> None:
        played = form.cleaned_data["hands"]
        matches.pick_up(visit.match, author(request), played, form.starts)

    return form_sheet(request, visit, card, forms.PaperForm(card, posted(request)), save, "paper")

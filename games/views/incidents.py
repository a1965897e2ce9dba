"""What happens at real tables, each a small form behind the menu."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.access import Visit
from games.forms import table as forms
from games.models import Player, Role
from games.services import hands, matches, players, seating
from games.views.common import author, form_sheet, open_card, posted, seen, sheet


@require_safe
def menu(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key)
    return sheet(
        request, visit, "menu", in_play=not card.sheet.result, has_hands=bool(card.game.deals)
    )


def renege(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.RenegeForm) -> None:
        data = form.cleaned_data
        hands.renege(visit.match, author(request), data["deal"], data["side"])

    return form_sheet(request, visit, card, forms.RenegeForm(card, posted(request)), save, "renege")


def adjust(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.AdjustmentForm) -> None:
        hands.adjust(visit.match, author(request), form.cleaned_data["deal"], form.adjustment)

    return form_sheet(
        request, visit, card, forms.AdjustmentForm(card, posted(request)), save, "adjust"
    )


def misdeal(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.DealForm) -> None:
        hands.misdeal(visit.match, author(request), form.cleaned_data["deal"])

    return form_sheet(request, visit, card, forms.DealForm(card, posted(request)), save, "misdeal")


def dealer(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.DealerForm) -> None:
        data = form.cleaned_data
        hands.set_dealer(visit.match, author(request), data["deal"], data["dealer"])

    return form_sheet(request, visit, card, forms.DealerForm(card, posted(request)), save, "dealer")


def _regulars(visit: Visit) -> list[Player]:
    """A guest at one match is not shown who else is in the group."""
    return players.regulars(visit.match.group) if visit.is_member else []


def names(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.NamesForm) -> None:
        seating.name_seats(visit.match, author(request), form.renamed)

    form = forms.NamesForm(card, posted(request))
    return form_sheet(request, visit, card, form, save, "names", regulars=_regulars(visit))


def substitute(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.SubstituteForm) -> None:
        data = form.cleaned_data
        seating.substitute(visit.match, author(request), seen(request), data["seat"], data["name"])

    form = forms.SubstituteForm(card, posted(request))
    return form_sheet(request, visit, card, form, save, "substitute", regulars=_regulars(visit))


def chairs(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.ChairsForm) -> None:
        data = form.cleaned_data
        seating.swap_chairs(visit.match, author(request), seen(request), data["one"], data["other"])

    order = [card.voice.seats[seat] for seat in card.setup.seating]
    form = forms.ChairsForm(card, posted(request))
    return form_sheet(request, visit, card, form, save, "chairs", order=order)


def paper(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.PaperForm) -> None:
        played = form.cleaned_data["hands"]
        matches.pick_up(visit.match, author(request), seen(request), played, form.starts)

    return form_sheet(request, visit, card, forms.PaperForm(card, posted(request)), save, "paper")

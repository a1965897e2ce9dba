"""What happens at real tables, each a small form behind the menu."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import access
from games.access import Visit
from games.core.names import name_key
from games.models import Player, Role
from games.services.groups import players
from games.services.play import hands, matches, seating
from games.services.store.scoring import current_scorecard
from games.web.shared.answers import author, dialog, form_dialog, open_card, posted
from games.web.shared.fields import Form
from games.web.shared.once import lands_once
from games.web.table.forms import dialogs as forms


@require_safe
def menu(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key)
    return dialog(
        request,
        visit,
        "table/dialogs/menu.html",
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

    return form_dialog(
        request,
        visit,
        card,
        forms.RenegeForm(card, posted(request)),
        save,
        "table/incidents/renege.html",
    )


@lands_once
def adjust(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.AdjustmentForm) -> None:
        hands.adjust(visit.match, author(request), form.cleaned_data["deal"], form.adjustment)

    return form_dialog(
        request,
        visit,
        card,
        forms.AdjustmentForm(card, posted(request)),
        save,
        "table/incidents/adjust.html",
    )


@lands_once
def misdeal(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.DealForm) -> None:
        hands.misdeal(visit.match, author(request), form.cleaned_data["deal"])

    return form_dialog(
        request,
        visit,
        card,
        forms.DealForm(card, posted(request)),
        save,
        "table/incidents/misdeal.html",
    )


@lands_once
def dealer(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.DealerForm) -> None:
        data = form.cleaned_data
        hands.set_dealer(visit.match, author(request), data["deal"], data["dealer"])

    return form_dialog(
        request,
        visit,
        card,
        forms.DealerForm(card, posted(request)),
        save,
        "table/incidents/dealer.html",
    )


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
    return form_dialog(
        request, visit, card, form, save, "table/incidents/names.html", regulars=_regulars(visit)
    )


@lands_once
def confirm_names(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.managing(request, key)
    card = current_scorecard(visit.match)

    def save(form: Form) -> None:
        seating.confirm_labels(visit.match, author(request))

    known = {player.key for player in players.known(visit.match.group)}
    labels = [(label, name_key(label) in known) for label in seating.labels(card)]
    return form_dialog(
        request,
        visit,
        card,
        Form(posted(request)),
        save,
        "table/incidents/confirm_names.html",
        labels=labels,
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
    return form_dialog(
        request,
        visit,
        card,
        form,
        save,
        "table/incidents/substitute.html",
        regulars=_regulars(visit),
    )


@lands_once
def chairs(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.ChairsForm) -> None:
        data = form.cleaned_data
        seating.swap_chairs(visit.match, author(request), data["one"], data["other"])

    order = [card.wording.seats[seat] for seat in card.setup.seating]
    form = forms.ChairsForm(card, posted(request))
    return form_dialog(request, visit, card, form, save, "table/incidents/chairs.html", order=order)


@lands_once
def paper(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: forms.PaperForm) -> None:
        played = form.cleaned_data["hands"]
        matches.pick_up(visit.match, author(request), played, form.starts)

    return form_dialog(
        request,
        visit,
        card,
        forms.PaperForm(card, posted(request)),
        save,
        "table/incidents/paper.html",
    )

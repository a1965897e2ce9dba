"""One match looked back on, with its date, note and deletion."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games import access
from games.access import Membership
from games.models import Role
from games.services.play import matches, seating
from games.web.review.forms.history import CorrectResultForm, DetailsForm
from games.web.review.presenters.report import report as report_of
from games.web.shared.answers import author, form_dialog, form_status, open_card, posted, saved
from games.web.shared.once import lands_once
from games.web.table.presenters import board


@lands_once
def report(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER if request.method == "POST" else Role.WATCHER)
    match = visit.match
    form = DetailsForm(posted(request), initial={"night": match.night, "note": match.note})
    if saved(
        request,
        form,
        lambda form: matches.set_date_and_note(match, author(request), **form.cleaned_data),
    ):
        return redirect("report", key)
    context = {
        "member": Membership(match.group, visit.group_role) if visit.group_role else None,
        "tab": "history",
        "visit": visit,
        "match": match,
        "card": card,
        "words": match.group.words,
        "tiles": board.tiles(card),
        "form": form,
        "labels": seating.labels(card) if visit.can_manage and not match.deleted else [],
    }
    return render(
        request, "review/report.html", context | report_of(card), status=form_status(form)
    )


@lands_once
def correct_result(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: CorrectResultForm) -> None:
        matches.correct_result(visit.match, author(request), form.ending)

    return form_dialog(
        request,
        visit,
        card,
        CorrectResultForm(card, posted(request)),
        save,
        "table/dialogs/result.html",
        came_from=reverse("report", args=[key]),
    )


@require_POST
@lands_once
def delete(request: HttpRequest, key: str) -> HttpResponse:
    match = access.managing(request, key).match
    matches.set_details(match, author(request), "Deleted", deleted=True)
    return redirect("report", key)


@require_POST
@lands_once
def restore(request: HttpRequest, key: str) -> HttpResponse:
    match = access.managing(request, key).match
    matches.set_details(match, author(request), "Restored", deleted=False, called_off=False)
    messages.success(request, "The match is back, in the history and the stats.")
    return redirect("report", key)

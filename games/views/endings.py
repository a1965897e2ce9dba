"""Ending a match, reopening it, and playing another."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games import access
from games.access import Visit
from games.core.errors import Impossible
from games.forms.fields import Form
from games.forms.table import TargetForm
from games.models import Role
from games.services import matches
from games.views.common import author, done, form_sheet, leave_for, open_card, posted


def act(request: HttpRequest, visit: Visit, action: Callable[[], object]) -> HttpResponse:
    """For a lone button. Its refusal is shown on the table, since it has no form to go back to."""
    try:
        action()
    except Impossible as cause:
        messages.error(request, str(cause))
        return leave_for(request, visit.match.get_absolute_url())
    return done(request, visit)


def end(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: Form) -> None:
        matches.end(
            visit.match, author(request), "abandoned" if "abandon" in form.data else "ended"
        )

    return form_sheet(
        request,
        visit,
        card,
        Form(posted(request)),
        save,
        "end",
        has_scores=matches.has_scores(card),
    )


@require_POST
def resume(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key, Role.SCORER)
    return act(request, visit, lambda: matches.resume(visit.match, author(request)))


def play_on(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: TargetForm) -> None:
        matches.play_on(visit.match, author(request), form.cleaned_data["target"])

    targets = matches.higher_targets(card)
    return form_sheet(
        request, visit, card, TargetForm(posted(request)), save, "play_on", targets=targets
    )


@require_POST
def rematch(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key, Role.SCORER)
    try:
        match = matches.rematch(visit.match)
    except Impossible as cause:
        messages.error(request, str(cause))
        match = visit.match
    return leave_for(request, match.get_absolute_url())

"""Ending a match, reopening it, and playing another."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games import access
from games.access import Visit
from games.models import Role
from games.services.play import matches
from games.web.shared.answers import (
    author,
    form_dialog,
    leave_for,
    open_card,
    posted,
    pressed,
    pressed_at_table,
)
from games.web.shared.fields import Form
from games.web.shared.once import lands_once
from games.web.table.forms.dialogs import TargetForm


@lands_once
def end(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: Form) -> None:
        matches.end(
            visit.match, author(request), "abandoned" if "abandon" in form.data else "ended"
        )

    return form_dialog(
        request,
        visit,
        card,
        Form(posted(request)),
        save,
        "table/dialogs/end.html",
        has_scores=matches.has_scores(card),
    )


@require_POST
@lands_once
def resume(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key, Role.SCORER)
    return pressed_at_table(request, visit, lambda: matches.resume(visit.match, author(request)))


@lands_once
def play_on(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)

    def save(form: TargetForm) -> None:
        matches.play_on(visit.match, author(request), form.cleaned_data["target"])

    targets = matches.higher_targets(card)
    return form_dialog(
        request,
        visit,
        card,
        TargetForm(posted(request)),
        save,
        "table/dialogs/play_on.html",
        targets=targets,
    )


@require_POST
@lands_once
def rematch(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key, Role.SCORER)
    return play_again(request, visit)


def play_again(
    request: HttpRequest, visit: Visit, names: Callable[[], list[str]] = list
) -> HttpResponse:
    """On to the next game, even if another phone started it first."""
    pressed(request, lambda: matches.rematch(visit.match, names()))
    following = matches.latest_game(visit.match, visit.earliest_game) or visit.match
    return leave_for(request, following.get_absolute_url())

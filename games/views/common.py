"""How views answer: a sheet over the table for htmx, and the same as a whole page without it."""

import re
import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from games import access
from games.access import Membership, Visit
from games.core.errors import Impossible
from games.models import Role
from games.services import limits
from games.services.changes import Author
from games.services.scoring import Scorecard, current_scorecard
from games.services.snapshots import fingerprint

FormT = TypeVar("FormT", bound=forms.BaseForm)


def is_htmx(request: HttpRequest) -> bool:
    # A request can be refused before the middleware has seen it.
    return bool(getattr(request, "htmx", None))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def author(request: HttpRequest) -> Author:
    sent = request.POST.get("request", "")
    known = re.fullmatch(r"[A-Za-z0-9_-]{1,40}", sent)
    return Author(sent if known else secrets.token_hex(12), access.phone_of(request).id)


def seen(request: HttpRequest) -> str:
    return request.POST.get("seen", "")


def may_make_group(request: HttpRequest) -> bool:
    return bool(settings.STRANGERS_MAKE_GROUPS or access.phone_of(request).owned_group)


def check_may_make_group(request: HttpRequest) -> None:
    if not may_make_group(request):
        raise PermissionDenied("New groups are closed on this server, so you need a link to one.")
    limits.count(limits.NEW_GROUPS, request.META["REMOTE_ADDR"])


def open_card(
    request: HttpRequest, key: str, needs: Role = Role.WATCHER
) -> tuple[Visit, Scorecard]:
    visit = access.visit(request, key, needs)
    card = current_scorecard(visit.match)
    return visit._replace(match=card.match), card


def sheet(
    request: HttpRequest, visit: Visit, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    shared = {
        "layout": "partials/sheet.html" if is_htmx(request) else "sheet.html",
        "visit": visit,
        "match": visit.match,
        "words": visit.match.group.words,
    }
    return render(request, f"sheets/{template}.html", shared | context, status=status)


def group_page(
    request: HttpRequest,
    member: Membership,
    tab: str,
    template: str,
    context: Mapping[str, Any],
    status: int = 200,
) -> HttpResponse:
    shared = {
        "member": member,
        "group": member.group,
        "tab": tab,
        "page": template,
        "words": member.group.words,
    }
    return render(request, f"{template}.html", {**shared, **context}, status=status)


def done(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Back to the table."""
    if is_htmx(request):
        return trigger_client_event(HttpResponse(status=204), "sheet:done")
    return redirect(visit.match)


def leave_for(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def saved(form: FormT, save: Callable[[FormT], object]) -> bool:
    """Whether the form was valid and `save` took it. A refusal becomes the form's error."""
    if not form.is_valid():
        return False
    try:
        save(form)
    except Impossible as cause:
        form.add_error(None, str(cause))
    return not form.errors


def form_status(form: forms.BaseForm) -> int:
    return 422 if form.errors else 200


def form_sheet(
    request: HttpRequest,
    visit: Visit,
    card: Scorecard,
    form: FormT,
    save: Callable[[FormT], object],
    template: str,
    **context: Any,
) -> HttpResponse:
    if saved(form, save):
        return done(request, visit)
    context |= {"form": form, "card": card, "seen": fingerprint(card)}
    return sheet(request, visit, template, form_status(form), **context)

"""The table screen, its big-screen twin, and the keypad's writes."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.access import Visit
from games.core.errors import Impossible
from games.core.text.rulecard import deck
from games.models import Role
from games.services.play import hands, matches, seating
from games.services.store import write as changes
from games.services.store.cache import Recent
from games.services.store.scoring import Scorecard, current_scorecard
from games.services.store.write import Clash, Stale
from games.web.shared.answers import author, is_htmx
from games.web.shared.release import release
from games.web.table.forms.dialogs import TapForm
from games.web.table.presenters import board, keys, ledger
from games.web.table.presenters.next_game import series_line
from games.web.table.presenters.pad import chosen_ask, pad
from games.web.table.presenters.plan import keypad_plan

_rendered: Recent[tuple[int, str, bool], str] = Recent(200)


@require_safe
@ensure_csrf_cookie
def table(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key)
    return _show(request, visit, current_scorecard(visit.match))


@require_safe
def screen(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key)
    card = current_scorecard(visit.match)
    context = _context(visit._replace(role=Role.WATCHER), card, "", "screen")
    return render(
        request, "table/partials/screen.html" if is_htmx(request) else "table/screen.html", context
    )


@require_POST
def tap(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key, Role.SCORER)
    by = author(request)
    if not is_htmx(request):
        # Without the script every key on a page shares one id, yet another key is another write.
        by = by._replace(
            request=f"{by.request}-{request.POST.get('value', '')[:20].encode().hex()[:20]}"
        )
    return _write(request, visit, lambda: hands.tap(visit.match, by, TapForm(request.POST).tap()))


@require_POST
def undo(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key, Role.SCORER)
    change = request.POST.get("change", "")
    return _write(request, visit, lambda: changes.undo(visit.match, author(request), change))


@require_POST
def redo(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key, Role.SCORER)
    change = request.POST.get("change", "")
    return _write(request, visit, lambda: changes.redo(visit.match, author(request), change))


def _write(request: HttpRequest, visit: Visit, write: Callable[[], Scorecard]) -> HttpResponse:
    try:
        card = write()
    except Impossible as cause:
        refusal = {
            "message": str(cause),
            "theirs": cause.theirs if isinstance(cause, Clash) else None,
        }
        status = 409 if isinstance(cause, Stale) else 422
        return _show(request, visit, current_scorecard(visit.match), refusal, status)
    return _show(request, visit, card) if is_htmx(request) else redirect(visit.match)


def _show(
    request: HttpRequest,
    visit: Visit,
    card: Scorecard,
    refusal: dict[str, str | None] | None = None,
    status: int = 200,
) -> HttpResponse:
    ask = request.GET.get("ask", "")
    is_mid_game = card.sheet.hands and not (card.sheet.result or card.match.deleted)
    if is_htmx(request) and is_mid_game and not (refusal or ask):
        return HttpResponse(_mid_game(visit, card))
    context = _context(visit, card, ask, "table")
    context["plan"]["refusal"] = refusal
    if is_htmx(request):
        return render(request, "table/partials/table.html", context, status=status)
    return render(request, "table/table.html", context | {"refusal": refusal}, status=status)


def _mid_game(visit: Visit, card: Scorecard) -> str:
    """Every phone at the table asks for the same partials within a second, so they are rendered
    once. They hold nothing of one phone's: the script sends its CSRF token as a header."""
    key = (card.match.pk, card.match.stamp, visit.can_score)
    if (partials := _rendered.get(key)) is None:
        partials = _rendered[key] = render_to_string(
            "table/partials/table.html", _context(visit, card, "", "table")
        )
    return partials


def _context(visit: Visit, card: Scorecard, ask: str, view: str) -> dict[str, Any]:
    match, result = card.match, card.sheet.result
    in_play = not result and not match.deleted
    is_between_games = bool(result) or not card.sheet.hands
    chosen = (
        chosen_ask(card.setup, card.game.open_deal, ask) if in_play and visit.can_score else None
    )
    following = (
        matches.latest_game(match, visit.earliest_game) if result or match.called_off else None
    )
    plan = {
        "stamp": match.stamp,
        "version": match.version,
        "release": release(),
        "over": not in_play,
        "calledOff": match.called_off,
        "ask": str(chosen or ""),
        "next": following and reverse(view, args=[following.key]),
        "announcement": board.announcement(card),
    }
    context = {
        "visit": visit,
        "match": match,
        "url": match.get_absolute_url(),
        "card": card,
        "plan": plan,
        "heading": board.heading(card),
        "tiles": board.tiles(card),
        "ledger": ledger.lines_of(card),
        "shape": keys.shape(card.setup),
        "deck": deck(card.setup),
        "dealer": card.wording.seats[card.game.open_deal.dealer],
        "has_guests": None in card.people.names_at(),
        "pad": pad(card, chosen, looks_ahead=visit.can_score and match.shows_outlook)
        if in_play
        else None,
        "seen": match.version,
        "series": series_line(card, visit.earliest_game) if is_between_games else "",
        "labels": seating.labels(card)
        if is_between_games and visit.can_manage and not match.deleted
        else [],
    }
    if result:
        context |= {
            "verdict": card.wording.verdict(result),
            "reason": board.reason(card),
            "following": following,
            "can_play_on": bool(matches.higher_targets(card)),
            "can_resume": matches.can_resume(card),
            "prompt_owner": visit.role == Role.OWNER and not match.group.owner_prompted,
        }
    if visit.can_score:
        stacks = changes.stacks(match)
        plan |= keypad_plan(card, stacks)
        context |= {"undo": next(iter(stacks.undo), None), "redo": next(iter(stacks.redo), None)}
    return context

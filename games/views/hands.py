"""One hand's sheet: its score explained, and the questions of a correction."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.access import Visit
from games.core.corrections import AskNumber, AskWhose, correct
from games.core.deals import Deal
from games.core.errors import Impossible
from games.core.prompts import displaced, tricks_left
from games.models import Role
from games.screens import keys, ledger
from games.screens.keys import Ask
from games.services import hands
from games.services.changes import check_unchanged
from games.services.scoring import Scorecard
from games.services.snapshots import fingerprint
from games.views.common import author, done, open_card, seen, sheet


def _deal(card: Scorecard, position: int) -> Deal:
    if not 1 <= position <= card.game.open_deal.position:
        raise Http404
    return card.game.deal(position)


def _hand_sheet(
    request: HttpRequest, visit: Visit, card: Scorecard, deal: Deal, error: str = ""
) -> HttpResponse:
    voice, rows = card.voice_at(deal), card.sheet.rows[deal.position - 1 : deal.position]
    return sheet(
        request,
        visit,
        "hand",
        422 if error else 200,
        error=error,
        deal=deal,
        number=card.setup.number(deal),
        dealer=voice.brief().seats[deal.dealer],
        accounts=ledger.accounts(card, deal),
        incidents=ledger.incidents(voice, deal),
        irregular=[reason for row in rows for _, reason in row.irregular],
        seen=fingerprint(card, deal),
    )


@require_safe
def hand(request: HttpRequest, key: str, position: int) -> HttpResponse:
    visit, card = open_card(request, key)
    return _hand_sheet(request, visit, card, _deal(card, position))


@require_http_methods(["GET", "POST"])
def correction(request: HttpRequest, key: str, position: int) -> HttpResponse:
    """Each answer comes back with those before it. Nothing is saved until no question is left."""
    visit, card = open_card(request, key, Role.SCORER)
    deal = _deal(card, position)
    sent = request.POST if request.method == "POST" else request.GET
    answers = request.POST.getlist("value")
    if visit.match.changes.filter(request=author(request).request).exists():
        return done(request, visit)
    try:
        ask = Ask.parse(sent.get("ask", ""))
        if answers:
            check_unchanged(seen(request), fingerprint(card, deal))
        step = correct(card.setup, deal, ask.slot, answers)
        if isinstance(step, Deal):
            hands.save_correction(
                visit.match, author(request), deal.name, seen(request), ask.slot, answers
            )
            return done(request, visit)
    except Impossible as cause:
        return _hand_sheet(request, visit, card, deal, str(cause))
    context: dict[str, Any] = {
        "deal": deal,
        "number": card.setup.number(deal),
        "ask": ask,
        "answers": answers,
    }
    context |= _question(card, deal, ask, step, is_first=not answers)
    return sheet(request, visit, "correction", 200, seen=fingerprint(card, deal), **context)


def _question(
    card: Scorecard, deal: Deal, ask: Ask, step: AskNumber | AskWhose, *, is_first: bool
) -> dict[str, Any]:
    setup, voice = card.setup, card.voice_at(deal)
    if isinstance(step, AskWhose):
        trick = voice.words.trick
        prompt = f"Whose {trick} was it?" if step.gains else f"Who took one {trick} fewer?"
        return {
            "prompt": prompt,
            "aside": f"{step.to_place} to place, one at a time" if step.to_place > 1 else "",
            "choices": [(str(who), voice.name(who)) for who in step.choices],
        }
    slot = step.slot
    if slot.asks == "took":
        most = step.most if setup.is_finished(deal) else tricks_left(setup, deal, slot.who)
        offered = keys.count_keys(setup, most)
    else:
        offered = keys.bid_keys(setup, deal, ask if is_first else Ask(slot), plain=not is_first)
    blind = " blind" if is_first and ask.blind else ""
    was = displaced(deal, slot) if is_first else ""
    return {
        "prompt": f"{voice.name(slot.who)} {slot.asks}{blind}…",
        "aside": f"Now {was}" if was else "Needed to score the change",
        "asks": slot.asks,
        "keys": offered,
        "columns": keys.shape(setup).columns,
    }


@require_POST
def strike(request: HttpRequest, key: str, position: int, incident: int) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)
    deal = _deal(card, position)
    try:
        hands.strike(visit.match, author(request), deal.name, seen(request), incident)
    except Impossible as cause:
        return _hand_sheet(request, visit, card, deal, str(cause))
    return done(request, visit)


@require_safe
def corrections(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key)
    return sheet(request, visit, "corrections", corrections=ledger.corrections(card))

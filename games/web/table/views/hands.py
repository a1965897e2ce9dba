"""One hand's sheet: its score explained, and the questions of a correction."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.access import Visit
from games.core.deals import Deal, Slot
from games.core.entry.corrections import AskNumber, AskWhose, correct
from games.core.entry.prompts import displaced, enter, open_slots, tricks_left
from games.core.entry.renumbering import missed_deal
from games.core.errors import Impossible
from games.models import Role
from games.services.play import hands
from games.services.store.scoring import Scorecard
from games.services.store.write import check_seen
from games.web.shared.answers import author, dialog, done, open_card, refusal_of
from games.web.shared.once import check_not_saved_before, lands_once
from games.web.table.presenters import corrections as listed_corrections
from games.web.table.presenters import keys, ledger
from games.web.table.presenters.keys import Ask
from games.web.table.presenters.pad import chosen_ask


def _deal(card: Scorecard, position: int) -> Deal:
    if not 1 <= position <= card.game.open_deal.position:
        raise Http404
    return card.game.deal(position)


def _hand_dialog(
    request: HttpRequest, visit: Visit, card: Scorecard, deal: Deal, error: str = ""
) -> HttpResponse:
    wording, counted = card.wording_at(deal), card.sheet.hands[deal.position - 1 : deal.position]
    return dialog(
        request,
        visit,
        "table/dialogs/hand.html",
        422 if error else 200,
        error=error,
        deal=deal,
        number=card.setup.number(deal),
        dealer=wording.brief().seats[deal.dealer],
        accounts=ledger.accounts(card, deal),
        incidents=ledger.incidents(wording, deal),
        irregular=[reason for played in counted for _, reason in played.irregular],
        is_finished=card.setup.is_finished(deal),
        can_insert_before=not (card.setup.bids_itself(deal) or card.setup.is_result_only),
    )


@require_safe
def hand(request: HttpRequest, key: str, position: int) -> HttpResponse:
    visit, card = open_card(request, key)
    return _hand_dialog(request, visit, card, _deal(card, position))


@require_http_methods(["GET", "POST"])
@lands_once
def correction(request: HttpRequest, key: str, position: int) -> HttpResponse:
    """Each answer comes back with those before it. Nothing is saved until no question is left."""
    visit, card = open_card(request, key, Role.SCORER)
    deal = _deal(card, position)
    sent = request.POST if request.method == "POST" else request.GET
    answers = request.POST.getlist("value")
    try:
        check_not_saved_before(request)
        check_seen(card.match, author(request))
        ask = Ask.parse(sent.get("ask", ""))
        step = correct(card.setup, deal, ask.slot, answers)
        if isinstance(step, Deal):
            hands.save_correction(visit.match, author(request), deal.name, ask.slot, answers)
            return done(request, visit)
    except Impossible as cause:
        return _hand_dialog(request, visit, card, deal, str(cause))
    context: dict[str, Any] = {
        "title": f"Correct hand {card.setup.number(deal)}",
        "position": position,
        "ask": ask,
        "answers": answers,
    }
    context |= _question(card, deal, ask, step, is_first=not answers)
    return dialog(request, visit, "table/dialogs/correction.html", 200, **context)


def _question(
    card: Scorecard, deal: Deal, ask: Ask, step: AskNumber | AskWhose, *, is_first: bool
) -> dict[str, Any]:
    setup, wording = card.setup, card.wording_at(deal)
    if isinstance(step, AskWhose):
        trick = wording.words.trick
        prompt = f"Whose {trick} was it?" if step.gains else f"Who took one {trick} fewer?"
        return {
            "prompt": prompt,
            "aside": f"{step.to_place} to place, one at a time" if step.to_place > 1 else "",
            "choices": [(str(who), wording.name(who)) for who in step.choices],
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
        "prompt": f"{wording.name(slot.who)} {slot.asks}{blind}…",
        "aside": f"Now {was}" if was else "Needed to score the change",
        "asks": slot.asks,
        "keys": offered,
        "columns": keys.shape(setup).columns,
    }


@require_POST
@lands_once
def strike(request: HttpRequest, key: str, position: int, incident: int) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)
    deal = _deal(card, position)
    return _button(
        request,
        visit,
        card,
        deal,
        lambda: hands.strike(visit.match, author(request), deal.name, incident),
    )


@require_POST
@lands_once
def remove(request: HttpRequest, key: str, position: int) -> HttpResponse:
    visit, card = open_card(request, key, Role.SCORER)
    deal = _deal(card, position)
    return _button(
        request, visit, card, deal, lambda: hands.remove(visit.match, author(request), position)
    )


def _button(
    request: HttpRequest, visit: Visit, card: Scorecard, deal: Deal, save: Callable[[], object]
) -> HttpResponse:
    if cause := refusal_of(request, save):
        return _hand_dialog(request, visit, card, deal, str(cause))
    return done(request, visit)


@require_http_methods(["GET", "POST"])
@lands_once
def insert(request: HttpRequest, key: str, position: int) -> HttpResponse:
    """Asks for a missed hand as the keypad would, and saves it once it is whole."""
    visit, card = open_card(request, key, Role.SCORER)
    setup, displaced_deal = card.setup, _deal(card, position)
    sent = request.POST if request.method == "POST" else request.GET
    entered = sent.getlist("entered")
    try:
        check_not_saved_before(request)
        check_seen(card.match, author(request))
        if "value" in request.POST:
            entered.append(f"{Ask.parse(sent.get('ask', '')).slot} {sent['value']}")
        deal = _entered(card, missed_deal(card.game, position), entered)
        if setup.is_finished(deal) and request.method == "POST":
            hands.insert(visit.match, author(request), deal)
            return done(request, visit)
    except Impossible as cause:
        return _hand_dialog(request, visit, card, displaced_deal, str(cause))
    if setup.is_finished(deal):
        raise Http404
    ask = chosen_ask(setup, deal, request.GET.get("ask", "")) or Ask(open_slots(setup, deal)[0])
    question = _question(card, deal, ask, AskNumber(ask.slot, setup.tricks), is_first=True)
    wording = card.wording_at(deal).brief()
    so_far = ", ".join(
        wording.entry(Slot.parse(slot), value) for slot, value in deal.entries.items()
    )
    context = question | {
        "title": f"Insert hand {setup.number(deal)}",
        "position": position,
        "ask": ask,
        "entered": entered,
        "aside": so_far or "Nothing is saved until the hand is whole",
    }
    return dialog(request, visit, "table/dialogs/correction.html", 200, **context)


def _entered(card: Scorecard, deal: Deal, entered: list[str]) -> Deal:
    """Each entry is a slot and its value, as in `bid.0.2 blind nil`."""
    for entry in entered:
        if card.setup.is_finished(deal):
            raise Impossible("That hand was already whole.")
        slot, _, value = entry.partition(" ")
        deal = enter(card.setup, deal, Slot.parse(slot), value)
    return deal


@require_safe
def corrections(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key)
    return dialog(
        request,
        visit,
        "table/dialogs/corrections.html",
        corrections=listed_corrections.corrections(card),
    )

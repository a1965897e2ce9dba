"""The rule card, a match's rules changed mid-game, and a group's saved rules."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.core.replay import replay
from games.core.rules import Rules
from games.core.text.rulecard import rule_card
from games.models import Role
from games.services.groups import rulesets
from games.services.play import matches
from games.web.shared.answers import (
    author,
    dialog,
    done,
    form_status,
    group_page,
    open_card,
    posted,
    pressed_at_table,
    refusal_of,
    saved,
)
from games.web.shared.once import lands_once
from games.web.shared.rules_form import NamedRulesForm, RulesForm, differences


@require_safe
def card(request: HttpRequest, key: str) -> HttpResponse:
    visit, card = open_card(request, key)
    return dialog(
        request,
        visit,
        "table/dialogs/rules.html",
        sections=rule_card(card.setup, card.wording.words),
    )


@lands_once
def change(request: HttpRequest, key: str) -> HttpResponse:
    """The form, then a preview of the new totals, and only then the change."""
    visit, card = open_card(request, key, Role.SCORER)
    old, words = card.setup.rules, card.wording.words
    form = RulesForm(
        old,
        words,
        posted(request),
        prefix="rule",
        tricks=card.setup.table.tricks,
        seats=card.setup.table.seats,
    )
    context = {"form": form, "solo": card.setup.table.solo}

    def save() -> None:
        label = "; ".join(differences(old, form.rules, words))
        matches.change_rules(visit.match, author(request), form.rules, label)

    def check(form: RulesForm) -> None:
        matches.under_rules(card, form.rules)

    if "back" not in request.POST and saved(request, form, check):
        is_confirmed = "confirm" in request.POST
        # Refused, it is previewed again, for the game as it now stands.
        news = refusal_of(request, save) if is_confirmed else None
        if is_confirmed and not news:
            return done(request, visit)
        after = replay(matches.under_rules(card, form.rules))
        preview = {
            "news": news,
            "changes": differences(old, form.rules, words),
            "totals": list(zip(card.wording.sides, card.sheet.totals, after.totals, strict=True)),
            "verdict": card.wording.verdict(after.result) if after.result else "",
            "reopens": card.sheet.result and not after.result,
            "endless": not (form.rules.target or form.rules.hand_limit),
            "uncounted": len(after.uncounted),
        }
        return dialog(
            request,
            visit,
            "table/dialogs/rules_preview.html",
            422 if news else 200,
            **context,
            **preview,
        )
    return dialog(request, visit, "table/dialogs/rules_change.html", form_status(form), **context)


@require_POST
@lands_once
def outlook(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.visit(request, key, Role.SCORER)
    shown = request.POST.get("shown") == "yes"
    label = f"Outlook {'on' if shown else 'off'}"
    return pressed_at_table(
        request,
        visit,
        lambda: matches.set_details(visit.match, author(request), label, shows_outlook=shown),
    )


@lands_once
def rule_set(request: HttpRequest, group: int, pk: int | None = None) -> HttpResponse:
    member = access.membership(request, group, Role.SCORER)
    existing = get_object_or_404(member.group.rule_sets, pk=pk) if pk is not None else None
    if existing and "delete" in request.POST:
        existing.delete()
        messages.success(request, f"{existing} was deleted. Matches played by it keep their rules.")
        return redirect("group", group)
    last = rulesets.last_match(member.group)
    start = existing.rules if existing else last.rules if last else {}
    form = NamedRulesForm(
        Rules.model_validate(start),
        member.group.words,
        posted(request),
        prefix="rule",
        name_required=True,
        initial={"name": existing.name if existing else ""},
    )
    if saved(
        request,
        form,
        lambda form: rulesets.save(member.group, form.cleaned_data["name"], form.rules, existing),
    ):
        messages.success(request, "Saved. Matches already begun keep their own rules.")
        return redirect("group", group)
    context = {"form": form, "existing": existing}
    return group_page(
        request, member, "group", "groups/rule_set.html", context, status=form_status(form)
    )

"""The first page: games in progress, a new game, and recent ones."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.access import Membership
from games.core.table import TABLES, TWO_PAIRS
from games.core.text.wording import Words
from games.models import Group, Match, Role
from games.services.groups import groups, players, rulesets
from games.services.play import matches
from games.services.store.locks import locked
from games.web.groups.forms.setup import SetupForm
from games.web.shared.answers import (
    check_may_make_group,
    form_status,
    may_make_group,
    saved,
    seen,
    seen_for,
)
from games.web.shared.match_lines import listed
from games.web.shared.once import lands_once
from games.web.shared.rules_form import NamedRulesForm

_MOST_PLAYING, _MOST_RECENT = 20, 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    held = access.phone_of(request).groups
    return _page(request, access.membership(request, held[0].pk) if held else None)


@require_safe
def group_home(request: HttpRequest, group: int) -> HttpResponse:
    member = access.membership(request, group)
    access.phone_of(request).turn_to(member.group)
    return _page(request, member)


@require_safe
def new_group(request: HttpRequest) -> HttpResponse:
    return _page(request, None, apart=True)


def _setup_form(group: Group | None, data: Any = None) -> SetupForm:
    last = rulesets.last_match(group)
    offered, usual = rulesets.choices(group, last)
    initial: dict[str, Any] = {"rules": usual.code, "table": TWO_PAIRS.code, "tricks_by": "side"}
    if last:
        initial |= {
            "table": last.table,
            "tricks_by": last.tricks_by,
            "target": usual.carried_target,
        }
    return SetupForm(offered, usual, group.words if group else Words(), data, initial=initial)


def _first_page(member: Membership | None, *, apart: bool) -> str:
    if member:
        return reverse("group_home", args=[member.group.pk])
    return reverse("new_group" if apart else "home")


def _newest_match(request: HttpRequest) -> str:
    """Changes when a game starts, which is how a form reached by Back knows that it is spent."""
    held = Match.objects.filter(group__in=access.phone_of(request).groups)
    return held.order_by("pk").values_list("key", flat=True).last() or ""


def _page(
    request: HttpRequest,
    member: Membership | None,
    form: SetupForm | None = None,
    *,
    apart: bool = False,
) -> HttpResponse:
    phone = access.phone_of(request)
    group = member.group if member else None
    within_reach = Q(pk=None) if apart else phone.shared_matches() | Q(group=group)
    visible = Match.objects.shown().filter(within_reach).select_related("group")
    playing = visible.filter(status=Match.Status.PLAYING).order_by("-changed_at")
    recent = visible.exclude(status=Match.Status.PLAYING).in_order().reverse()
    can_start = member.can_score if member else may_make_group(request)
    setup = (form or _setup_form(group)) if can_start else None
    context = {
        "member": member,
        "tab": "play",
        "apart": apart,
        "form": setup,
        "newest": _newest_match(request) if can_start else "",
        "first_page": _first_page(member, apart=apart) if form else request.path,
        "seen": seen_for(request, setup, matches.newest(group)) if setup and group else None,
        "tables": TABLES.values(),
        "words": group.words if group else Words(),
        "regulars": players.regulars(group) if group and can_start else [],
        "playing": listed(list(playing[:_MOST_PLAYING])) if phone.links else [],
        "recent": listed(list(recent[:_MOST_RECENT])) if phone.links else [],
    }
    return render(request, "groups/home.html", context, status=422 if form else 200)


@require_POST
@lands_once
def start(request: HttpRequest, group: int | None = None) -> HttpResponse:
    phone = access.phone_of(request)
    apart = "apart" in request.POST
    if group is None and not apart and phone.owned_group:
        # The page was shown before this phone had a group.
        group = phone.owned_group.pk
    member = access.membership(request, group, Role.SCORER) if group else None
    form = _setup_form(member.group if member else None, request.POST)
    begun: list[Match] = []
    is_customised = "customise" in request.POST or "custom" in request.POST
    if not is_customised and saved(
        request, form, lambda form: begun.append(_begin(request, member, form))
    ):
        return redirect(begun[0])
    if not form.is_valid():
        return _page(request, member, form, apart=apart)

    words = member.group.words if member else Words()
    data = request.POST if "custom" in request.POST else None
    custom = NamedRulesForm(
        form.chosen_rules,
        words,
        data,
        prefix="rule",
        name_required=False,
        tricks=form.chosen_table.tricks,
        seats=form.chosen_table.seats,
    )
    if saved(request, custom, lambda custom: begun.append(_begin(request, member, form, custom))):
        return redirect(begun[0])
    context = {
        "member": member,
        "setup": form,
        "form": custom,
        "apart": apart,
        "first_page": _first_page(member, apart=apart),
        "solo": form.chosen_table.solo,
        "seen": seen_for(request, custom, matches.newest(member.group)) if member else None,
    }
    return render(request, "groups/customise.html", context, status=form_status(custom))


def _begin(
    request: HttpRequest,
    member: Membership | None,
    form: SetupForm,
    custom: NamedRulesForm | None = None,
) -> Match:
    name = custom.cleaned_data["name"] if custom else ""
    rules = custom.rules if custom else form.chosen_rules
    if member is None:
        check_may_make_group(request)
    group = member.group if member else groups.create()
    with locked(group.pk):
        matches.check_not_started(group, form.names, seen(request))
        groups.adopt_time_zone(group, form.cleaned_data["time_zone"])
        rule_set = rulesets.save(group, name, rules) if name else form.rule_set_for(rules)
        last = rulesets.last_match(group)
        match = matches.start(
            group,
            form.setup(rules, rule_set),
            form.names,
            shows_outlook=last.shows_outlook if last else True,
            rule_set=rule_set,
        )
    if member is None:
        access.phone_of(request).remember(groups.link_for(group, Role.OWNER))
    return match

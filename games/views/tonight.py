"""Choosing the next game's teams."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from games import access
from games.core.errors import Impossible
from games.forms.tonight import HereForm, NextGameForm
from games.screens.tonight import next_games
from games.services import matches, players
from games.services.scoring import current_scorecard
from games.services.stats import tonight
from games.views.common import leave_for, sheet


def next_game(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.managing(request, key)
    card = current_scorecard(visit.match)
    if request.method == "POST":
        try:
            names = NextGameForm(card, request.POST).names()
            return leave_for(request, matches.rematch(visit.match, names).get_absolute_url())
        except Impossible as cause:
            messages.error(request, str(cause))
            return leave_for(request, visit.match.get_absolute_url())
    night = tonight.played_with(card)
    form = HereForm(players.regulars(visit.match.group), tonight.present(card, night), request.GET)
    return sheet(request, visit, "next_game", 200, form=form, **next_games(card, night, form.here))

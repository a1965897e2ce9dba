"""Choosing the next game's teams."""

from django.http import HttpRequest, HttpResponse

from games import access
from games.forms.tonight import HereForm, NextGameForm
from games.screens.tonight import next_games
from games.services import players
from games.services.scoring import current_scorecard
from games.services.stats import tonight
from games.views.common import sheet
from games.views.endings import play_again
from games.views.once import lands_once


@lands_once
def next_game(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.managing(request, key)
    card = current_scorecard(visit.match)
    if request.method == "POST":
        return play_again(request, visit, NextGameForm(card, request.POST).names)
    night = tonight.played_with(card)
    form = HereForm(players.regulars(visit.match.group), tonight.present(card, night), request.GET)
    return sheet(request, visit, "next_game", 200, form=form, **next_games(card, night, form.here))

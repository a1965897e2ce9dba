"""Choosing the next game's teams."""

from django.http import HttpRequest, HttpResponse

from games import access
from games.services.groups import players
from games.services.stats import tonight
from games.services.store.scoring import current_scorecard
from games.web.shared.answers import dialog
from games.web.shared.once import lands_once
from games.web.table.forms.next_game import HereForm, NextGameForm
from games.web.table.presenters.next_game import next_games
from games.web.table.views.endings import play_again


@lands_once
def next_game(request: HttpRequest, key: str) -> HttpResponse:
    visit = access.managing(request, key)
    card = current_scorecard(visit.match)
    if request.method == "POST":
        return play_again(request, visit, NextGameForm(card, request.POST).names)
    night = tonight.played_with(card)
    form = HereForm(players.regulars(visit.match.group), tonight.present(card, night), request.GET)
    return dialog(
        request,
        visit,
        "table/dialogs/next_game.html",
        200,
        form=form,
        **next_games(card, night, form.here),
    )

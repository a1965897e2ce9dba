"""Playing again, with the same teams or with others."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.access import Visit
from games.models import Match
from games.services.groups import players
from games.services.play import rematches
from games.services.stats import tonight
from games.web.shared.answers import dialog, leave_for, pressed
from games.web.shared.guards import at_match
from games.web.table.forms.next_game import HereForm, NextGameForm
from games.web.table.presenters.next_game import next_games


@at_match(post="rematch")
def rematch(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _play_again(request, visit, lambda: rematches.rematch(visit.match))


@at_match(get="manage", post="manage")
def next_game(request: HttpRequest, visit: Visit) -> HttpResponse:
    card = visit.card
    if request.method == "POST":
        seats = NextGameForm(visit, request.POST)
        return _play_again(request, visit, lambda: rematches.rematch(visit.match, seats.names()))
    night = tonight.played_with(card)
    form = HereForm(players.regulars(visit.match.group), tonight.present(card, night), request.GET)
    shown = next_games(card, night, form.here)
    return dialog(request, visit, "table/dialogs/next_game.html", form=form, **shown)


def _play_again(request: HttpRequest, visit: Visit, start: Callable[[], Match]) -> HttpResponse:
    """On to the next game, even if another phone started it first."""
    pressed(request, start)
    following = rematches.latest_game(visit.match, visit.earliest_game) or visit.match
    return leave_for(request, following.get_absolute_url())

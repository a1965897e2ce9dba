"""Who is here, and who sits down for the next game."""

from collections.abc import Sequence

from django.http import QueryDict

from games.core.errors import Impossible
from games.core.names import NAME_LENGTH, name_key, tidy
from games.models import Player
from games.services.store.scoring import Scorecard
from games.web.shared.fields import name_field
from games.web.table.forms.dialogs import DialogForm, Fields

_MOST_HERE = 60


class HereForm:
    """Goes by name, so that someone can be added before they have played. Until they sit down
    they are an unsaved player with a negative id."""

    def __init__(self, regulars: Sequence[Player], present: set[int], sent: QueryDict) -> None:
        typed = [tidy(name)[:NAME_LENGTH] for name in sent.getlist("here")[:_MOST_HERE]]
        wanted = {name_key(name): name for name in typed if name}
        known = {player.key for player in regulars}
        new = [
            Player(pk=-place, name=name, key=key)
            for place, (key, name) in enumerate(wanted.items(), 1)
            if key not in known
        ]
        everyone = sorted([*regulars, *new], key=lambda player: player.key)
        self.here = [
            player
            for player in everyone
            if (player.key in wanted if typed else player.pk in present)
        ]
        self.choices = [(player.name, player in self.here) for player in everyone]


class NextGameForm(DialogForm):
    def build(self, card: Scorecard) -> Fields:
        return {f"seat{seat}": name_field("Seat", required=True) for seat in card.setup.seating}

    def names(self) -> list[str]:
        if not self.is_valid():
            raise Impossible("Each seat needs a player.")
        return [self.cleaned_data[f"seat{seat}"] for seat in range(self.card.setup.table.seats)]

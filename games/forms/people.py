"""Looking after players and teams."""

from typing import Any

from django import forms

from games.forms.fields import Form, name_field
from games.forms.history import player_choices
from games.models import Player


class PlayerForm(Form):
    name = name_field("Name", required=True)
    retired = forms.BooleanField(
        label="Retired",
        required=False,
        help_text="Keeps their results, but no longer offers or ranks them.",
    )


class MergeForm(Form):
    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = [each for each in player_choices(player.group) if each[0] != player.pk]
        self.fields["into"] = forms.TypedChoiceField(
            label="Is really", choices=[("", "Choose"), *others], coerce=int
        )
        self.fields["sure"] = forms.BooleanField(label="I know that a merge cannot be undone")


class TeamForm(Form):
    name = name_field("Team name")

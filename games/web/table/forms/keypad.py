"""What the keypad sends."""

from django import forms

from games.core.deals import Slot
from games.core.errors import Impossible
from games.services.play.hands import Tap
from games.web.shared.fields import Form

DEAL_NAME = r"\A[1-9][0-9]{0,3}\.[0-9]{1,5}\Z"


class TapForm(Form):
    deal = forms.RegexField(DEAL_NAME)
    slot = forms.CharField()
    value = forms.CharField(max_length=20)
    replaces = forms.CharField(required=False)
    keeps = forms.CharField(required=False, max_length=60)

    def tap(self) -> Tap:
        if not self.is_valid():
            raise Impossible("That tap could not be read. Please enter it again.")
        data = self.cleaned_data
        return Tap(
            data["deal"], Slot.parse(data["slot"]), data["value"], data["replaces"], data["keeps"]
        )

from django.db import models

from games.models.groups import new_token


class Pairing(models.Model):
    """A TV that is waiting for a phone to let it in. It is kept for minutes only."""

    # On the screen, for the whole room to read.
    code = models.CharField(max_length=8, unique=True)
    # In the TV's cookie. Only this collects the link.
    secret = models.CharField(max_length=32, unique=True, default=new_token)
    expires_at = models.DateTimeField(db_index=True)
    # What a phone gave it. The token is a copy, so a link replaced meanwhile opens nothing.
    token = models.CharField(max_length=32, blank=True)
    address = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return self.code

from django.db import models


class Attempts(models.Model):
    """How often one address has done one thing in one span of time. It is kept in the database so
    that every server counts together."""

    key = models.CharField(max_length=64, unique=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key

from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A form that was saved, and how it was answered, so that sending it again saves nothing more.

    It belongs to no group, since a form can make one or delete one.
    """

    # Digests: of which form on which browser, and of what was in it.
    form = models.CharField(max_length=64, unique=True)
    content = models.CharField(max_length=64)
    answer = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Receipt {self.pk}"

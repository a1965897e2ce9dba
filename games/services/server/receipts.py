"""Which forms have been saved. A phone that heard no answer may send one again days later."""

from datetime import timedelta

from django.utils import timezone

from games.models import Receipt

_KEPT = timedelta(days=30)


def claim(form: str, content: str) -> tuple[Receipt, bool]:
    """The form's receipt, and whether it is new. A second sender waits here for the first."""
    return Receipt.objects.get_or_create(form=form, defaults={"content": content})


def forget_old() -> None:
    old = Receipt.objects.filter(at__lt=timezone.now() - _KEPT)
    # Read first, so that an idle server takes no write lock.
    if old.exists():
        old.delete()

"""Tags and filters for every template."""

import hashlib
import secrets
from functools import cache
from pathlib import Path
from typing import Any

import segno
from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.core import voice
from games.screens import stats

register = template.Library()
register.filter("figure", voice.figure)
register.filter("signed", voice.signed)
register.filter("count_of", voice.count_of)
register.filter("won_lost", stats.won_lost)
register.filter("percent_of", stats.percent)


@register.simple_tag(takes_context=True)
def write_fields(context: Any) -> SafeString:
    """What every form that writes sends: its CSRF token, and an id so that it lands once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="request" value="{}">',
        context.get("csrf_token", ""),
        secrets.token_hex(12),
    )


@register.filter
def qr_code(url: str) -> SafeString:
    drawn = segno.make(url, error="m").svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr"
    )
    return mark_safe(drawn)


@register.simple_tag
@cache
def release() -> str:
    """Changes with any template or static file, so that an open page knows it is out of date."""
    digest = hashlib.sha256()
    for folder in ("static", "templates"):
        for path in sorted(Path(settings.BASE_DIR, folder).rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]

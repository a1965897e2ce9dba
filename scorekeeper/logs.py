"""Log lines without secrets in them."""

import logging
import re

_LINK = re.compile(r"(/join/)[^\s/'\"]+", re.IGNORECASE)


class Formatter(logging.Formatter):
    """Hides link tokens wherever they stand, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        return _LINK.sub(r"\1…", super().format(record))

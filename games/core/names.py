"""Names and numbers as people type them: " ann " is Ann."""

import re
import unicodedata
from collections.abc import Sequence

from games.core.errors import Impossible

NAME_LENGTH = 40
NOTE_LENGTH = 500


# Control characters, which a log or a workbook cannot hold, and the unseen marks that come with
# text copied from a chat.
_UNSEEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufffe\uffff]"
)
# These shape the emoji or letters beside them, so a name keeps them, but they make no new name.
_JOINERS = re.compile(r"[\u200c\u200d\ufe00-\ufe0f]")


def tidy(text: str) -> str:
    """One line with single spaces, and nothing in it that cannot be seen."""
    words = (_UNSEEN.sub("", word) for word in text.split())
    return unicodedata.normalize("NFC", " ".join(word for word in words if _JOINERS.sub("", word)))


def tidy_lines(text: str) -> str:
    return "\n".join(filter(None, map(tidy, text.splitlines())))


def name_key(name: str) -> str:
    """Two names with the same key are the same player."""
    return tidy(_JOINERS.sub("", name)).casefold().replace("’", "'")


_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_cell(text: str) -> str:
    """For CSV: an apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{text}" if text.lstrip("'").startswith(_FORMULA_SIGNS) else text


def from_cell(text: str) -> str:
    guarded = text.startswith("'") and text.lstrip("'").startswith(_FORMULA_SIGNS)
    return text[1:] if guarded else text


def split_players(text: str) -> list[str]:
    """The names in "Ann & Cy", "Ann and Cy", "Ann/Cy", "Ann + Cy" or "Ann, Cy"."""
    return [name for part in re.split(r"(?i)[&/,+]|\sand\s", text) if (name := tidy(part))]


def plain_number(text: str) -> str:
    """ "−1,200" as "-1200". A comma is dropped only where it can be nothing but thousands."""
    text = re.sub(r"\A[−–—‐‑-]\s*", "-", unicodedata.normalize("NFKC", text).strip())
    return re.sub(r"[,\s]", "", text) if re.fullmatch(r"[-+]?\d{1,3}([,\s]\d{3})+", text) else text


def check_distinct(names: Sequence[str | None]) -> None:
    keys = [name_key(name or "") for name in names]
    for seat, key in enumerate(keys):
        if key and key in keys[:seat]:
            raise Impossible(f"{names[keys.index(key)]} cannot sit in two seats. Add an initial.")

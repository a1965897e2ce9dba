"""Names and numbers as people type them: " ann " is Ann."""

import re
import unicodedata

NAME_LENGTH = 40
NOTE_LENGTH = 500


def tidy(text: str) -> str:
    """One line with single spaces. Control characters go: a log or workbook cannot hold them."""
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    kept = (char for char in spaced if unicodedata.category(char) not in ("Cc", "Cs"))
    return " ".join("".join(kept).replace("\ufffe", "").replace("\uffff", "").split())


def name_key(name: str) -> str:
    """Two names with the same key are the same player."""
    return tidy(name).casefold().replace("’", "'")


_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_cell(text: str) -> str:
    """For CSV: an apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{text}" if text.lstrip("'").startswith(_FORMULA_SIGNS) else text


def from_cell(text: str) -> str:
    guarded = text.startswith("'") and text.lstrip("'").startswith(_FORMULA_SIGNS)
    return text[1:] if guarded else text


def split_players(text: str) -> list[str]:
    """The names in "Ann & Cy", "Ann and Cy", "Ann/Cy", "Ann + Cy" or "Ann, Cy"."""
    return [name for each in re.split(r"(?i)[&/,+]|\sand\s", text) if (name := tidy(each))]


def plain_number(text: str) -> str:
    """ "−1,200" as "-1200". A comma is dropped only where it can be nothing but thousands."""
    text = re.sub(r"\A[−–—‐‑-]\s*", "-", unicodedata.normalize("NFKC", text).strip())
    return re.sub(r"[,\s]", "", text) if re.fullmatch(r"[-+]?\d{1,3}([,\s]\d{3})+", text) else text

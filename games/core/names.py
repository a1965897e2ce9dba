"""Names as people type them: " ann " is Ann."""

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

"""Spades itself, as plain frozen values. Nothing here knows Django, files, the clock or chance."""

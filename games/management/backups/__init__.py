"""A backup is a SQLite file whichever database is in use, so it also moves data between them."""

"""Matches in and out as files. docs/formats.md describes the formats."""

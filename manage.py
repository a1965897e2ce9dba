#!/usr/bin/env python3
"""Run Scorekeeper from a checkout. By default its data stays in data/ beside this file."""

import os
from pathlib import Path

from scorekeeper.command import main

if __name__ == "__main__":
    os.environ.setdefault("SCOREKEEPER_DATA_DIR", str(Path(__file__).resolve().parent / "data"))
    main()

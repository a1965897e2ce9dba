"""Imports a real league's season with no options, and checks every team's wins and losses."""

import csv
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path


def main(file: str) -> None:
    won: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    _, *results = csv.reader(Path(file).read_text().splitlines())
    for _, _, home, away, home_score, away_score in results:
        winner, loser = (home, away) if int(home_score) > int(away_score) else (away, home)
        won[winner] += 1
        lost[loser] += 1

    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"SCOREKEEPER_DATA_DIR": folder, "DATABASE_URL": ""}
        manage = [sys.executable, "manage.py"]
        for _ in range(2):
            subprocess.check_output([*manage, "import_matches", "league", file], env=env)
        printed = subprocess.check_output([*manage, "standings", "league", "--by", "team"], env=env)
    rows = csv.DictReader(printed.decode().splitlines())
    ours = {row["name"]: (int(row["won"]), int(row["lost"])) for row in rows}
    teams = {*won, *lost, *ours}
    wrong = sorted(team for team in teams if ours.get(team) != (won[team], lost[team]))
    print(*wrong, f"league: {len(teams) - len(wrong)} passed, {len(wrong)} failed", sep="\n")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main(sys.argv[1])

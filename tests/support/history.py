"""A small history whose every figure is worked out by hand, in the comments and in the tests."""

import json

from games.core.document.schema import Document
from games.services.store import create

USUAL = (["Ann", "Cy"], ["Bo", "Di"])


def store(group, day, sides=USUAL, hands=(), **fields):
    written = {
        "date": day,
        "rules": {"target": 100},
        "sides": [{"players": side} if isinstance(side, list) else side for side in sides],
        "hands": [{"bids": bids, "tricks": tricks} for bids, tricks in hands],
    }
    return create.store(group, [Document.read(json.dumps(written | fields))])[0]


def scores(*totals):
    return {"kind": "scores", "totals": totals}


def worked_history(group):
    first_hands = [
        ([[3, 2], [4, 3]], [[2, 2], [5, 4]]),  # −50, 72
        ([["nil", 6], [3, 3]], [[0, 8], [3, 2]]),  # 112, 12
    ]
    return {
        "comeback": store(group, "2024-03-01", hands=first_hands),
        "team bids": store(group, "2024-03-01", hands=[([3, 10], [3, 10])]),  # 30, 100
        "on paper": store(
            group, "2024-03-08", (["Ann", "Bo"], ["Cy", "Di"]), result=scores(300, 500)
        ),
        "forfeit": store(group, "2024-03-08", result={"kind": "forfeit", "winner": 0}),
        "abandoned": store(
            group, "2024-03-08", hands=[([13, 1], [0, 13])], result={"kind": "abandoned"}
        ),
        "guests": store(group, "2025-01-03", (["Ann", None], ["Bo", None]), result=scores(100, 50)),
        "solo": store(
            group,
            "2025-01-03",
            (["Ann"], ["Bo"], ["Cy"]),
            [([10, "blind nil", 4], [12, 1, 4])],  # 2 after a bag penalty, −199, 40
            rules={"hand_limit": 1, "bag_limit": 2},
        ),
    }

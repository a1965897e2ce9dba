"""The one way in which the core says no."""

from pydantic import ValidationError


class Impossible(ValueError):
    """Input that no real game could produce. The message is written for a player."""


class ImpossibleHand(Impossible):
    """`position` counts recorded hands from 1, and `number` is what the players call this one."""

    def __init__(self, position: int, number: int, cause: Impossible) -> None:
        super().__init__(f"Hand {number}: {cause}")
        self.position = position


def explain(error: ValidationError) -> str:
    """Pydantic's first complaint, with the place named as a player would count it."""
    first = error.errors()[0]
    path: list[str] = []
    for step in first["loc"]:
        if isinstance(step, int) and path and path[-1] in ("hands", "sides"):
            path[-1] = f"{path[-1][:-1]} {step + 1}"
        elif isinstance(step, str):
            path.append(step)
    cause = first["msg"].removeprefix("Value error, ")
    if first["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        cause = "there is no such rule" if "rules" in path else "there is no such field"
    return f"{', '.join(path)}: {cause}" if path else cause

"""House rules and their presets. Rules combine freely, so each is a field, not a subclass."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

MOST_POINTS = 100_000
MOST_TRICKS = 26
MOST_HANDS = 500

# For these rules zero already means "off", so null is only another spelling of it.
_off_is_zero = BeforeValidator(lambda value: 0 if value is None else value)
_Switch = Annotated[bool, BeforeValidator(lambda value: False if value is None else value)]
_Points = Annotated[int, Field(ge=1, le=MOST_POINTS)]
_Cost = Annotated[int, Field(ge=0, le=MOST_POINTS)]
_Count = Annotated[int, Field(ge=1, le=MOST_HANDS)]
_Tricks = Annotated[int, Field(ge=1, le=MOST_TRICKS)]
_Minimum = Annotated[int, Field(ge=0, le=MOST_TRICKS), _off_is_zero]


class Rules(BaseModel):
    """The defaults are the preset `classic`. docs/rules.md defines every field."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    target: _Points | None = 500
    floor: Annotated[int, Field(ge=-MOST_POINTS, le=0)] | None = None
    hand_limit: _Count | None = None
    sets_to_lose: _Count | None = None
    sets_in_a_row_to_lose: _Count | None = None
    set_penalty: Literal["bid", "shortfall", "none"] = "bid"
    overtrick_points: Annotated[int, Field(ge=-10, le=10), _off_is_zero] = 1
    bag_limit: _Count | None = 10
    bag_penalty: Annotated[_Cost, _off_is_zero] = 100
    nil: _Points | None = 100
    blind_nil: _Points | None = 200
    failed_nil: Literal["bags", "bags_no_points", "helps", "ignored"] = "bags"
    blind_bid_minimum: _Tricks | None = None
    blind_bid_penalty: _Cost | None = 10
    blind_deficit: Annotated[_Cost, _off_is_zero] = 100
    bids_by: Literal["player", "side"] = "player"
    player_minimum: _Minimum = 0
    board: _Minimum = 0
    table_minimum: _Minimum = 0
    ten_bid_points: _Points | None = None
    ten_bid_penalty: _Cost | None = 100
    boston_points: _Points | None = None
    boston_wins: _Switch = False
    first_hand_bids_itself: _Switch = False
    first_hand_minimum: _Minimum = 0
    renege: Literal["three_tricks", "set"] = "three_tricks"
    tricks_per_hand: _Tricks | None = None

    def but(self, **changes: Any) -> Self:
        return self.model_validate(self.model_dump() | changes)


class Preset(NamedTuple):
    title: str
    summary: str
    rules: Rules
    # Minimums such as a board of four only make sense with 13 tricks between two sides.
    two_pairs_only: bool = False


_PLAIN = Rules(nil=None, blind_nil=None)
_TEAM_BIDS = _PLAIN.but(
    bids_by="side", board=4, table_minimum=11, overtrick_points=0, ten_bid_points=200
)

PRESETS = {
    "classic": Preset("Classic", "Nil and blind nil; ten {bag}s cost 100.", Rules()),
    "plain": Preset("Plain", "No nils; ten {bag}s cost 100.", _PLAIN),
    "online": Preset(
        "Online",
        "A failed nil helps the partner; out at −200.",
        Rules(floor=-200, failed_nil="helps", blind_deficit=0),
    ),
    "gentle": Preset(
        "Gentle",
        "For learners: no nils, and nothing costs points.",
        _PLAIN.but(set_penalty="none", bag_limit=None, player_minimum=1),
    ),
    "cookout": Preset(
        "Cookout",
        "Team bids, board of 4, blind 6, ten for 200; three sets lose.",
        _TEAM_BIDS.but(sets_to_lose=3, blind_bid_minimum=6, blind_bid_penalty=20, boston_wins=True),
        two_pairs_only=True,
    ),
    "tournament": Preset(
        "Tournament",
        "Team bids to 350; hand 1 bids itself; two sets lose.",
        _TEAM_BIDS.but(
            target=350,
            sets_to_lose=2,
            bag_limit=None,
            boston_points=200,
            first_hand_bids_itself=True,
            first_hand_minimum=4,
        ),
        two_pairs_only=True,
    ),
}

HOUSE_RULES = "House rules"
# In place of the rules' name, for a match that was entered by its result alone.
FINAL_SCORES = "Final scores"


def title_of(rules: Rules) -> str:
    """The preset that these rules are, at whatever target."""
    for preset in PRESETS.values():
        if preset.rules.but(target=rules.target) == rules:
            return preset.title
    return HOUSE_RULES

"""Starting, changing and ending whole matches."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, Literal

from games.core.checks import check_game
from games.core.errors import Impossible
from games.core.game import Ending, Game, Setup
from games.core.names import name_key
from games.core.replay import is_won_on_paper, replay
from games.core.rules import FINAL_SCORES, MOST_POINTS, Rules, title_of
from games.core.scoring import RunningScore
from games.models import Group, Match, Seat, Side
from games.services.groups import players, rulesets, teams
from games.services.store import rows
from games.services.store.locks import locked
from games.services.store.scoring import (
    Headline,
    Lineup,
    Scorecard,
    Sitting,
    headlines,
    players_at,
    scorecard,
    sittings_at,
)
from games.services.store.stamps import restamp
from games.services.store.write import (
    Author,
    Edit,
    Kind,
    Stale,
    as_stored,
    check_not_deleted,
    write,
)

_MOST_ADDED = 200


def random_dealer(seats: int) -> int:
    return secrets.randbelow(seats)


def start(group: Group, setup: Setup, names: Sequence[str], **details: Any) -> Match:
    with locked(group.pk):
        return _create(group, setup, _named(group, names), **details)


def _named(group: Group, names: Sequence[str]) -> Lineup:
    seated = players.seated(group, names)
    return tuple(Sitting(seat, 1, player) for seat, player in enumerate(seated))


def _create(group: Group, setup: Setup, lineup: Lineup, **details: Any) -> Match:
    check_game(Game(setup))
    match = Match.objects.create(
        group=group, night=group.tonight, **rows.setup_fields(setup), **details
    )
    sides, seated = setup.table.sides, players_at(lineup)
    Side.objects.bulk_create(
        Side(match=match, index=side, team=teams.of_players(group, seated[side::sides]))
        for side in range(sides)
    )
    Seat.objects.bulk_create(rows.seat_rows(match, lineup))
    return match


def latest_game(match: Match, earliest: int = 1) -> Match | None:
    """Where its table has gone on to: its last rematch or, if this one was called off, the game
    that was reopened. `earliest` is the first game that the asker may see."""
    first = earliest if match.called_off else match.game_number + 1
    return match.in_series().shown().filter(game_number__gte=first).order_by("game_number").last()


def rematch(match: Match, names: Sequence[str] = ()) -> Match:
    """The next game, with the same players or with `names`. Asking twice gives the same match."""
    with locked(match.group_id):
        card = scorecard(as_stored(match))
        check_not_deleted(card.match)
        same = (sitting._replace(from_hand=1) for sitting in sittings_at(card.people.lineup))
        lineup = _named(match.group, names) if names else tuple(same)
        if existing := latest_game(match):
            _check_same_sides(scorecard(existing), lineup)
            return existing
        if card.sheet.result is None:
            raise Stale("This match is not over.")
        ruling = _ruling_match(card)
        again = _create(
            match.group,
            _setup_after(card, ruling),
            lineup,
            series=match.series,
            game_number=match.in_series().latest("game_number").game_number + 1,
            shows_outlook=card.match.shows_outlook,
            rule_set_id=ruling.rule_set_id,
        )
        if not names:
            _carry_names(match, again)
        restamp(match.in_series().exclude(pk=again.pk))
        return again


def _check_same_sides(existing: Scorecard, wanted: Lineup) -> None:
    count = existing.setup.table.sides

    def sides(lineup: Lineup) -> set[frozenset[int | None]]:
        return {frozenset(players_at(lineup, 1)[side::count]) for side in range(count)}

    if sides(existing.people.lineup) != sides(wanted):
        started = " v ".join(existing.wording.sides)
        raise Stale(
            f"Another phone had already started the next game, as {started}. "
            "To change that, use ••• → Name the players."
        )


def _ruling_match(card: Scorecard) -> Match:
    """The match whose rules a rematch takes. A bare result has none of its own to give."""
    last = rulesets.last_match(card.match.group) if card.setup.is_result_only else None
    return last if last and last.table == card.match.table else card.match


def _setup_after(card: Scorecard, ruling: Match) -> Setup:
    rules = rulesets.agreed_rules(ruling)
    is_named = ruling.rules_name != FINAL_SCORES
    return replace(
        card.setup,
        rules=rules,
        rules_name=ruling.rules_name if is_named else title_of(rules),
        starts=(RunningScore(),) * card.setup.table.sides,
        first_dealer=card.game.deal(len(card.sheet.hands) + 1).dealer,
        hands_before=0,
        played_on_from=None,
        ending=None,
    )


def _carry_names(match: Match, again: Match) -> None:
    """What a side was entered as does not follow from its players."""
    for old in match.sides.all():
        new = again.sides.filter(index=old.index)
        new.filter(team=None).update(name=old.name)
        if old.entered_as_id:
            new.update(entered_as=old.entered_as_id, team=old.entered_as_id)


def has_scores(card: Scorecard) -> bool:
    return bool(card.sheet.hands) or any(card.sheet.totals)


def end(match: Match, author: Author, kind: Literal["ended", "abandoned"]) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit:
        if card.sheet.result:
            raise Stale("This match is already over.")
        if kind == "ended" and has_scores(card):
            return Edit("Match ended early", game=card.game.with_setup(ending=Ending("ended")))
        return Edit("Match abandoned", game=card.game.with_setup(ending=Ending("abandoned")))

    return write(match, author, make_edit)


def can_resume(card: Scorecard) -> bool:
    return card.sheet.result is not None and card.sheet.result.why in ("ended", "abandoned")


def resume(match: Match, author: Author) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit | None:
        resumed = card.game.with_setup(ending=None)
        return Edit("Match resumed", game=resumed) if can_resume(card) else None

    return write(match, author, make_edit)


def _played_on(card: Scorecard, target: int) -> Game:
    setup = card.setup
    agreed = setup.played_on_from or setup.rules.target
    return card.game.with_setup(rules=setup.rules.but(target=target), played_on_from=agreed)


def higher_targets(card: Scorecard) -> list[int]:
    """Round targets at which a won match would be open again."""
    if not card.sheet.result or card.sheet.result.why != "target":
        return []
    best = max(card.sheet.totals)
    round_ones = sorted({(best // step + 1) * step for step in (100, 250, 500, 1000)})
    return [
        target
        for target in round_ones
        if target <= MOST_POINTS and not replay(_played_on(card, target)).result
    ]


def play_on(match: Match, author: Author, target: int) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit | None:
        if target == card.setup.rules.target and not card.sheet.result:
            return None
        game = _played_on(card, target)
        if target <= max(card.sheet.totals):
            raise Impossible(f"Choose a target above {max(card.sheet.totals)}.")
        if replay(game).result:
            raise Impossible("A higher target would not reopen this match.")
        return Edit(f"Playing on to {target}", game=game)

    return write(match, author, make_edit)


def under_rules(card: Scorecard, rules: Rules) -> Game:
    """The same hands under other rules, unless one of them would be impossible."""
    setup = card.setup
    only_target = setup.rules.but(target=rules.target) == rules
    game = card.game.with_setup(
        rules=rules,
        rules_name=setup.rules_name if only_target else title_of(rules),
        played_on_from=setup.played_on_from if rules.target == setup.rules.target else None,
    )
    try:
        check_game(game)
    except Impossible as cause:
        raise Impossible(f"That would make a recorded hand impossible. {cause}") from None
    return game


def change_rules(match: Match, author: Author, rules: Rules, label: str) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit:
        return Edit(label, Kind.CORRECTION, under_rules(card, rules))

    return write(match, author, make_edit)


def pick_up(
    match: Match, author: Author, hands_before: int, starts: Sequence[RunningScore]
) -> Scorecard:
    """Carries over a game that was begun on paper."""

    def make_edit(card: Scorecard) -> Edit:
        game = card.game.with_setup(hands_before=hands_before, starts=tuple(starts))
        if not (game.deals or game.setup.is_result_only):
            game = game.with_setup(ending=Ending("ended") if is_won_on_paper(game.setup) else None)
        return Edit("Scores picked up from paper", game=game)

    return write(match, author, make_edit)


def set_details(match: Match, author: Author, label: str, **details: Any) -> Scorecard:
    edit = Edit(label, Kind.DETAIL, details=details)
    return write(match, author._replace(seen=None), lambda card: edit)


def set_date_and_note(match: Match, author: Author, night: date, note: str) -> Scorecard:
    def make_edit(card: Scorecard) -> Edit:
        moved = card.match.played_at + (night - card.match.night)
        details = {"night": night, "played_at": moved, "note": note}
        return Edit("Date and note", Kind.DETAIL, details=details)

    return write(match, author, make_edit)


def correct_result(match: Match, author: Author, ending: Ending) -> Scorecard:
    """For a match that was entered by its result alone."""

    def make_edit(card: Scorecard) -> Edit:
        if not card.setup.is_result_only:
            raise Impossible("This match has hands. Correct those instead.")
        return Edit("Result corrected", Kind.CORRECTION, card.game.with_setup(ending=ending))

    return write(match, author, make_edit)


def newest(group: Group) -> int:
    """What a form that adds a match notes as seen, so as to tell which were added after it."""
    return group.matches.order_by("pk").values_list("pk", flat=True).last() or 0


def added_since(group: Group, seen: int | None) -> list[Headline]:
    if seen is None:
        return []
    latest = group.matches.shown().filter(pk__gt=seen).order_by("-pk")
    return headlines(list(latest[:_MOST_ADDED]))


def check_not_started(group: Group, names: Sequence[str], seen: int | None) -> None:
    """Two people at one table may each have set the game up. Guests cannot be told apart."""
    wanted = sorted(name_key(name) for name in names)
    for added in added_since(group, seen) if any(wanted) else ():
        seated = sorted(name_key(name or "") for name in added.people.names_at())
        if added.match.status == Match.Status.PLAYING and seated == wanted:
            raise Stale(
                "A game with these players has just been started, and is under In progress. "
                "Start this one only if it is another game."
            )

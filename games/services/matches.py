"""Starting, changing and ending whole matches."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, Literal

from django.db import transaction

from games.core.checks import check_game
from games.core.errors import Impossible
from games.core.game import Ending, Game, Setup
from games.core.replay import replay
from games.core.rules import MOST_POINTS, Rules, title_of
from games.core.scoring import Standing
from games.models import Group, Match, Seat, Side
from games.models.matches import new_key
from games.services import players, rows, rulesets, teams
from games.services.changes import Author, Edit, Kind, Stale, check_unchanged, lock, write
from games.services.scoring import Scorecard, Sitting, players_at, scorecard
from games.services.snapshots import fingerprint


def random_dealer(seats: int) -> int:
    return secrets.randbelow(seats)


@transaction.atomic
def start(group: Group, uid: str, setup: Setup, names: Sequence[str], **details: Any) -> Match:
    """`uid` comes from the form, so a second tap on Start finds the first tap's match."""
    Group.objects.select_for_update().get(pk=group.pk)
    if match := group.matches.filter(uid=uid).first():
        return match
    return _create(group, setup, players.seated(group, names), uid=uid, **details)


def _create(group: Group, setup: Setup, seated: Sequence[int | None], **details: Any) -> Match:
    check_game(Game(setup))
    match = Match.objects.create(
        group=group, night=group.tonight, **rows.setup_fields(setup), **details
    )
    sides = setup.table.sides
    Side.objects.bulk_create(
        Side(match=match, index=side, team=teams.of_players(group, seated[side::sides]))
        for side in range(sides)
    )
    lineup = tuple(Sitting(seat, 1, player) for seat, player in enumerate(seated))
    Seat.objects.bulk_create(rows.seat_rows(match, lineup))
    return match


def latest_game(match: Match) -> Match | None:
    """The last of this match's rematches, if it has any."""
    later = match.group.matches.shown().filter(series=match.series, game__gt=match.game)
    return later.order_by("game").last()


@transaction.atomic
def rematch(match: Match, names: Sequence[str] = ()) -> Match:
    """The next game, with the same players or with `names`. Asking twice gives the same match."""
    card = scorecard(lock(match))
    if existing := latest_game(match):
        return existing
    if card.sheet.result is None:
        raise Stale("This match is not over.")
    old = card.setup
    setup = replace(
        old,
        rules=rulesets.agreed_rules(card.match),
        starts=(Standing(),) * old.table.sides,
        first_dealer=card.game.deal(len(card.sheet.rows) + 1).dealer,
        hands_before=0,
        played_on_from=None,
        ending=None,
    )
    last = match.group.matches.filter(series=match.series).latest("game")
    # A new stamp wakes the phones that are showing the old match, so that they follow.
    Match.objects.filter(pk=match.pk).update(stamp=new_key())
    again = _create(
        match.group,
        setup,
        players.seated(match.group, names) if names else players_at(card.people.lineup),
        series=match.series,
        game=last.game + 1,
        shows_outlook=card.match.shows_outlook,
        rule_set_id=card.match.rule_set_id,
    )
    for side in match.sides.filter(team__players=None) if not names else ():
        # A side that is known only by its name has no players to carry that over.
        again.sides.filter(index=side.index, team=None).update(team=side.team_id, name=side.name)
    return again


def has_scores(card: Scorecard) -> bool:
    return bool(card.sheet.rows) or any(card.sheet.totals)


def end(match: Match, author: Author, kind: Literal["ended", "abandoned"]) -> Scorecard:
    def plan(card: Scorecard) -> Edit:
        if card.sheet.result:
            raise Stale("This match is already over.")
        if kind == "ended" and has_scores(card):
            return Edit("Match ended early", game=card.game.with_setup(ending=Ending("ended")))
        return Edit("Match abandoned", game=card.game.with_setup(ending=Ending("abandoned")))

    return write(match, author, plan)


def can_resume(card: Scorecard) -> bool:
    return card.sheet.result is not None and card.sheet.result.why in ("ended", "abandoned")


def resume(match: Match, author: Author) -> Scorecard:
    def plan(card: Scorecard) -> Edit | None:
        resumed = card.game.with_setup(ending=None)
        return Edit("Match resumed", game=resumed) if can_resume(card) else None

    return write(match, author, plan)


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
    def plan(card: Scorecard) -> Edit | None:
        if target == card.setup.rules.target and not card.sheet.result:
            return None
        game = _played_on(card, target)
        if target <= max(card.sheet.totals):
            raise Impossible(f"Choose a target above {max(card.sheet.totals)}.")
        if replay(game).result:
            raise Impossible("A higher target would not reopen this match.")
        return Edit(f"Playing on to {target}", game=game)

    return write(match, author, plan)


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


def change_rules(match: Match, author: Author, seen: str, rules: Rules, label: str) -> Scorecard:
    def plan(card: Scorecard) -> Edit:
        check_unchanged(seen, fingerprint(card))
        return Edit(label, Kind.CORRECTION, under_rules(card, rules))

    return write(match, author, plan)


def pick_up(
    match: Match, author: Author, seen: str, hands_before: int, starts: Sequence[Standing]
) -> Scorecard:
    """Carries over a game that was begun on paper."""

    def plan(card: Scorecard) -> Edit:
        check_unchanged(seen, fingerprint(card))
        game = card.game.with_setup(hands_before=hands_before, starts=tuple(starts))
        return Edit("Scores picked up from paper", game=game)

    return write(match, author, plan)


def set_details(match: Match, author: Author, label: str, **details: Any) -> Scorecard:
    return write(match, author, lambda card: Edit(label, Kind.DETAIL, details=details))


def set_date_and_note(match: Match, author: Author, night: date, note: str) -> Scorecard:
    def plan(card: Scorecard) -> Edit:
        moved = card.match.played_at + (night - card.match.night)
        details = {"night": night, "played_at": moved, "note": note}
        return Edit("Date and note", Kind.DETAIL, details=details)

    return write(match, author, plan)


def correct_result(match: Match, author: Author, seen: str, ending: Ending) -> Scorecard:
    """For a match that was entered by its result alone."""

    def plan(card: Scorecard) -> Edit:
        check_unchanged(seen, fingerprint(card))
        if not card.setup.is_result_only:
            raise Impossible("This match has hands. Correct those instead.")
        return Edit("Result corrected", Kind.CORRECTION, card.game.with_setup(ending=ending))

    return write(match, author, plan)

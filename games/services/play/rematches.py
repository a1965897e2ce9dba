"""The next game of a series."""

from collections.abc import Sequence
from dataclasses import replace

from games.core.document.from_game import document_of, seated_throughout
from games.core.document.schema import Document
from games.core.game import Game, Setup
from games.core.names import name_key
from games.core.rules import FINAL_SCORES
from games.models import Match
from games.services.groups import rulesets
from games.services.store import create
from games.services.store.locks import locked
from games.services.store.scoring import Scorecard, scorecard, setup_of, sittings_at
from games.services.store.write import Stale, as_stored, check_not_deleted


def latest_game(match: Match, earliest: int = 1) -> Match | None:
    """Where its table has gone on to: its last rematch or, if this one was called off, the game
    that was reopened. `earliest` is the first game that the asker may see."""
    first = earliest if match.called_off else match.game_number + 1
    return match.in_series().shown().filter(game_number__gte=first).order_by("game_number").last()


def rematch(match: Match, names: Sequence[str] = ()) -> Match:
    """With the same players or with `names`. Asking twice gives the same match."""
    with locked(match.group_id):
        card = scorecard(as_stored(match))
        check_not_deleted(card.match)
        ruling = _ruling_match(card)
        document = _next_document(card, setup_of(ruling), names)
        if existing := latest_game(match):
            _check_same_sides(scorecard(existing), document)
            return existing
        if card.sheet.result is None:
            raise Stale("This match is not over.")
        carried = {"shows_outlook": card.match.shows_outlook, "rule_set_id": ruling.rule_set_id}
        return create.store(match.group, [document], **carried)[0]


def _ruling_match(card: Scorecard) -> Match:
    """The match whose rules a rematch takes. A bare result has none of its own to give."""
    last = rulesets.last_match(card.match.group) if card.setup.is_result_only else None
    return last if last and last.table == card.match.table else card.match


def _next_document(card: Scorecard, ruling: Setup, names: Sequence[str]) -> Document:
    match, people = card.match, card.people
    setup = Setup.fresh(
        ruling.agreed_rules,
        card.setup.table,
        rules_name="" if ruling.rules_name == FINAL_SCORES else ruling.rules_name,
        first_dealer=card.game.deal(len(card.sheet.hands) + 1).dealer,
        tricks_by=card.setup.tricks_by,
    )
    game = Game(replace(setup, seating=card.setup.seating))
    place = {
        "series": match.series,
        "game": match.in_series().latest("game_number").game_number + 1,
    }
    if names:
        return document_of(game, seated_throughout(names), **place)
    lineup = [
        people.seated(sitting)._replace(from_hand=1) for sitting in sittings_at(people.lineup)
    ]
    # A team of players has its name already.
    own_names = [
        name if entered_as or not team else ""
        for name, team, entered_as in zip(
            people.team_names, people.teams, people.entered_as, strict=True
        )
    ]
    return document_of(game, lineup, own_names, people.named_teams, **place)


def _check_same_sides(existing: Scorecard, wanted: Document) -> None:
    count, people = existing.setup.table.sides, existing.people

    def sides(players: Sequence[str | None]) -> set[frozenset[str]]:
        keys = [name_key(player or "") for player in players]
        return {frozenset(keys[side::count]) for side in range(count)}

    starters = [people.seated(sitting).player for sitting in sittings_at(people.lineup, 1)]
    if sides(starters) != sides(wanted.players):
        raise Stale(
            f"Another phone had already started the next game, as "
            f"{' v '.join(existing.wording.sides)}. To change that, use ••• → Name the players."
        )

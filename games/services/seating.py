"""Who is at the table: naming seats, substitutes and changing chairs."""

from collections.abc import Mapping

from games.core.errors import Impossible
from games.core.names import name_key
from games.models import Match
from games.services import players
from games.services.changes import Author, Edit, check_unchanged, write
from games.services.scoring import Lineup, Scorecard, Sitting, players_at
from games.services.snapshots import fingerprint


def _check_lineup(card: Scorecard, lineup: Lineup) -> None:
    """A player keeps to one side, so that a match is never both their win and their loss."""
    table = card.setup.table
    sides: dict[int, int] = {}
    for seat, from_hand, player in lineup:
        if player is None:
            continue
        two_seats = players_at(lineup, from_hand).count(player) > 1
        if two_seats or sides.setdefault(player, table.side_of(seat)) != table.side_of(seat):
            name = card.match.group.players.get(pk=player).name
            raise Impossible(f"{name} already has another seat in this match.")


def name_seats(match: Match, author: Author, names: Mapping[int, tuple[str, str]]) -> Scorecard:
    """Says who has been in a seat all along, or since its last substitution.

    Each seat has the name that the phone showed and the new one, so two phones can each name one.
    """

    def plan(card: Scorecard) -> Edit:
        lineup = list(card.people.lineup)
        latest = {each.seat: at for at, each in enumerate(lineup)}
        said = []
        for seat, (shown, name) in names.items():
            if name_key(now := card.people.names_at()[seat] or "") != name_key(name):
                check_unchanged(shown, now)
            player = players.named(match.group, name) if name else None
            sitting = lineup[latest[seat]]._replace(player=player.pk if player else None)
            if sitting != lineup[latest[seat]]:
                said.append(f"{card.voice.seats[seat]} is {player or 'a guest'}")
                lineup[latest[seat]] = sitting
        _check_lineup(card, tuple(lineup))
        return Edit(", ".join(said), lineup=tuple(lineup))

    return write(match, author, plan)


def substitute(match: Match, author: Author, seen: str, seat: int, name: str) -> Scorecard:
    """From the hand in play, or from the next one if this seat has already bid in it."""

    def plan(card: Scorecard) -> Edit:
        check_unchanged(seen, fingerprint(card))
        deal = card.game.open_deal
        from_hand = deal.position + any(who.seat == seat for who in deal.bids)
        player = players.named(match.group, name) if name else None
        kept = [
            each for each in card.people.lineup if each.seat != seat or each.from_hand < from_hand
        ]
        lineup = tuple(sorted([*kept, Sitting(seat, from_hand, player.pk if player else None)]))
        if player and player.pk == players_at(card.people.lineup)[seat]:
            raise Impossible(f"{player} is already in that seat.")
        _check_lineup(card, lineup)
        hand = card.setup.hands_before + from_hand
        label = f"{player or 'A guest'} plays for {card.voice.seats[seat]} from hand {hand}"
        return Edit(label, lineup=lineup)

    return write(match, author, plan)


def swap_chairs(match: Match, author: Author, seen: str, one: int, other: int) -> Scorecard:
    """Changes the order of bidding and dealing. Each player keeps their side and their scores."""

    def plan(card: Scorecard) -> Edit:
        check_unchanged(seen, fingerprint(card))
        swap = {one: other, other: one}
        seating = tuple(swap.get(seat, seat) for seat in card.setup.seating)
        # Pinned first, or the dealer of a hand with no numbers yet would move with the chairs.
        game = card.game.with_setup(seating=seating).with_deal(card.game.open_deal)
        names = card.voice.seats
        return Edit(f"{names[one]} and {names[other]} changed chairs", game=game)

    return write(match, author, plan)

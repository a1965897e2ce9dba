"""The rules that a group can start a game with: presets, its own saved sets, and the last used."""

from typing import NamedTuple

from django.db.models import Q

from games.core.errors import Impossible
from games.core.names import name_key
from games.core.rules import PRESETS, Rules
from games.core.voice import Words
from games.models import Group, Match, RuleSet

LAST = "last"
MOST_RULE_SETS = 50


class Choice(NamedTuple):
    code: str
    title: str
    summary: str
    rules: Rules
    two_pairs_only: bool = False

    @property
    def is_saved(self) -> bool:
        return self.code.startswith("saved-")


def last_match(group: Group | None) -> Match | None:
    """The latest with hands in it or to come: a bare result says nothing of a table's habits."""
    if group is None:
        return None
    played = group.matches.filter(Q(hands__gt=0) | Q(status=Match.Status.PLAYING))
    return played.shown().in_order().last()


def agreed_rules(match: Match) -> Rules:
    """The rules as they were before any playing on."""
    rules = Rules.model_validate(match.rules)
    return rules.but(target=match.played_on_from) if match.played_on_from else rules


def choices(group: Group | None, last: Match | None) -> tuple[list[Choice], Choice]:
    """What to offer, and which of them the next game starts from."""
    words = group.words if group else Words()
    offered = [
        Choice(f"saved-{each.pk}", each.name, "", Rules.model_validate(each.rules))
        for each in (group.rule_sets.all() if group else ())
    ]
    presets = [
        Choice(code, each.title, words.fill(each.summary), each.rules, each.two_pairs_only)
        for code, each in PRESETS.items()
    ]
    offered += presets
    if last is None:
        return offered, presets[0]
    rules = agreed_rules(last)
    same = [
        each
        for each in offered
        if each.rules.but(target=rules.target or each.rules.target) == rules
    ]
    # A saved set that was edited since is still the one last used.
    saved = [each for each in offered if each.title == last.rules_name and each.is_saved]
    if found := saved or same:
        return offered, found[0]
    as_before = Choice(LAST, "As last game", "", rules)
    return [as_before, *offered], as_before


def save(group: Group, name: str, rules: Rules, existing: RuleSet | None = None) -> RuleSet:
    key = name_key(name)
    if key in PRESETS:
        raise Impossible(f"{name} is a preset. Choose another name.")
    namesake = group.rule_sets.filter(key=key).first()
    if namesake and namesake != existing:
        if not existing and namesake.rules == rules.model_dump():
            return namesake
        raise Impossible(f"You already have rules called {namesake.name}. Choose another name.")
    if not existing and group.rule_sets.count() >= MOST_RULE_SETS:
        raise Impossible(f"A group keeps at most {MOST_RULE_SETS} rule sets. Delete one first.")
    rule_set = existing or RuleSet(group=group)
    rule_set.name, rule_set.key, rule_set.rules = name, key, rules.model_dump()
    rule_set.save()
    return rule_set

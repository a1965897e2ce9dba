import pytest
from django.core.management import CommandError, call_command

from games.models import Role
from games.services.groups import groups

pytestmark = pytest.mark.django_db(transaction=True)


def test_every_group_is_listed_with_enough_to_recognise_it(table, group, capsys):
    call_command("links", "--address", "http://spades.local:9000/")
    printed = capsys.readouterr().out
    assert f"Group {group.pk}: Unnamed group · 1 match" in printed
    assert "Ann, Bo, Cy, Di" in printed
    assert f"http://spades.local:9000/join/{groups.link_for(group, Role.OWNER).token}" in printed


def test_a_name_typed_on_the_web_selects_no_group(group):
    groups.update(group, name="family")
    with pytest.raises(CommandError, match="no group “family”"):
        call_command("links", "family")

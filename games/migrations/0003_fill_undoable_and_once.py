"""Apart from the schema's changes, since PostgreSQL cannot mix the two in one transaction."""

import re
import unicodedata
from typing import Any

from django.db import migrations
from django.db.models import F

UNSEEN = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    r"\ufe00-\ufe0f\ufeff\uffa0]"
)


def seen(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(UNSEEN.sub("", text).split()))


def rekey(rows: Any, prefix: str = "") -> None:
    """Unseen marks no longer tell names apart. Two that differed only by one are told apart by a
    number instead, since only the group knows whether they are one."""
    for row in [row for row in rows.order_by("pk") if UNSEEN.search(row.key)]:
        plain, number = seen(row.name), 1
        name = plain
        while True:
            row.key = prefix + name.casefold().replace("’", "'")
            if name and not rows.filter(group=row.group_id, key=row.key).exists():
                break
            number += 1
            row.name = name = f"{plain[:35]} {number}".strip()
        row.save()


def fill(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model)._base_manager.using(editor.connection.alias)

    rows("Side").filter(team__key__startswith="name:").update(entered_as=F("team"))
    for saved in rows("RuleSet"):
        rows("Match").filter(group=saved.group_id, rules_name=saved.name).update(rule_set=saved)
    rekey(rows("Player"))
    rekey(rows("RuleSet"))
    rekey(rows("Team").filter(key__startswith="name:"), "name:")


class Migration(migrations.Migration):
    dependencies = [("games", "0002_undoable_and_once")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

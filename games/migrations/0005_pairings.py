import games.models.groups
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_trick_penalties"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                (
                    "secret",
                    models.CharField(
                        default=games.models.groups.new_token, max_length=32, unique=True
                    ),
                ),
                ("expires_at", models.DateTimeField(db_index=True)),
                ("token", models.CharField(blank=True, max_length=32)),
                ("address", models.CharField(blank=True, max_length=100)),
            ],
        ),
    ]

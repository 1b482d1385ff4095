import django.db.models.deletion
from django.db import migrations, models

import campaigns.battles.models.battle


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0012_table_talk"),
        ("sheets", "0007_faces"),
    ]

    operations = [
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("since", models.PositiveIntegerField()),
                ("looked", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="WatchLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=campaigns.battles.models.battle.new_token, max_length=32, unique=True
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="battlestep",
            index=models.Index(fields=["battle", "number", "parent", "is_secret"], name="steps_in_outline"),
        ),
        migrations.AddField(
            model_name="bookmark",
            name="battle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="bookmarks", to="battles.battle"
            ),
        ),
        migrations.AddField(
            model_name="bookmark",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.member"
            ),
        ),
        migrations.AddField(
            model_name="watchlink",
            name="battle",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="watch_link", to="battles.battle"
            ),
        ),
        migrations.AddConstraint(
            model_name="bookmark",
            constraint=models.UniqueConstraint(fields=("battle", "member"), name="one_bookmark_a_member"),
        ),
    ]

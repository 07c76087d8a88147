from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def spend_tokens(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A form that acted before the upgrade must not act again after it."""
    SpentToken = apps.get_model("accounts", "SpentToken")
    tokens = apps.get_model("console", "StaffAction").objects.values_list("token", flat=True)
    SpentToken.objects.bulk_create((SpentToken(token=each) for each in tokens), batch_size=500)


def name_officials(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The staff log says who gave each tournament its rating and prizes."""
    log = apps.get_model("console", "StaffAction").objects
    for tournament in apps.get_model("tournaments", "Tournament").objects.filter(closed_at=None):
        if tournament.prizes or tournament.stored_terms.get("rated"):
            lines = log.filter(subject=f"tournaments.tournament:{tournament.pk}")
            tournament.officials.add(*lines.values_list("staff", flat=True))
            if tournament.status == "entering":
                # Checking in again is refused to an official.
                officials = tournament.officials.filter(is_superuser=False)
                tournament.competitors.filter(user__in=officials).update(is_checked_in=False)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_inbox"),
        ("console", "0002_both_languages"),
        ("tournaments", "0002_officials_and_refusals"),
    ]
    operations = [
        migrations.RunPython(spend_tokens, migrations.RunPython.noop),
        migrations.RunPython(name_officials, migrations.RunPython.noop),
    ]

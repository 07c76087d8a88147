import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0003_rulings_from_deletion'),
    ]

    operations = [
        migrations.AddField(
            model_name='match',
            name='absent',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='match',
            name='fourth',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tournaments.pair'),
        ),
        migrations.AddField(
            model_name='match',
            name='is_by_seat',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='match',
            name='third',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tournaments.pair'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='fills_with_bots',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='tournament',
            name='first_of_its_weeks',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tournaments.tournament'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='repeats_at',
            field=models.TimeField(null=True),
        ),
        migrations.AddField(
            model_name='tournament',
            name='repeats_in',
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name='tournament',
            name='repeats_on',
            field=models.DateField(db_index=True, null=True),
        ),
        migrations.AlterField(
            model_name='ruling',
            name='kind',
            field=models.CharField(choices=[('rate', 'Made rated'), ('unrate', 'Made unrated'), ('prizes', 'Prizes set'), ('edit', 'Terms changed'), ('unapprove', 'Terms changed; rating and prizes taken back'), ('remove', 'Entrant removed'), ('start', 'Started early'), ('pause', 'Paused'), ('resume', 'Resumed'), ('add_time', 'Time added'), ('ask', 'Substitute asked to check in'), ('substitute', 'Player substituted'), ('withdraw', 'Withdrawn'), ('check_out', 'Marked as gone'), ('correct', 'Result corrected'), ('replay', 'Match to be played again'), ('cancel', 'Cancelled')], max_length=10),
        ),
        migrations.AlterField(
            model_name='tournament',
            name='format',
            field=models.CharField(choices=[('swiss', 'Swiss'), ('knockout', 'Knockout'), ('duplicate', 'Duplicate'), ('rotation', 'Rotating partners')], max_length=9),
        ),
    ]

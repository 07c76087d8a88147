import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='competitor',
            name='named_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='match',
            name='stopped_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='ruling',
            name='is_from_deletion',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='tournament',
            name='officials',
            field=models.ManyToManyField(related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(
            model_name='ruling',
            name='kind',
            field=models.CharField(choices=[('rate', 'Made rated'), ('unrate', 'Made unrated'), ('prizes', 'Prizes set'), ('edit', 'Terms changed'), ('unapprove', 'Terms changed; rating and prizes taken back'), ('remove', 'Entrant removed'), ('start', 'Started early'), ('pause', 'Paused'), ('resume', 'Resumed'), ('add_time', 'Time added'), ('ask', 'Substitute asked to check in'), ('substitute', 'Player substituted'), ('withdraw', 'Pair withdrawn'), ('correct', 'Result corrected'), ('replay', 'Match to be played again'), ('cancel', 'Cancelled')], max_length=10),
        ),
        migrations.AlterField(
            model_name='ruling',
            name='reason',
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.CreateModel(
            name='Refusal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('inviter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tournament', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournaments.tournament')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='refusals', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]

import django.db.models.deletion
import django.utils.timezone
import games.tables.codes
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('series', '0001_initial'),
        ('tables', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Pair',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seed', models.PositiveSmallIntegerField(null=True)),
                ('is_withdrawn', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.PositiveSmallIntegerField()),
                ('number', models.PositiveSmallIntegerField()),
                ('seen_seq', models.PositiveIntegerField(default=0)),
                ('awaited', models.JSONField(default=list)),
                ('rounds_played', models.PositiveIntegerField(default=0)),
                ('first_levels', models.PositiveBigIntegerField(default=0)),
                ('second_levels', models.PositiveBigIntegerField(default=0)),
                ('is_decided', models.BooleanField(default=False)),
                ('winner', models.PositiveSmallIntegerField(null=True)),
                ('forfeits', models.JSONField(default=list)),
                ('corrected_points', models.JSONField(default=dict)),
                ('series', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='series.series')),
                ('table', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tables.table')),
                ('first', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tournaments.pair')),
                ('second', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tournaments.pair')),
            ],
            options={
                'verbose_name_plural': 'matches',
                'ordering': ['stage', 'number'],
            },
        ),
        migrations.CreateModel(
            name='Tournament',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('about', models.TextField(blank=True)),
                ('is_public', models.BooleanField(default=True)),
                ('code', models.CharField(default=games.tables.codes.new_code, max_length=6, unique=True)),
                ('format', models.CharField(choices=[('swiss', 'Swiss'), ('knockout', 'Knockout'), ('duplicate', 'Duplicate')], max_length=9)),
                ('stages', models.PositiveSmallIntegerField(default=0)),
                ('most_pairs', models.PositiveSmallIntegerField(default=128)),
                ('stored_terms', models.JSONField()),
                ('minutes', models.PositiveSmallIntegerField(null=True)),
                ('allows_company', models.BooleanField(default=False)),
                ('prizes', models.JSONField(default=list)),
                ('starts_at', models.DateTimeField()),
                ('status', models.CharField(choices=[('entering', 'Taking entries'), ('running', 'Under way'), ('finished', 'Finished'), ('cancelled', 'Cancelled')], default='entering', max_length=9)),
                ('stage', models.PositiveSmallIntegerField(default=0)),
                ('since', models.DateTimeField(null=True)),
                ('seen_at', models.DateTimeField(null=True)),
                ('is_between_stages', models.BooleanField(default=False)),
                ('added_minutes', models.PositiveSmallIntegerField(default=0)),
                ('paused_at', models.DateTimeField(null=True)),
                ('closed_at', models.DateTimeField(db_index=True, null=True)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('organiser', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name': 'tournament',
                'verbose_name_plural': 'tournaments',
                'permissions': [('give_prizes', 'Can give a tournament coin prizes')],
            },
        ),
        migrations.CreateModel(
            name='Ruling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('pause', 'Paused'), ('resume', 'Resumed'), ('add_time', 'Time added'), ('substitute', 'Player substituted'), ('withdraw', 'Pair withdrawn'), ('correct', 'Result corrected'), ('cancel', 'Cancelled')], max_length=10)),
                ('reason', models.CharField(max_length=200)),
                ('change', models.TextField(blank=True)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('by', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('match', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tournaments.match')),
                ('pair', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tournaments.pair')),
                ('replaced', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('substitute', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rulings', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.AddField(
            model_name='pair',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pairs', to='tournaments.tournament'),
        ),
        migrations.AddField(
            model_name='match',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='matches', to='tournaments.tournament'),
        ),
        migrations.CreateModel(
            name='Competitor',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('has_entered', models.BooleanField(default=False)),
                ('has_accepted_pair', models.BooleanField(default=False)),
                ('is_checked_in', models.BooleanField(default=False)),
                ('replaces', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.competitor')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='competitions', to=settings.AUTH_USER_MODEL)),
                ('pair', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='members', to='tournaments.pair')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='competitors', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Board',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.PositiveSmallIntegerField()),
                ('number', models.PositiveSmallIntegerField()),
                ('seed', models.CharField(max_length=64)),
                ('level', models.CharField(max_length=1)),
                ('banker', models.PositiveSmallIntegerField()),
                ('is_open', models.BooleanField(default=False)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='boards', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['stage', 'number'],
            },
        ),
        migrations.AddConstraint(
            model_name='match',
            constraint=models.UniqueConstraint(fields=('tournament', 'stage', 'number'), name='match_number'),
        ),
        migrations.AddConstraint(
            model_name='competitor',
            constraint=models.UniqueConstraint(fields=('tournament', 'user'), name='competitor'),
        ),
        migrations.AddConstraint(
            model_name='board',
            constraint=models.UniqueConstraint(fields=('tournament', 'stage', 'number'), name='board_number'),
        ),
    ]

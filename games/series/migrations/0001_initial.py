import django.db.models.deletion
import django.utils.timezone
import games.series.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('accounts', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('status', models.CharField(choices=[('live', 'Live'), ('complete', 'Complete'), ('abandoned', 'Abandoned')], default='live', max_length=12)),
                ('k', models.PositiveSmallIntegerField()),
                ('seed', models.CharField(max_length=64)),
                ('seed_hash', models.CharField(max_length=64)),
                ('share_key', models.CharField(default=games.series.models.new_share_key, max_length=32)),
                ('is_sealed', models.BooleanField(default=False)),
                ('level', models.CharField(max_length=1)),
                ('banker', models.PositiveSmallIntegerField(null=True)),
                ('trump', models.CharField(blank=True, max_length=1)),
                ('trick_points', models.PositiveIntegerField(null=True)),
                ('kitty_points', models.PositiveIntegerField(null=True)),
                ('kitty_multiplier', models.PositiveBigIntegerField(null=True)),
                ('levels_gained', models.PositiveBigIntegerField(null=True)),
                ('penalties', models.IntegerField(default=0)),
                ('side_0_level', models.PositiveBigIntegerField(default=0)),
                ('side_1_level', models.PositiveBigIntegerField(default=0)),
                ('winner', models.CharField(blank=True, max_length=9)),
                ('started_at', models.DateTimeField(auto_now_add=True, db_index=True)),
                ('ended_at', models.DateTimeField(null=True)),
                ('reversed_at', models.DateTimeField(null=True)),
            ],
            options={
                'verbose_name': 'round',
                'verbose_name_plural': 'rounds',
            },
        ),
        migrations.CreateModel(
            name='Series',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stored_terms', models.JSONField()),
                ('decks', models.PositiveSmallIntegerField()),
                ('status', models.CharField(choices=[('live', 'Live'), ('complete', 'Complete'), ('abandoned', 'Abandoned')], default='live', max_length=12)),
                ('ending', models.CharField(blank=True, max_length=12)),
                ('room_id', models.BigIntegerField(db_index=True, null=True)),
                ('tournament_id', models.BigIntegerField(null=True)),
                ('is_public', models.BooleanField(default=False)),
                ('side_0_level', models.PositiveBigIntegerField(default=0)),
                ('side_1_level', models.PositiveBigIntegerField(default=0)),
                ('next_banker', models.PositiveSmallIntegerField(null=True)),
                ('rounds_played', models.PositiveIntegerField(default=0)),
                ('started_at', models.DateTimeField(auto_now_add=True)),
                ('ended_at', models.DateTimeField(null=True)),
            ],
            options={
                'verbose_name_plural': 'series',
            },
        ),
        migrations.CreateModel(
            name='Tally',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='tally', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('defended', models.PositiveIntegerField(default=0)),
                ('defences_won', models.PositiveIntegerField(default=0)),
                ('attacked', models.PositiveIntegerField(default=0)),
                ('attacks_won', models.PositiveIntegerField(default=0)),
                ('kitties_taken', models.PositiveIntegerField(default=0)),
                ('coin_rounds', models.PositiveIntegerField(default=0)),
                ('escapes', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Escape',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('during_round', models.BooleanField()),
                ('rating', models.PositiveIntegerField()),
                ('coins', models.PositiveBigIntegerField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('waits_until', models.DateTimeField()),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('round', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='escape', to='series.round')),
            ],
        ),
        migrations.AddField(
            model_name='round',
            name='series',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='rounds', to='series.series'),
        ),
        migrations.CreateModel(
            name='Partnership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rounds', models.PositiveIntegerField(default=0)),
                ('won', models.PositiveIntegerField(default=0)),
                ('partner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('user', 'partner'), name='partnership')],
            },
        ),
        migrations.CreateModel(
            name='RoundPlayer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seat', models.PositiveSmallIntegerField()),
                ('is_win', models.BooleanField(null=True)),
                ('rating', models.BigIntegerField(default=0)),
                ('coins', models.BigIntegerField(default=0)),
                ('partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('round', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='players', to='series.round')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['user', '-round'], name='round_of_player')],
                'constraints': [models.UniqueConstraint(fields=('round', 'seat'), name='round_seat')],
            },
        ),
        migrations.AddIndex(
            model_name='round',
            index=models.Index(condition=models.Q(('status', 'live')), fields=['status'], name='round_live'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('series', 'number'), name='round_number'),
        ),
    ]

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import games.tables.models.notices
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('series', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Announcement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text_zh', models.CharField(blank=True, max_length=300, verbose_name='text in Chinese')),
                ('text_en', models.CharField(blank=True, max_length=300, verbose_name='text in English')),
                ('starts_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='shown from')),
                ('ends_at', models.DateTimeField(default=games.tables.models.notices.in_a_day, verbose_name='shown until')),
            ],
            options={
                'verbose_name': 'announcement',
                'verbose_name_plural': 'announcements',
                'ordering': ['-starts_at'],
            },
        ),
        migrations.CreateModel(
            name='Maintenance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('since', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Pulse',
            fields=[
                ('process', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('beat_at_ms', models.BigIntegerField()),
                ('up_since_ms', models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Room',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name_zh', models.CharField(max_length=40, verbose_name='name in Chinese')),
                ('name_en', models.CharField(max_length=40, verbose_name='name in English')),
                ('is_open', models.BooleanField(default=True, verbose_name='open')),
                ('position', models.PositiveSmallIntegerField(default=0, verbose_name='place in the lobby')),
                ('decks', models.PositiveSmallIntegerField(choices=[(2, '2 decks'), (3, '3 decks'), (4, '4 decks')], default=2, verbose_name='Decks')),
                ('plan', models.CharField(choices=[('rounds', 'By rounds'), ('target', 'By level'), ('open', 'Open-ended')], default='open', max_length=6, verbose_name='Length of the series')),
                ('rounds', models.PositiveSmallIntegerField(default=4, help_text='Only for a series by rounds.', validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(100)], verbose_name='Rounds')),
                ('target', models.PositiveSmallIntegerField(choices=[(1, '3'), (2, '4'), (3, '5'), (4, '6'), (5, '7'), (6, '8'), (7, '9'), (8, '10'), (9, 'J'), (10, 'Q'), (11, 'K'), (12, 'A')], default=12, help_text='Only for a series by level.', verbose_name='First side to reach')),
                ('bots', models.CharField(blank=True, choices=[('', 'No bots'), ('novice', 'Novice'), ('club', 'Club'), ('master', 'Master')], max_length=12, verbose_name='bots that fill empty seats')),
                ('house_rules', models.JSONField(blank=True, default=list)),
                ('starting_level', models.PositiveSmallIntegerField(choices=[(0, '2'), (1, '3'), (2, '4'), (3, '5'), (4, '6'), (5, '7'), (6, '8'), (7, '9'), (8, '10'), (9, 'J'), (10, 'Q'), (11, 'K'), (12, 'A')], default=0, verbose_name='Starting level')),
                ('counter', models.BooleanField(default=True, verbose_name='card counter allowed')),
                ('rated', models.BooleanField(default=False, verbose_name='Rated')),
                ('stake', models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100000000)], verbose_name='Stake')),
                ('kitty_bonus', models.BooleanField(default=True, verbose_name='a taken kitty multiplies the coins')),
                ('min_coins', models.PositiveBigIntegerField(default=0, verbose_name='least coins to enter')),
                ('max_coins', models.PositiveBigIntegerField(blank=True, null=True, verbose_name='most coins to enter')),
                ('min_rating', models.IntegerField(blank=True, null=True, verbose_name='least rating to enter')),
                ('max_rating', models.IntegerField(blank=True, null=True, verbose_name='most rating to enter')),
                ('turn_seconds', models.PositiveSmallIntegerField(default=20, validators=[django.core.validators.MinValueValidator(5), django.core.validators.MaxValueValidator(600)], verbose_name='seconds a turn')),
                ('reserve_seconds', models.PositiveSmallIntegerField(default=60, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(3600)], verbose_name='seconds in reserve')),
                ('bury_seconds', models.PositiveSmallIntegerField(default=60, validators=[django.core.validators.MinValueValidator(10), django.core.validators.MaxValueValidator(600)], verbose_name='seconds to bury')),
            ],
            options={
                'verbose_name': 'room',
                'verbose_name_plural': 'rooms',
                'ordering': ['position', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(max_length=6, unique=True)),
                ('stage', models.CharField(default='gathering', max_length=16)),
                ('seq', models.PositiveIntegerField(default=0)),
                ('base_seq', models.PositiveIntegerField(default=1)),
                ('roster_rev', models.PositiveIntegerField(default=0)),
                ('due_at_ms', models.BigIntegerField(db_index=True, null=True)),
                ('is_halted', models.BooleanField(default=False)),
                ('opened_at', models.DateTimeField(auto_now_add=True)),
                ('closed_at', models.DateTimeField(null=True)),
                ('set_aside_at', models.DateTimeField(null=True)),
                ('room', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='tables', to='tables.room')),
            ],
            options={
                'verbose_name': 'table',
                'verbose_name_plural': 'live tables',
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('socket_id', models.CharField(blank=True, max_length=32)),
                ('process', models.CharField(blank=True, max_length=32)),
                ('seen_at_ms', models.BigIntegerField()),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='tables.table')),
            ],
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.CharField(choices=[('abuse', 'Abusive words or name'), ('collusion', 'Cheating or collusion'), ('sabotage', 'Stalling or losing on purpose')], max_length=12, verbose_name='Reason')),
                ('note', models.CharField(blank=True, max_length=500, verbose_name='Details')),
                ('said', models.TextField(blank=True, verbose_name='What they said')),
                ('at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='Time')),
                ('closed_at', models.DateTimeField(null=True)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to=settings.AUTH_USER_MODEL, verbose_name='Player')),
                ('reporter', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('round', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='series.round')),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tables.table')),
            ],
            options={
                'verbose_name': 'report',
                'verbose_name_plural': 'reports',
            },
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seq', models.PositiveIntegerField()),
                ('at_ms', models.BigIntegerField()),
                ('actor', models.BigIntegerField(null=True)),
                ('command_id', models.CharField(blank=True, max_length=64)),
                ('format', models.PositiveSmallIntegerField()),
                ('events', models.TextField()),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='tables.table')),
            ],
            options={
                'verbose_name_plural': 'entries',
            },
        ),
        migrations.CreateModel(
            name='ChatLine',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('command_id', models.CharField(blank=True, max_length=64)),
                ('phrase', models.CharField(blank=True, max_length=20)),
                ('text', models.CharField(blank=True, max_length=120)),
                ('at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='chat', to='tables.table')),
            ],
        ),
        migrations.CreateModel(
            name='Bookmark',
            fields=[
                ('round', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='+', serialize=False, to='series.round')),
                ('seq', models.PositiveIntegerField()),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tables.table')),
            ],
        ),
        migrations.AddIndex(
            model_name='table',
            index=models.Index(fields=['room', 'stage'], name='table_room_stage'),
        ),
        migrations.AddIndex(
            model_name='table',
            index=models.Index(condition=models.Q(('is_halted', True)), fields=['id'], name='table_halted'),
        ),
        migrations.AddIndex(
            model_name='table',
            index=models.Index(condition=models.Q(('closed_at', None)), fields=['id'], name='table_open'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('table', 'seq'), name='entry_seq'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(condition=models.Q(('command_id', ''), _negated=True), fields=('table', 'actor', 'command_id'), name='entry_command'),
        ),
    ]

import django.db.models.deletion
import django.utils.timezone
import accounts.services.officials
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Audit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('findings', models.JSONField(default=list)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='HeadCount',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('people', models.PositiveIntegerField()),
                ('tables', models.PositiveIntegerField()),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='TaskRun',
            fields=[
                ('task', models.CharField(max_length=100, primary_key=True, serialize=False)),
                ('at', models.DateTimeField()),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='StaffAction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='Time')),
                ('action', models.CharField(max_length=30)),
                ('subject', models.CharField(blank=True, db_index=True, max_length=60)),
                ('details', models.TextField(blank=True, verbose_name='Details')),
                ('reason', models.CharField(blank=True, max_length=200, verbose_name='Reason')),
                ('token', models.CharField(default=accounts.services.officials.new_token, max_length=32, unique=True)),
                ('staff', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name': 'staff action',
                'verbose_name_plural': 'staff log',
                'permissions': [('sanction', 'Can mute, suspend and ban players'), ('close_reports', 'Can close reports'), ('stop_tables', 'Can void rounds and close tables'), ('adjust', 'Can adjust coins and ratings, and reverse rounds'), ('maintain', 'Can turn maintenance on and off')],
                'default_permissions': ['view'],
            },
        ),
    ]

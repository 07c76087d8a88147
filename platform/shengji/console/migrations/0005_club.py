import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('console', '0004_cases'),
    ]

    operations = [
        migrations.CreateModel(
            name='BackupFailure',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('cause_zh', models.TextField()),
                ('cause_en', models.TextField()),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.AlterModelOptions(
            name='staffaction',
            options={'default_permissions': ['view'], 'permissions': [('sanction', 'Can mute, suspend and ban players'), ('close_reports', 'Can close reports'), ('stop_tables', 'Can void rounds and close tables'), ('adjust', 'Can adjust coins and ratings, and reverse rounds'), ('manage_members', 'Can add, approve, rename and remove members, and see their notes'), ('make_sign_in_links', 'Can make one-time sign-in links'), ('close_seasons', 'Can close a season and open the next'), ('maintain', 'Can turn maintenance on and off')], 'verbose_name': 'staff action', 'verbose_name_plural': 'staff log'},
        ),
    ]

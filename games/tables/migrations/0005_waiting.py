import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0004_emotes_and_audience'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='room',
            name='allows_shared_address',
            field=models.BooleanField(default=False, help_text='With stakes they are kept apart. Allow it for a club that meets in one hall.', verbose_name='players at one address may sit together'),
        ),
        migrations.AddField(
            model_name='seat',
            name='is_joining',
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name='Place',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seen_at_ms', models.BigIntegerField()),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='places', to='tables.table')),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0006_look_key_index'),
    ]

    operations = [
        migrations.CreateModel(
            name='SpentToken',
            fields=[
                ('token', models.CharField(max_length=32, primary_key=True, serialize=False)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.AlterField(
            model_name='ratingchange',
            name='kind',
            field=models.CharField(choices=[('win', 'Round won'), ('loss', 'Round lost'), ('escape', 'Escape'), ('adjustment', 'Adjusted by staff'), ('reversal', 'Round reversed by staff'), ('pardon', 'Penalty reversed by staff')], max_length=12),
        ),
        migrations.AlterField(
            model_name='sanction',
            name='kind',
            field=models.CharField(choices=[('mute', 'Muted: cannot chat or invite'), ('suspend', 'Suspended: cannot play'), ('ban', 'Banned: cannot sign in')], max_length=7, verbose_name='Sanction'),
        ),
        migrations.CreateModel(
            name='InboxMessage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('words_zh', models.TextField()),
                ('words_en', models.TextField()),
                ('reason', models.CharField(blank=True, max_length=200)),
                ('url', models.CharField(blank=True, max_length=200)),
                ('cause', models.CharField(blank=True, max_length=100)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('is_read', models.BooleanField(default=False)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='inbox', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'default_permissions': (),
                'indexes': [models.Index(fields=['user', '-id'], name='inbox_latest'), models.Index(condition=models.Q(('is_read', False)), fields=['user'], name='inbox_unread')],
            },
        ),
    ]

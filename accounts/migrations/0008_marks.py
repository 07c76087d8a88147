import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0007_inbox'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='has_predecessor',
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name='user',
            name='is_unranked',
            field=models.BooleanField(default=False, editable=False, verbose_name='off the leaderboards'),
        ),
        migrations.AddField(
            model_name='user',
            name='predecessors',
            field=models.ManyToManyField(editable=False, related_name='successors', to=settings.AUTH_USER_MODEL),
        ),
        migrations.CreateModel(
            name='Mark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('browser', 'Browser'), ('address', 'Address'), ('name', 'Name')], max_length=7)),
                ('digest', models.CharField(db_index=True, max_length=64)),
                ('seen_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('is_screened', models.BooleanField(default=False)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='marks', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'default_permissions': (),
                'indexes': [models.Index(condition=models.Q(('is_screened', False)), fields=['id'], name='mark_new')],
                'constraints': [models.UniqueConstraint(fields=('user', 'digest'), name='mark_of_user')],
            },
        ),
    ]

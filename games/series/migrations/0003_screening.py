from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('series', '0002_voids_and_pardons'),
    ]

    operations = [
        migrations.AddField(
            model_name='round',
            name='is_screened',
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name='round',
            index=models.Index(condition=models.Q(('is_screened', False)), fields=['id'], name='round_new'),
        ),
    ]

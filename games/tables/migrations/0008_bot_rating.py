import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0007_lag'),
    ]

    operations = [
        migrations.AddField(
            model_name='room',
            name='bot_rating',
            field=models.PositiveIntegerField(default=0, help_text='K goes by the lowest rating at the table. With bots it can be 2 only if they have 100, and 3 if they have 400.', validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000000)], verbose_name='rating of the bots'),
        ),
    ]

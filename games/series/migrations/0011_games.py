from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('series', '0010_no_levels_by_side'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='results',
            name='results_kind',
        ),
        migrations.AddField(
            model_name='results',
            name='game',
            field=models.PositiveSmallIntegerField(choices=[(0, 'Four seats'), (1, 'Six or eight, in fixed sides'), (2, 'Finding Friends')], default=0),
        ),
        migrations.AddField(
            model_name='series',
            name='seats',
            field=models.PositiveSmallIntegerField(default=4),
        ),
        migrations.AddConstraint(
            model_name='results',
            constraint=models.UniqueConstraint(fields=('user', 'game', 'decks', 'role', 'partners', 'opponents'), name='results_kind'),
        ),
    ]

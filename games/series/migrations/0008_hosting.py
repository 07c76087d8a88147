import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('series', '0007_shorter_tally'),
    ]

    operations = [
        migrations.AddField(
            model_name='series',
            name='is_set_deal',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='round',
            name='is_hooked',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='round',
            name='take_backs',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='series',
            name='resumes',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='series.series'),
        ),
    ]

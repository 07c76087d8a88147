from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('console', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='staffaction',
            name='details_zh',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='staffaction',
            name='is_exempt',
            field=models.BooleanField(default=False),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('series', '0003_screening'),
    ]

    operations = [
        migrations.AlterField(
            model_name='round',
            name='ended_at',
            field=models.DateTimeField(db_index=True, null=True),
        ),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('series', '0004_club'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Results',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('decks', models.PositiveSmallIntegerField()),
                ('role', models.PositiveSmallIntegerField(choices=[(0, 'As banker'), (1, "As the banker's partner"), (2, 'As attacker')])),
                ('partners', models.PositiveSmallIntegerField()),
                ('opponents', models.PositiveSmallIntegerField()),
                ('rounds', models.PositiveIntegerField(default=0)),
                ('won', models.PositiveIntegerField(default=0)),
                ('kitties', models.PositiveIntegerField(default=0)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.AddField(
            model_name='partnership',
            name='private_rounds',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='partnership',
            name='private_won',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='round',
            name='day',
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name='round',
            name='stand_ins',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='tally',
            name='played',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name='round',
            index=models.Index(condition=models.Q(('day__isnull', False)), fields=['day'], name='round_day'),
        ),
        migrations.AddIndex(
            model_name='round',
            index=models.Index(condition=models.Q(('stand_ins__gt', 0)), fields=['started_at'], name='round_stood_in'),
        ),
        migrations.AddField(
            model_name='results',
            name='user',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='results', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddConstraint(
            model_name='results',
            constraint=models.UniqueConstraint(fields=('user', 'decks', 'role', 'partners', 'opponents'), name='results_kind'),
        ),
    ]

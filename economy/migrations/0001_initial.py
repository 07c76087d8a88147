import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Batch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=100, unique=True)),
                ('digest', models.CharField(max_length=64)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'verbose_name_plural': 'batches',
            },
        ),
        migrations.CreateModel(
            name='Grants',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('welcome', models.PositiveIntegerField(default=5000, validators=[django.core.validators.MaxValueValidator(1000000000)], verbose_name='welcome grant')),
                ('daily', models.PositiveIntegerField(default=500, validators=[django.core.validators.MaxValueValidator(1000000000)], verbose_name='daily bonus')),
                ('relief', models.PositiveIntegerField(default=1000, validators=[django.core.validators.MaxValueValidator(1000000000)], verbose_name='relief')),
                ('relief_below', models.PositiveIntegerField(default=500, validators=[django.core.validators.MaxValueValidator(1000000000)], verbose_name='relief is for those with less than')),
                ('reliefs_a_day', models.PositiveSmallIntegerField(default=2, validators=[django.core.validators.MaxValueValidator(100)], verbose_name='reliefs a day')),
            ],
            options={
                'verbose_name': 'grants',
                'verbose_name_plural': 'grants',
            },
        ),
        migrations.CreateModel(
            name='Account',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('available', 'Available'), ('frozen', 'Frozen'), ('house', 'House'), ('mint', 'Mint')], max_length=9)),
                ('balance', models.BigIntegerField(null=True)),
                ('user', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='accounts', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Transfer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('welcome', 'Welcome'), ('daily', 'Daily'), ('relief', 'Relief'), ('freeze', 'Freeze'), ('release', 'Release'), ('payout', 'Payout'), ('escape', 'Escape'), ('prize', 'Prize'), ('adjustment', 'Adjustment'), ('reversal', 'Reversal'), ('shortfall', 'Shortfall'), ('closing', 'Closing')], max_length=12)),
                ('coins', models.BigIntegerField()),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='transfers', to='economy.batch')),
                ('source', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='economy.account')),
                ('target', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='economy.account')),
            ],
            options={
                'verbose_name': 'transfer',
                'verbose_name_plural': 'ledger',
            },
        ),
        migrations.AddConstraint(
            model_name='account',
            constraint=models.UniqueConstraint(fields=('user', 'kind'), name='account_of_player'),
        ),
        migrations.AddConstraint(
            model_name='account',
            constraint=models.UniqueConstraint(condition=models.Q(('user', None)), fields=('kind',), name='account_of_site'),
        ),
        migrations.AddConstraint(
            model_name='account',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('balance', None), ('kind__in', ['house', 'mint']), ('user', None)), models.Q(('balance__gte', 0), ('balance__isnull', False), ('kind__in', ['available', 'frozen']), ('user__isnull', False)), _connector='OR'), name='account_not_overdrawn'),
        ),
        migrations.AddIndex(
            model_name='transfer',
            index=models.Index(fields=['source', 'id', 'coins'], name='transfer_source'),
        ),
        migrations.AddIndex(
            model_name='transfer',
            index=models.Index(fields=['target', 'id', 'coins'], name='transfer_target'),
        ),
        migrations.AddConstraint(
            model_name='transfer',
            constraint=models.CheckConstraint(condition=models.Q(('coins__gt', 0), models.Q(('source', models.F('target')), _negated=True)), name='transfer_moves_coins'),
        ),
    ]

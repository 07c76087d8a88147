import accounts.models.club
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0008_marks'),
    ]

    operations = [
        migrations.CreateModel(
            name='Club',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name_zh', models.CharField(blank=True, max_length=30, verbose_name='name in Chinese')),
                ('name_en', models.CharField(blank=True, max_length=30, verbose_name='name in English')),
                ('contact', models.CharField(blank=True, help_text='A phone number or a WeChat id, say. Anyone can read it, even without signing in.', max_length=200, verbose_name='how to reach staff')),
                ('time_zone', models.CharField(blank=True, max_length=60, verbose_name='time zone')),
                ('access', models.CharField(choices=[('anyone', 'Anyone, guests included'), ('invited', 'Members only: whoever has the invitation link may join'), ('approved', 'Members only: staff approve each who comes by the link')], default='anyone', max_length=8, verbose_name='who may come in')),
                ('terms_zh', models.TextField(blank=True, max_length=10000, verbose_name='terms in Chinese')),
                ('terms_en', models.TextField(blank=True, max_length=10000, verbose_name='terms in English')),
                ('invitation_key', models.CharField(default=accounts.models.club.new_invitation_key, editable=False, max_length=24)),
                ('is_checklist_hidden', models.BooleanField(default=False, editable=False)),
                ('set_at', models.DateTimeField(editable=False, null=True)),
            ],
            options={
                'verbose_name': 'this site',
                'verbose_name_plural': 'this site',
                'default_permissions': ('change',),
            },
        ),
        migrations.AddField(
            model_name='user',
            name='note',
            field=models.CharField(blank=True, max_length=200, verbose_name='Private note'),
        ),
        migrations.AddField(
            model_name='user',
            name='standing',
            field=models.CharField(choices=[('member', 'Member'), ('applicant', 'Waiting for approval'), ('removed', 'Removed')], default='member', max_length=9, verbose_name='membership'),
        ),
        migrations.CreateModel(
            name='SignInLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('nonce', models.CharField(max_length=16, unique=True)),
                ('sheet', models.CharField(db_index=True, max_length=32)),
                ('expires_at', models.DateTimeField()),
                ('used_at', models.DateTimeField(null=True)),
                ('used_from', models.CharField(blank=True, max_length=64)),
                ('made_by', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='sign_in_link', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]

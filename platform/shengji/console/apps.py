from celery.signals import task_success
from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ConsoleConfig(AppConfig):
    name = "shengji.console"
    verbose_name = _("Console")

    def ready(self) -> None:
        from accounts.signals import official_acted
        from shengji.console import health, roles, staff_log

        post_migrate.connect(roles.create_groups, sender=self)
        task_success.connect(health.note_task)
        official_acted.connect(staff_log.note_act)

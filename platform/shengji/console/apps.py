from celery.signals import task_success
from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ConsoleConfig(AppConfig):
    name = "shengji.console"
    verbose_name = _("Console")

    def ready(self) -> None:
        from games.tournaments.signals import set_up_by
        from shengji.console import health, log, roles

        post_migrate.connect(roles.create_groups, sender=self)
        task_success.connect(health.note_task)
        set_up_by.connect(log.note_tournament)

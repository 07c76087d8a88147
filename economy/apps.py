from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class EconomyConfig(AppConfig):
    name = "economy"
    verbose_name = _("Coins")

    def ready(self) -> None:
        from economy.guards import install_guards
        from economy.services.grants import welcome

        post_migrate.connect(install_guards, sender=self)
        user_logged_in.connect(welcome)

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from shengji.operations.versions import refuse_later_database


class ShengjiConfig(AppConfig):
    name = "shengji"

    def ready(self) -> None:
        # Django tells only the apps that have models.
        pre_migrate.connect(refuse_later_database, sender=apps.get_app_config("accounts"))

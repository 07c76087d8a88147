from django.apps import AppConfig
from django.db.backends.signals import connection_created

from shengji.operations.versions import refuse_later_database


class ShengjiConfig(AppConfig):
    name = "shengji"

    def ready(self) -> None:
        connection_created.connect(refuse_later_database)

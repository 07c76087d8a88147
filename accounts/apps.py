from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players")

    def ready(self) -> None:
        from accounts.limits import use_database_locks
        from accounts.sessions import keep_csrf_token, renew

        use_database_locks()
        user_logged_in.connect(keep_csrf_token)
        user_logged_in.connect(renew)

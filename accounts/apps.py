from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players")

    def ready(self) -> None:
        from accounts.auth.rate_limits import use_database_locks
        from accounts.auth.sessions import keep_csrf_token, renew
        from accounts.services.friends import move_blocks
        from accounts.services.inbox import move_inbox
        from accounts.services.marks import note_marks_on_sign_in
        from accounts.signals import guest_signed_in

        use_database_locks()
        guest_signed_in.connect(move_inbox)
        guest_signed_in.connect(move_blocks)
        user_logged_in.connect(keep_csrf_token)
        user_logged_in.connect(renew)
        user_logged_in.connect(note_marks_on_sign_in)

from allauth.account import views as allauth
from allauth.mfa.totp.views import activate_totp
from csp.decorators import csp_update
from django.urls import include, path, re_path

from accounts.access import registered_only
from accounts.guards import unless_silenced
from accounts.views import account, links, signing_in

urlpatterns = [
    path("", account.account, name="account"),
    path("preferences/", account.preferences, name="preferences"),
    path("settings/", account.settings_page, name="settings"),
    path("inbox/", account.inbox, name="inbox"),
    path("tokens/", account.tokens, name="tokens"),
    path("signup/", unless_silenced(signing_in.SignupView.as_view()), name="account_signup"),
    path("login/", signing_in.LoginView.as_view(), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path(
        "email/",
        registered_only(allauth.email),
        name="account_email",
    ),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        signing_in.ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path(
        "password/change/", registered_only(allauth.password_change), name="account_change_password"
    ),
    path("password/set/", registered_only(allauth.password_set), name="account_set_password"),
    path(
        "password/reset/",
        signing_in.needs_mail(signing_in.PasswordResetView.as_view()),
        name="account_reset_password",
    ),
    path(
        "password/reset/done/",
        signing_in.needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        signing_in.needs_mail(signing_in.NewPasswordView.as_view()),
        name="account_reset_password_from_key",
    ),
    path("password/choose/", links.choose_password, name="choose_password"),
    path("reauthenticate/", registered_only(allauth.reauthenticate), name="account_reauthenticate"),
    # Its QR code is an image in the page itself.
    path("2fa/totp/activate/", csp_update({"img-src": ["data:"]})(registered_only(activate_totp))),
    path("2fa/", include("allauth.mfa.urls")),
]

from allauth.account import views as allauth
from allauth.mfa.totp.views import activate_totp
from csp.decorators import csp_update
from django.urls import include, path, re_path

from accounts import views
from accounts.access import registered_only
from accounts.services.sanctions import unless_silenced

urlpatterns = [
    path("", views.account, name="account"),
    path("preferences/", views.preferences, name="preferences"),
    path("settings/", views.settings_page, name="settings"),
    path("inbox/", views.inbox, name="inbox"),
    path("tokens/", views.tokens, name="tokens"),
    path("signup/", unless_silenced(views.SignupView.as_view()), name="account_signup"),
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path(
        "email/",
        registered_only(allauth.email),
        name="account_email",
    ),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path(
        "password/change/", registered_only(allauth.password_change), name="account_change_password"
    ),
    path("password/set/", registered_only(allauth.password_set), name="account_set_password"),
    path(
        "password/reset/",
        views.needs_mail(views.PasswordResetView.as_view()),
        name="account_reset_password",
    ),
    path(
        "password/reset/done/",
        views.needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.needs_mail(views.NewPasswordView.as_view()),
        name="account_reset_password_from_key",
    ),
    path("reauthenticate/", registered_only(allauth.reauthenticate), name="account_reauthenticate"),
    # Its QR code is an image in the page itself.
    path("2fa/totp/activate/", csp_update({"img-src": ["data:"]})(registered_only(activate_totp))),
    path("2fa/", include("allauth.mfa.urls")),
]

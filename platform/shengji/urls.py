from django.templatetags.static import static
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from accounts.guards import unless_silenced
from accounts.views.account import set_language
from accounts.views.links import InvitationView, sign_in_by_link
from accounts.views.signing_in import staff_login
from shengji.console.site import console
from shengji.console.views.first_run import first_run
from shengji.middleware import unavailable
from shengji.views import account_data, manual, pages

words = cache_control(private=True, no_cache=True)(JavaScriptCatalog.as_view(packages=["shengji"]))

handler403 = pages.forbidden
handler500 = unavailable.server_error

urlpatterns = [
    path("", pages.landing, name="landing"),
    path("", include("games.tables.urls")),
    path("", include("games.history.urls")),
    path("daily/", include("games.daily.urls")),
    path("friends/", include("games.friends.urls")),
    path("tournaments/", include("games.tournaments.urls")),
    path("accounts/", include("accounts.urls")),
    path("accounts/export/", account_data.export_account, name="export_account"),
    path("accounts/delete/", account_data.delete_account, name="delete_account"),
    path("invite/<slug:key>/", unless_silenced(InvitationView.as_view()), name="invitation"),
    path("in/<slug:key>/", sign_in_by_link, name="sign_in_link"),
    path("wallet/", include("economy.urls")),
    path("rules/", manual.page, {"name": "rules"}, name="rules"),
    path("help/", manual.page, {"name": "playing"}, name="help"),
    path("help/hosting/", manual.page, {"name": "hosting"}, name="hosting_help"),
    path("help/tournaments/", manual.page, {"name": "tournaments"}, name="tournaments_help"),
    path("terms/", pages.terms, name="terms"),
    path("privacy/", pages.privacy, name="privacy"),
    path("robots.txt", pages.robots, name="robots"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("api/v1/", include("shengji.api.urls")),
    path("language/", set_language, name="set_language"),
    path("words.js", words, name="words"),
    path("favicon.ico", RedirectView.as_view(url=static("icon.svg")), name="favicon"),
    path("admin/login/", staff_login, name="staff_login"),
    path("admin/first-run/<str:key>/", first_run, name="first_run"),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", console.urls),
]

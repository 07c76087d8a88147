from csp.decorators import csp_update
from django.urls import path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from shengji.api import views
from shengji.api.errors import no_such_route

router = SimpleRouter()
router.register("players", views.Players, "api-player")
router.register("rooms", views.Rooms, "api-room")
router.register("series", views.SeriesResource, "api-series")
router.register("rounds", views.Rounds, "api-round")

# Swagger UI's stylesheet holds its icons.
viewer = csp_update({"img-src": ["data:"]})(TemplateView.as_view(template_name="api.html"))

urlpatterns = [
    path("", viewer, name="api"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    *router.urls,
    path("leaderboards/rating/", views.Leaderboard.as_view()),
    path("leaderboards/coins/", views.Leaderboard.as_view(by_coins=True)),
    path("daily/", views.Daily.as_view()),
    path("me/wallet/", views.MyWallet.as_view()),
    path("me/statement/", views.MyStatement.as_view()),
    path("referee/", views.Referee.as_view()),
    re_path("", no_such_route),
]

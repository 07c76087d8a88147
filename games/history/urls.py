from django.urls import path

from games.history import leaderboards, profiles, rounds

urlpatterns = [
    path("rounds/<int:round_id>/", rounds.round_page, name="round"),
    path("players/<int:user_id>/", profiles.profile, name="profile"),
    path("leaderboards/rating/", leaderboards.leaderboard, name="rating_leaders"),
    path("leaderboards/coins/", leaderboards.leaderboard, {"by_coins": True}, name="coin_leaders"),
]

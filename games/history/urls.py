from django.urls import path

from games.history.views import (
    afterwords,
    leaderboards,
    player_rounds,
    profiles,
    replays,
    retries,
    rounds,
    series,
    titles,
)

urlpatterns = [
    path("rounds/<int:round_id>/", rounds.round_page, name="round"),
    path("rounds/<int:round_id>/replay/", replays.replay, name="replay"),
    path("rounds/<int:round_id>/record.txt", replays.record, name="record"),
    path("rounds/<int:round_id>/review/<int:seat>/", replays.review, name="review"),
    path("rounds/<int:round_id>/try/", retries.try_again, name="try_again"),
    path("rounds/<int:round_id>/afterword/", afterwords.afterword, name="afterword"),
    path("series/<int:series_id>/", series.series_page, name="series"),
    path("players/<int:user_id>/", profiles.profile, name="profile"),
    path("players/<int:user_id>/rounds/", player_rounds.history, name="history"),
    path("players/<int:user_id>/rounds.csv", player_rounds.history_csv, name="history_csv"),
    path("titles/", titles.titles, name="titles"),
    path("leaderboards/rating/", leaderboards.leaderboard, name="rating_leaders"),
    path("leaderboards/coins/", leaderboards.leaderboard, {"by_coins": True}, name="coin_leaders"),
]

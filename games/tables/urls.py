from django.urls import path

from games.tables import lobby, table_pages, views, way_back

urlpatterns = [
    path("lobby/", lobby.lobby, name="lobby"),
    path("rooms/<int:room_id>/play/", lobby.play_in_room, name="play_in_room"),
    path("play/", views.play_with_bots, name="play_with_bots"),
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/find/", views.find_table, name="find_table"),
    path("t/<str:code>/", views.table_page, name="table"),
    path("t/<str:code>/watch/", table_pages.watch, name="watch"),
    path("t/<str:code>/report/", table_pages.report, name="report"),
    path("tables/mine/", way_back.seat_banner, name="seat_banner"),
    path("learn/", views.learn, name="learn"),
]

from django.urls import path

from games.tables.views import banner, hosting, joining, lobby, table, waiting

urlpatterns = [
    path("lobby/", lobby.lobby, name="lobby"),
    path("rooms/<int:room_id>/play/", lobby.play_in_room, name="play_in_room"),
    path("rooms/<int:room_id>/company/", waiting.company, name="company_in_room"),
    path("rooms/<int:room_id>/move/", waiting.move, name="move_in_room"),
    path("rooms/stop-waiting/", waiting.stop_waiting, name="stop_waiting"),
    path("play/", joining.play_with_bots, name="play_with_bots"),
    path("tables/new/", hosting.new_table, name="new_table"),
    path("tables/find/", joining.find_table, name="find_table"),
    path("t/<str:code>/", joining.table_page, name="table"),
    path("series/<int:series_id>/resume/", hosting.resume_series, name="resume_series"),
    path("t/<str:code>/terms/", hosting.change_terms, name="change_terms"),
    path("t/<str:code>/name/", table.give_name, name="give_name"),
    path("t/<str:code>/watch/", table.watch, name="watch"),
    path("t/<str:code>/qr.svg", table.qr_code, name="table_qr_code"),
    path("t/<str:code>/report/", table.report, name="report"),
    path("tables/mine/", banner.seat_banner, name="seat_banner"),
    path("learn/", joining.learn, name="learn"),
]

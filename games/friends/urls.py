from django.urls import path

from games.friends.views import friends, invitations, pairs

urlpatterns = [
    path("", friends.friends_page, name="friends"),
    path("tie/<int:user_id>/", friends.change_tie, name="change_tie"),
    path("hide/", friends.appear_offline, name="appear_offline"),
    path("news/", invitations.news, name="inbox_news"),
    path("news/<int:message_id>/", invitations.answer, name="answer_invitation"),
    path("table/", invitations.at_my_table, name="friends_at_table"),
    path("rooms/<int:room_id>/", pairs.pair_page, name="pair_in_room"),
]

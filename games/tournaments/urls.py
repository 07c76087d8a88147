from django.urls import include, path

from games.tournaments import entry_views, organiser_views, pages, summons
from games.tournaments.ruling_forms import CorrectionForm, ReplayForm

of_one = [
    path("", pages.tournament_page, name="tournament"),
    path("results.csv", pages.results_csv, name="tournament_csv"),
    path("enter/", entry_views.enter, name="enter_tournament"),
    path("check-in/", entry_views.check_in, name="check_in"),
    path("leave/", entry_views.leave, name="leave_tournament"),
    path("decline/", entry_views.decline, name="decline_invitation"),
    path("allow/", entry_views.allow_invitations, name="allow_invitations"),
    path("edit/", organiser_views.set_up, name="edit_tournament"),
    path("paste/", organiser_views.paste, name="paste_pairs"),
    path("remove/<int:user_id>/", organiser_views.remove, name="remove_competitor"),
    path("rulings/<slug:kind>/", organiser_views.rule, name="ruling"),
    path(
        "matches/<int:match_id>/correct/",
        organiser_views.rule_on_match,
        {"form": CorrectionForm},
        name="correct_match",
    ),
    path(
        "matches/<int:match_id>/replay/",
        organiser_views.rule_on_match,
        {"form": ReplayForm},
        name="replay_match",
    ),
]
urlpatterns = [
    path("", pages.tournaments, name="tournaments"),
    path("new/", organiser_views.set_up, name="new_tournament"),
    path("join/", pages.join, name="join_tournament"),
    path("summons/", summons.summons, name="summons"),
    path("<int:tournament_id>/", include(of_one)),
]

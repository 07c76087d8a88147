from django.urls import include, path

from games.tournaments.forms.rulings import CorrectionForm, ReplayForm
from games.tournaments.views import banners, calendar, entries, organiser, pages

of_one = [
    path("", pages.tournament_page, name="tournament"),
    path("results.csv", pages.results_csv, name="tournament_csv"),
    path("calendar.ics", calendar.calendar_file, name="tournament_calendar"),
    path("screen/", pages.screen, name="tournament_screen"),
    path("copy/", organiser.copy, name="copy_tournament"),
    path("enter/", entries.enter, name="enter_tournament"),
    path("check-in/", entries.check_in, name="check_in"),
    path("check-out/", entries.check_out, name="check_out"),
    path("leave/", entries.leave, name="leave_tournament"),
    path("decline/", entries.decline, name="decline_invitation"),
    path("allow/", entries.allow_invitations, name="allow_invitations"),
    path("edit/", organiser.set_up, name="edit_tournament"),
    path("paste/", organiser.paste, name="paste_pairs"),
    path("remove/<int:user_id>/", organiser.remove, name="remove_competitor"),
    path("rulings/<slug:kind>/", organiser.rule, name="ruling"),
    path(
        "matches/<int:match_id>/correct/",
        organiser.rule_on_match,
        {"form": CorrectionForm},
        name="correct_match",
    ),
    path(
        "matches/<int:match_id>/replay/",
        organiser.rule_on_match,
        {"form": ReplayForm},
        name="replay_match",
    ),
]
urlpatterns = [
    path("", pages.tournaments, name="tournaments"),
    path("new/", organiser.set_up, name="new_tournament"),
    path("join/", pages.join, name="join_tournament"),
    path("reminders/", banners.reminder_banners, name="reminders"),
    path("<int:tournament_id>/", include(of_one)),
]

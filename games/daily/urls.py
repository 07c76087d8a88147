from datetime import date

from django.urls import path, register_converter

from games.daily import views


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DateConverter, "date")

urlpatterns = [
    path("", views.day_page, name="daily"),
    path("play/", views.play, name="play_daily"),
    path("<date:day>/", views.day_page, name="daily_day"),
    path("<date:day>/practise/", views.practise, name="practise_daily"),
    path("<date:day>/<int:round_id>/afterword/", views.afterword, name="daily_afterword"),
]

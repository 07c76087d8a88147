from django.urls import path

from economy import views

urlpatterns = [
    path("", views.wallet, name="wallet"),
    path("statement.csv", views.statement_csv, name="statement_csv"),
    path("claim/", views.claim, name="claim"),
]

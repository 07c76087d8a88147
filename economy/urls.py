from django.urls import path

from economy import views

urlpatterns = [
    path("", views.wallet, name="wallet"),
    path("claim/", views.claim, name="claim"),
]

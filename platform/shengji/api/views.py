from typing import Any, Final, get_args

import django_filters as filters
import webencodings
from django import forms
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework import exceptions, generics, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import user_of
from accounts.models import Title, User
from accounts.services.club import site_today
from economy.ledger import wallet_of
from economy.models import Transfer
from economy.statement import Statement
from games.daily.ranking import ranking_of
from games.history.leaders.periods import board_for
from games.history.rounds.lookups import find_finished_round
from games.history.views import replays
from games.series.access import open_rounds, open_series
from games.series.models import Round, Series
from games.tables.models import Room
from shengji.api import serializers
from shengji.api.policies import IsRegistered, NewestFirst
from shengji.referee.lines import answer_line
from shengji.referee.questions import Question

KEY: Final = OpenApiParameter("key", str, description="From a private round's share link.")
OPS: Final = [each.__struct_config__.tag for each in get_args(Question)]


class _Resource(viewsets.ReadOnlyModelViewSet[Any]):
    lookup_value_regex = "[0-9]{1,18}"


class _IdFilter(filters.NumberFilter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, field_name: str) -> None:
        super().__init__(field_name, min_value=1, max_value=2**53)


class Players(_Resource):
    """Registered players."""

    serializer_class = serializers.PlayerSerializer
    queryset = User.objects.filter(is_guest=False, erased_at=None).annotate(
        points=Coalesce("rating__points", 0)
    )

    def get_serializer_context(self) -> dict[str, Any]:
        return {"titles": list(Title.objects.all())}


class Rooms(_Resource):
    serializer_class = serializers.RoomSerializer
    queryset = Room.objects.all()


class SeriesResource(_Resource):
    """Those with a round that is open to you."""

    serializer_class = serializers.SeriesSerializer

    def get_queryset(self) -> QuerySet[Series]:
        return open_series(user_of(self.request))


class RoundFilter(filters.FilterSet):  # type: ignore[misc]
    player = _IdFilter("players__user")
    series = _IdFilter("series")
    room = _IdFilter("series__room_id")
    decks = _IdFilter("series__decks")
    since = filters.DateFilter("started_at", "date__gte")
    until = filters.DateFilter("started_at", "date__lte")


class Rounds(_Resource):
    """Finished rounds: those of rooms for anyone, and those of private tables for their players."""

    serializer_class = serializers.RoundSerializer
    filterset_class = RoundFilter

    def get_queryset(self) -> QuerySet[Round]:
        rounds = open_rounds(user_of(self.request)).select_related("series", "escape__user")
        return rounds.prefetch_related("players__user")

    @extend_schema(parameters=[KEY], responses=serializers.WholeRoundSerializer)
    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        round_ = find_finished_round(request, int(kwargs["pk"]))
        return Response(serializers.WholeRoundSerializer(round_).data)

    @extend_schema(parameters=[KEY], responses={(200, "text/plain"): str})
    @action(detail=True)
    def record(self, request: Request, pk: str) -> HttpResponse:
        """The round as text, which `shengji replay` reads."""
        return replays.record(request._request, int(pk))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Accept any `Accept` header for a record, which may well be asked for as text."""
        return super().perform_content_negotiation(request, force or self.action == "record")


class Leaderboard(APIView):
    """The first hundred."""

    by_coins = False

    @extend_schema(
        parameters=[
            OpenApiParameter("period", description="all, week, season, or a season's number")
        ],
        responses=serializers.PlaceSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        board = board_for(request.query_params.get("period") or "all", self.by_coins)
        return Response(serializers.PlaceSerializer(board.places, many=True).data)


class Daily(APIView):
    """The first hundred in today's deal, or in that of an earlier day."""

    @extend_schema(parameters=[serializers.DaySerializer], responses=serializers.DailySerializer)
    def get(self, request: Request) -> Response:
        query = serializers.DaySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        today = site_today()
        if (day := query.validated_data.get("day", today)) > today:
            raise exceptions.NotFound
        return Response(serializers.DailySerializer(ranking_of(day, user_of(request))).data)


class MyWallet(APIView):
    permission_classes = [IsRegistered]

    @extend_schema(responses=serializers.WalletSerializer)
    def get(self, request: Request) -> Response:
        return Response(wallet_of(request.user.pk or 0)._asdict())


class MyStatement(generics.ListAPIView[Transfer]):
    permission_classes = [IsRegistered]
    serializer_class = serializers.LineSerializer
    queryset = Transfer.objects.none()

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        statement = Statement(request.user.pk or 0)
        is_first = "cursor" not in request.query_params
        rows = statement.latest(NewestFirst.max_page_size + 1) if is_first else statement.transfers
        lines = statement.lines(self.paginate_queryset(rows) or [])
        return self.get_paginated_response(self.get_serializer(lines, many=True).data)


class BadQuestion(exceptions.APIException):
    status_code = 400
    default_code = "bad_question"


class Referee(APIView):
    """Answers one question, written as for `shengji referee`."""

    authentication_classes = []

    @extend_schema(
        request={
            "application/json": {
                "type": "object",
                "required": ["op"],
                "properties": {"op": {"enum": OPS}},
            }
        },
        responses={200: {"type": "object"}},
        examples=[
            OpenApiExample(
                "shape",
                {"op": "shape", "decks": 2, "level": "2", "trump": "S", "lead": "H5 H5 H4 H4"},
                request_only=True,
            )
        ],
    )
    def post(self, request: Request) -> Response:
        question, _encoding = webencodings.decode(request.body, "utf-8")
        answer = answer_line(question)
        if "error" in answer:
            raise BadQuestion(answer["error"])
        return Response(answer)

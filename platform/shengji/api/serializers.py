"""What the API says of each thing, listed field by field."""

from typing import Any, Final

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from accounts.models import User
from accounts.services.ratings import title_at
from games.history.rounds.lookups import find_round_history
from games.rules.cards import format_cards
from games.rules.views import spectators_view
from games.series.terms import Terms

Base = s.Serializer[Any]


class PersonSerializer(Base):
    id = s.IntegerField()
    name = s.CharField(source="display_name")


class PlayerSerializer(PersonSerializer):
    rating = s.IntegerField(source="points")
    title = s.SerializerMethodField()
    joined_at = s.DateTimeField(source="date_joined")

    def get_title(self, player: User) -> str:
        return str(title_at(self.context["titles"], vars(player)["points"]) or "")


class PlaceSerializer(Base):
    rank = s.IntegerField()
    player = PersonSerializer(source="user")
    score = s.IntegerField()


class DaySerializer(Base):
    day = s.DateField(required=False, help_text="By the site's time zone. Today, if left out.")


UNTIL_FINISHED: Final = "Null until you have finished the deal, or its day is over."


class DailyPlaceSerializer(Base):
    rank = s.IntegerField()
    player = PersonSerializer(source="user")
    score = s.IntegerField(
        source="gain_on_master",
        allow_null=True,
        help_text="Points better than `master`'s result, once that is known.",
    )
    points = s.IntegerField(allow_null=True, help_text=f"The attackers'. {UNTIL_FINISHED}")
    round = s.IntegerField(source="round_id", allow_null=True, help_text=UNTIL_FINISHED)


class DailySerializer(Base):
    day = s.DateField()
    players = s.IntegerField(source="size")
    master_points = s.IntegerField(
        source="masters_points", allow_null=True, help_text=UNTIL_FINISHED
    )
    ranking = DailyPlaceSerializer(many=True, source="places")


LEVELS = "In steps above 2: by side, or in Finding Friends by seat."


class PlanSerializer(Base):
    kind = s.ChoiceField(["rounds", "target", "open"], source="__struct_config__.tag")
    rounds = s.IntegerField(required=False)
    target = s.IntegerField(required=False, help_text="In steps above 2.")


class StartSerializer(Base):
    levels = s.ListField(child=s.IntegerField(), help_text=LEVELS)
    banker = s.IntegerField(allow_null=True, help_text="Null if the bank is won by declaring.")


class TermsSerializer(Base):
    seats = s.IntegerField(source="variant.seats")
    variant = s.CharField(source="variant.kind", help_text="fixed_sides or finding_friends.")
    decks = s.IntegerField()
    plan = PlanSerializer()
    rated = s.BooleanField()
    stake = s.IntegerField()
    kitty_bonus = s.BooleanField()
    bots = s.CharField(allow_null=True)
    bot_rating = s.IntegerField(help_text="What a bot counts as when K is set.")
    house_rules = s.ListField(child=s.CharField(), source="house.switches")
    starting_level = s.SerializerMethodField(help_text="The lowest of `start.levels`.")
    start = StartSerializer(source="beginning")

    def get_starting_level(self, terms: Terms) -> int:
        return min(terms.beginning.levels)


class RoomSerializer(Base):
    id = s.IntegerField()
    name = s.CharField(source="*")
    is_open = s.BooleanField()
    terms = TermsSerializer()
    bot_rating = s.IntegerField(help_text="As in `terms`.")
    min_coins = s.IntegerField(source="entry_coins")
    max_coins = s.IntegerField(allow_null=True)
    min_rating = s.IntegerField(allow_null=True)
    max_rating = s.IntegerField(allow_null=True)


class SeriesSerializer(Base):
    id = s.IntegerField()
    room = s.IntegerField(source="room_id", allow_null=True)
    tournament = s.IntegerField(source="tournament_id", allow_null=True)
    resumes = s.IntegerField(source="resumes_id", allow_null=True)
    terms = TermsSerializer()
    status = s.CharField(help_text="live, complete or abandoned.")
    ending = s.CharField(
        allow_blank=True, help_text="Why it stopped short of its plan; an open series always does."
    )
    levels = s.ListField(child=s.IntegerField(), source="progress.levels", help_text=LEVELS)
    rounds_played = s.IntegerField()
    started_at = s.DateTimeField()
    ended_at = s.DateTimeField(allow_null=True)


class SeatSerializer(Base):
    seat = s.IntegerField()
    player = PersonSerializer(source="user")
    won = s.BooleanField(source="is_win", allow_null=True)
    rating = s.IntegerField()
    coins = s.IntegerField()


class ResultSerializer(Base):
    banker = s.IntegerField()
    trick_points = s.IntegerField()
    kitty_points = s.IntegerField()
    kitty_multiplier = s.IntegerField(allow_null=True)
    penalties = s.IntegerField()
    hooked = s.BooleanField(source="is_hooked", help_text="By the house rule `jack_hooks`.")
    captured = s.IntegerField()
    winner = s.CharField(source="outcome.winner", help_text="banker or attackers.")
    levels = s.IntegerField(source="outcome.levels")
    winners = s.ListField(child=s.IntegerField(), help_text="The seats.")


class EscapeSerializer(Base):
    player = PersonSerializer(source="user")
    during_round = s.BooleanField(help_text="If not, it was after this round.")
    rating = s.IntegerField()
    coins = s.IntegerField()


class RoundSerializer(Base):
    id = s.IntegerField()
    series = s.IntegerField(source="series_id")
    number = s.IntegerField()
    room = s.IntegerField(source="series.room_id", allow_null=True)
    decks = s.IntegerField(source="series.decks")
    seats = s.IntegerField(source="series.seats")
    variant = s.CharField(source="series.terms.variant.kind", help_text="As in a series' terms.")
    status = s.CharField(help_text="complete or abandoned.")
    ending = s.CharField(
        allow_blank=True, help_text="Why it was abandoned: escape, left, forfeit or void."
    )
    escape = EscapeSerializer(allow_null=True)
    level = s.CharField()
    trump = s.CharField(allow_blank=True)
    k = s.IntegerField()
    take_backs = s.IntegerField(help_text="Its moves are those that stood.")
    day = s.DateField(allow_null=True, help_text="Of the daily deal whose cards it has.")
    tries_again = s.IntegerField(
        source="series.terms.original_id",
        allow_null=True,
        help_text="The round from one of whose positions it was played.",
    )
    players = SeatSerializer(many=True, help_text="A seat that is not listed was a bot's.")
    result = ResultSerializer(source="score", allow_null=True)
    seed = s.CharField()
    seed_hash = s.CharField()
    started_at = s.DateTimeField()
    ended_at = s.DateTimeField()


@extend_schema_field(str)
class CardsField(s.Field[Any, Any, str, Any]):
    def to_representation(self, value: Any) -> str:
        return format_cards(value)


class ShownSerializer(Base):
    seat = s.IntegerField()
    cards = CardsField()


class PlaySerializer(ShownSerializer):
    attempt = CardsField(help_text="The whole of a throw that failed.")


class TrickSerializer(Base):
    plays = PlaySerializer(many=True)
    winner = s.IntegerField()
    points = s.IntegerField()


class CallSerializer(Base):
    card = s.CharField()
    copy = s.IntegerField(help_text="Which of its copies to be played.")
    seat = s.IntegerField(allow_null=True, help_text="Who played that copy.")
    lost = s.BooleanField(help_text="If not, that seat joined the banker.")


class MovesSerializer(Base):
    declarations = ShownSerializer(many=True)
    turned = s.CharField(allow_null=True, help_text="The kitty's card that named the trump.")
    exchanges = ShownSerializer(many=True)
    kitty = CardsField()
    calls = s.SerializerMethodField()
    tricks = TrickSerializer(many=True)

    @extend_schema_field(CallSerializer(many=True))
    def get_calls(self, state: Any) -> Any:
        return CallSerializer(spectators_view(state).call_fates, many=True).data


class WholeRoundSerializer(RoundSerializer):
    moves = s.SerializerMethodField()

    @extend_schema_field(MovesSerializer)
    def get_moves(self, round_: Any) -> Any:
        return MovesSerializer(find_round_history(round_).last).data


class WalletSerializer(Base):
    available = s.IntegerField()
    frozen = s.IntegerField()


class LineSerializer(Base):
    at = s.DateTimeField()
    kind = s.CharField()
    cause = s.CharField()
    round = s.IntegerField(source="round_id", allow_null=True)
    change = WalletSerializer()
    after = WalletSerializer()
    reason = s.CharField(allow_blank=True, help_text="What staff gave as their reason, if any.")

"""How far a rating is from the next title and the next room, and what a change has reached."""

from typing import NamedTuple

from accounts.models import RatingChange, Title
from accounts.services.ratings import title_at
from games.tables.models import Room


class Goal(NamedTuple):
    name: str
    rating: int
    done: int
    to_go: int
    """With `done`, the whole way from the last such goal, or from 0."""

    @property
    def length(self) -> int:
        return self.done + self.to_go


class Climb(NamedTuple):
    rating: int
    title: Title | None
    next_title: Goal | None
    next_room: Goal | None


class Reached(NamedTuple):
    titles: list[Title]
    rooms: list[Room]


def climb_at(rating: int) -> Climb:
    titles = list(Title.objects.all())
    return Climb(
        rating,
        title_at(titles, rating),
        # The lowest title also covers all below it, so it is no goal.
        _next_goal([(each.from_rating, str(each)) for each in titles[1:]], rating),
        _next_goal([(each.min_rating or 0, str(each)) for each in _rooms_to_earn()], rating),
    )


def reached_by(change: RatingChange) -> Reached:
    """Return what the change has brought its player to for the first time."""

    def is_new(rating: int) -> bool:
        had = RatingChange.objects.filter(
            user=change.user_id, pk__lt=change.pk, points_after__gte=rating
        )
        is_crossed = change.points_after - change.points < rating <= change.points_after
        return is_crossed and not had.exists()

    return Reached(
        [title for title in list(Title.objects.all())[1:] if is_new(title.from_rating)],
        [room for room in _rooms_to_earn() if is_new(room.min_rating or 0)],
    )


def _rooms_to_earn() -> list[Room]:
    return list(Room.objects.filter(is_open=True, min_rating__gt=0).order_by("min_rating", "pk"))


def _next_goal(rising: list[tuple[int, str]], rating: int) -> Goal | None:
    start = max((at for at, _name in rising if at <= rating), default=min(0, rating))
    goals = (Goal(name, at, rating - start, at - rating) for at, name in rising if at > rating)
    return next(goals, None)

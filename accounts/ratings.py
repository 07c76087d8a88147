"""Ratings (积分), which change only with a record, and the titles that they earn."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from django.db import transaction
from django.db.models import Sum

from accounts.models import Rating, RatingChange, Title


def rating_of(user_id: int) -> int:
    return Rating.objects.filter(user_id=user_id).values_list("points", flat=True).first() or 0


def lock_ratings(user_ids: Collection[int]) -> dict[int, int]:
    """Each user's rating, held still until the transaction ends."""
    Rating.objects.bulk_create(
        [Rating(user_id=user_id) for user_id in sorted(user_ids)], ignore_conflicts=True
    )
    rows = Rating.objects.select_for_update().filter(user_id__in=user_ids).order_by("pk")
    return dict(rows.values_list("user_id", "points"))


@transaction.atomic
def change_ratings(
    cause: str, points: Mapping[int, int], kind: RatingChange.Kind | None = None
) -> None:
    """By user id. Unless the kind is given, a gain is a win. A cause counts once for a user."""
    before = lock_ratings(points)
    for user_id, change in points.items():
        after = before[user_id] + change
        RatingChange.objects.create(
            user_id=user_id,
            cause=cause,
            kind=kind or (RatingChange.Kind.WIN if change > 0 else RatingChange.Kind.LOSS),
            points=change,
            points_after=after,
        )
        Rating.objects.filter(user_id=user_id).update(points=after)


def title_at(titles: Sequence[Title], rating: int) -> Title | None:
    earned = [title for title in titles if title.from_rating <= rating]
    return earned[-1] if earned else next(iter(titles), None)


def audit_ratings() -> Iterator[str]:
    stored = dict(Rating.objects.values_list("user_id", "points"))
    summed = dict(RatingChange.objects.values_list("user_id").annotate(Sum("points")))
    for user_id in sorted(stored.keys() | summed.keys()):
        rating, changes = stored.get(user_id, 0), summed.get(user_id, 0)
        if rating != changes:
            yield f"user {user_id} has a rating of {rating}, but its changes add up to {changes}"

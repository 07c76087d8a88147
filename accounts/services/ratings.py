"""Ratings (积分), which change only with a record, and the titles that they earn."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Rating, RatingChange, Title
from common.db.bulk_updates import set_each


def rating_of(user_id: int) -> int:
    return Rating.objects.filter(user_id=user_id).values_list("points", flat=True).first() or 0


def lock_ratings(user_ids: Collection[int]) -> dict[int, int]:
    """Lock each user's rating until the transaction ends, and return them by user id."""
    rows = Rating.objects.select_for_update().filter(user_id__in=user_ids).order_by("pk")
    ratings = dict(rows.values_list("user_id", "points"))
    if len(ratings) < len(user_ids):
        new = [Rating(user_id=user_id) for user_id in sorted(user_ids)]
        Rating.objects.bulk_create(new, ignore_conflicts=True)
        ratings = dict(rows.values_list("user_id", "points"))
    return ratings


@transaction.atomic
def change_ratings(
    cause: str, points: Mapping[int, int], kind: RatingChange.Kind | None = None
) -> None:
    """Add points to each user's rating, and record the cause.

    Unless the kind is given, a gain is a win. A cause can count only once for a user.
    """
    after = {user_id: before + points[user_id] for user_id, before in lock_ratings(points).items()}
    RatingChange.objects.bulk_create(
        RatingChange(
            user_id=user_id,
            cause=cause,
            kind=kind or (RatingChange.Kind.WIN if change > 0 else RatingChange.Kind.LOSS),
            points=change,
            points_after=after[user_id],
        )
        for user_id, change in points.items()
    )
    set_each(Rating, "points", after)


def title_at(titles: Sequence[Title], rating: int) -> Title | None:
    earned = [title for title in titles if title.from_rating <= rating]
    return earned[-1] if earned else next(iter(titles), None)


def rating_sums(changes: QuerySet[RatingChange], before: Mapping[int, int]) -> Counter[int]:
    """Return what each user has gained, from these changes and before them."""
    sums = Counter(before)
    for user_id, points in changes.values_list("user", "points").iterator():
        sums[user_id] += points
    return sums


def audit_ratings(summed: Mapping[int, int]) -> Iterator[str]:
    stored = dict(Rating.objects.values_list("user_id", "points"))
    for user_id in sorted(stored.keys() | summed.keys()):
        rating, changes = stored.get(user_id, 0), summed.get(user_id, 0)
        if rating != changes:
            yield f"user {user_id} has a rating of {rating}, but its changes add up to {changes}"

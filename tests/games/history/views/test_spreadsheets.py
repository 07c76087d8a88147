import asyncio
import zlib
from datetime import datetime
from operator import length_hint

import pytest
from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware

from common.spreadsheets import csv_response
from games.series.models import Round, RoundPlayer, Series, Status
from tests.cast import new_player
from tests.games.history.views.test_pages import as_seen_by


@pytest.mark.slow
def test_a_history_of_any_length_is_whole_and_in_the_readers_language_and_zone(db):
    user = new_player()
    series = Series.objects.create(stored_terms={}, decks=2, is_public=True)
    at = datetime.fromisoformat("2026-01-01T00:00Z")
    rounds = Round.objects.bulk_create(
        Round(series=series, number=n, status=Status.ABANDONED, k=1, level="2")
        for n in range(1, 20_002)
    )
    Round.objects.update(started_at=at)
    RoundPlayer.objects.bulk_create(RoundPlayer(round=each, seat=0, user=user) for each in rounds)
    client = as_seen_by(user)
    client.cookies["shengji_zone"] = "Asia/Shanghai"
    response = client.get(f"/players/{user.pk}/rounds.csv", headers={"Accept-Language": "zh"})
    _heading, *lines = response.getvalue().decode().splitlines()
    assert len(lines) == 20_001
    assert lines[-1].startswith(f'{rounds[0].pk},"2026-01-01 08:00:00",')
    assert not lines[-1].isascii()


@pytest.mark.slow
def test_rows_are_read_as_they_are_sent_and_compressed_as_one_stream(committing_db):
    rows = iter([[str(n**9)] for n in range(20_000)])
    request = HttpRequest()
    request.META["HTTP_ACCEPT_ENCODING"] = "gzip"
    response = GZipMiddleware(lambda _request: csv_response("many", ["n"], rows))(request)

    async def download():
        return [(part, length_hint(rows)) async for part in response]

    parts, rows_left = zip(*asyncio.run(download()), strict=True)
    assert rows_left[2] > 10_000
    first_member = zlib.decompressobj(wbits=31).decompress(b"".join(parts))
    assert len(first_member.splitlines()) == 20_001

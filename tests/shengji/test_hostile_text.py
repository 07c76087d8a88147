"""No reader takes quadratic time over a text. `benchmarks.inputs` times them."""

import unicodedata
from contextlib import suppress

import pytest

from accounts.names.spelling import name_key
from games.rules.record import BadRecord, read_record
from games.tables.codes import codes_in


@pytest.mark.parametrize("read", [name_key, codes_in, lambda text: read_record(text.encode())])
def test_no_long_run_of_accents_is_sorted(monkeypatch, read):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    with suppress(BadRecord):
        read("a" + "\u0301\u0316" * 5000)
    assert 0 < max(lengths) < 1000


def test_a_line_feed_is_not_sought_behind_every_carriage_return():
    with pytest.raises(BadRecord, match=r"^line 1000: a record begins"):
        read_record(b"\r" * 1000 + b"\nhello")

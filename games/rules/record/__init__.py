"""A round as readable text, version 1. `docs/records.md` gives the format."""

from games.rules.record.reading import MAX_RECORD_BYTES, BadRecord, read_record
from games.rules.record.writing import write_record

__all__ = ["MAX_RECORD_BYTES", "BadRecord", "read_record", "write_record"]

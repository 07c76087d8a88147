"""This process's figures, for Prometheus. None has a player or a table among its labels."""

from typing import Final

from prometheus_client import Counter, Gauge, Histogram

SOCKETS: Final = Gauge("shengji_sockets", "Open sockets")
TABLES: Final = Gauge("shengji_tables", "Tables with a socket here")
COMMITS: Final = Histogram(
    "shengji_commit_seconds", "From a command's arrival to its views' leaving"
)
REFUSALS: Final = Counter("shengji_refusals", "Requests refused", ["code"])
DROPPED: Final = Counter("shengji_dropped_sockets", "Sockets closed for passing a limit", ["cause"])
BUSY: Final = Counter("shengji_busy_requests", "HTTP requests refused for want of time")

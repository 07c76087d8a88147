"""Argon2, within bounds that leave the tables their memory and a core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Final, TypeVar

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import connection

Result = TypeVar("Result")

_thread: Final = ThreadPoolExecutor(1, thread_name_prefix="passwords")


class Argon2Hasher(Argon2PasswordHasher):
    """Makes one hash at a time in each process, with OWASP's 19 MiB, 2 passes and 1 lane."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _in_turn(partial(super().encode, password, salt))

    def verify(self, password: str, encoded: str) -> bool:
        return _in_turn(partial(super().verify, password, encoded))

    def must_update(self, encoded: str) -> bool:
        """Replace only a weaker hash, since replacing one signs its owner out of their other
        devices.
        """
        stored = self.decode(encoded)
        return bool(
            stored["memory_cost"] < self.memory_cost or stored["time_cost"] < self.time_cost
        )


def _in_turn(work: Callable[[], Result]) -> Result:
    """Run the work on the one hashing thread.

    The database connection is given back first, or a crowd waiting here would hold the whole pool.
    """
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
    return _thread.submit(work).result()

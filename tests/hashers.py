from accounts.auth.hashers import Argon2Hasher


class QuickArgon2(Argon2Hasher):
    """A hash is slow by design, and the tests make hundreds."""

    time_cost = parallelism = 1
    memory_cost = 8

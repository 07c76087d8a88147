from django.contrib.auth.hashers import Argon2PasswordHasher


class QuickArgon2(Argon2PasswordHasher):
    """A hash is slow by design, and the tests make hundreds."""

    time_cost = parallelism = 1
    memory_cost = 8
